import { RenderwrightError } from '../../../core/src/index.js';
import type { GlyphGrid } from '../grid/glyph-grid.js';
import { hasSauce, readDosArt } from './dos-art.js';
import { isGzip, readRexPaint } from './rexpaint.js';
import { playTerminal } from './terminal.js';

const MAX_FILE_BYTES = 16 * 2 ** 20;
const DOS_EXTENSIONS = ['ans', 'asc', 'nfo', 'diz', 'ice'];

export interface FileDetails {
  /** What an error calls the file. */
  readonly name: string;
  /** Its name or address, for the extension. Empty when it has none. */
  readonly path: string;
  /** The width to wrap text at. */
  readonly cols?: number;
}

function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export async function readTextArt(file: Blob, { name, path, cols }: FileDetails): Promise<GlyphGrid> {
  if (file.size > MAX_FILE_BYTES) {
    throw new RenderwrightError('too-large', `${name} is over ${MAX_FILE_BYTES / 2 ** 20} MB. Show a part of it.`);
  }
  const extension = /\.(\w+)$/.exec(path)?.[1].toLowerCase() ?? '';
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (extension === 'xp' || isGzip(bytes)) return readRexPaint(bytes, name);
  if (hasSauce(bytes)) return readDosArt(bytes, name, cols);

  const text = decodeUtf8(bytes);
  const hasEscapes = () => bytes.some((byte, at) => byte === 27 && bytes[at + 1] === 0x5b);
  const mayBeDos = DOS_EXTENSIONS.includes(extension) || (text === undefined && !extension && hasEscapes());
  // Today's tools write UTF-8 under the DOS names too.
  if (mayBeDos && (text === undefined || text.length === bytes.length)) return readDosArt(bytes, name, cols);
  if (text !== undefined && !text.includes('\0')) return playTerminal(text, { name, cols });
  const remedy = 'Save it as UTF-8, not UTF-16 or a Windows code page. If it is DOS art, end its name with .ans';
  throw new RenderwrightError('invalid-file', `${name} is not UTF-8 text, ANSI art or a REXPaint image. ${remedy}.`);
}
