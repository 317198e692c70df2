// For browser tests: the functions of ffmpeg.mjs, on Blobs.
import { executeServerCommand } from '@web/test-runner-commands';

async function ask(command, blob, options) {
  const url = await new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(new Blob([blob]));
  });
  return executeServerCommand(command, { file: url.split(',')[1] ?? '', options });
}

async function withBytes(result) {
  const response = await fetch(`data:;base64,${result.data}`);
  return { ...result, data: new Uint8Array(await response.arrayBuffer()) };
}

export const probe = (blob) => ask('ffmpeg-probe', blob);

export const ffmpeg = async (blob, args) => withBytes(await ask('ffmpeg-run', blob, args));

export async function decode(blob, options) {
  const { frames, warnings } = await ask('ffmpeg-decode', blob, options);
  return { frames: await Promise.all(frames.map(withBytes)), warnings };
}

/** What WebKitGTK lacks or is not offered, as docs/any-site.md tells. Every other browser runs every test. */
const LACKING = /webm|vp9|av1|flac|pure noise|private files|WebGL2 in a worker/i;

/** Whether this browser has what a test needs: one thing, or all that a row of its table names. */
export const isOffered = (needs) => navigator.vendor !== 'Apple Computer, Inc.' || !LACKING.test(JSON.stringify(needs));
