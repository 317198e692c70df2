import { CP437 } from '../grid/cp437.js';
import type { GlyphGrid } from '../grid/glyph-grid.js';
import { playTerminal } from './terminal.js';

const RECORD_BYTES = 128;
const COMMENT_LINE_BYTES = 64;
const [TAB, LINE_FEED, RETURN, END_OF_FILE, ESCAPE] = [9, 10, 13, 26, 27];

const hasAt = (bytes: Uint8Array, at: number, mark: string) =>
  [...mark].every((letter, offset) => bytes[at + offset] === letter.charCodeAt(0));

/** Whether the file ends with the SAUCE record that art editors add. */
export const hasSauce = (bytes: Uint8Array): boolean => hasAt(bytes, bytes.length - RECORD_BYTES, 'SAUCE00');

function readSauce(bytes: Uint8Array) {
  const record = bytes.subarray(-RECORD_BYTES);
  let end = bytes.length - RECORD_BYTES;
  const comments = end - record[104] * COMMENT_LINE_BYTES - 'COMNT'.length;
  if (hasAt(bytes, comments, 'COMNT')) end = comments;
  if (bytes[end - 1] === END_OF_FILE) end--;
  const holdsCharacters = record[94] === 1;
  const cols = holdsCharacters ? record[96] + record[97] * 256 : 0;
  return { art: bytes.subarray(0, end), cols, iceColors: (record[105] & 1) === 1 };
}

/**
 * An editor that writes a SAUCE record says where the art ends and moves only by escapes and whole line breaks, so in its
 * files a tab, a lone return and an end-of-file byte are the pictures that the artist placed.
 */
function decode(art: Uint8Array, fromEditor: boolean): string {
  let text = '';
  for (let at = 0; at < art.length; at++) {
    const byte = art[at];
    if (byte === END_OF_FILE && !fromEditor) break;
    const breaksLine = byte === LINE_FEED || (byte === RETURN && art[at + 1] === LINE_FEED);
    const moves = breaksLine || (!fromEditor && (byte === TAB || byte === RETURN));
    text += moves || (byte === ESCAPE && art[at + 1] === 0x5b) ? String.fromCharCode(byte) : CP437[byte];
  }
  return text;
}

/** Opens ANSI art. It wraps at `cols`, or else at the width in its SAUCE record, or else at 80. */
export function readDosArt(bytes: Uint8Array, name: string, cols?: number): GlyphGrid {
  const sauce = hasSauce(bytes) ? readSauce(bytes) : undefined;
  const text = decode(sauce?.art ?? bytes, sauce !== undefined);
  return playTerminal(text, { name, cols: cols ?? (sauce?.cols || 80), dos: { iceColors: sauce?.iceColors ?? false } });
}
