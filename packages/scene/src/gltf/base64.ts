import type { Bytes } from './container.js';

/** Unlike fetching a data URL, this needs no leave from a content security policy. */
export function decodeBase64(text: string): Bytes {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}
