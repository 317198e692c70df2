import { fetchFile, loadCode, nameOfFile, pathOfFile, type FileInput } from '../../../core/src/index.js';
import type { GlyphGrid } from '../grid/glyph-grid.js';
import { parseSide } from '../grid/limits.js';

/** Opens a file that has been fetched. The code for each format is fetched too, the first time. */
export async function openTextArt(blob: Blob, input: FileInput, cols?: number): Promise<GlyphGrid> {
  const { readTextArt } = await loadCode(import('./open.js'), 'the code that reads text files');
  return readTextArt(blob, { name: nameOfFile(input), path: pathOfFile(input), cols });
}

/** Loads plain text, text with colour escapes, ANSI art or a REXPaint image as a grid. `cols` is the width to wrap at. */
export async function loadTextArt(
  file: FileInput,
  { cols, signal }: { cols?: number; signal?: AbortSignal } = {},
): Promise<GlyphGrid> {
  const wrapAt = cols === undefined ? undefined : parseSide(cols, "loadTextArt()'s cols");
  return openTextArt((await fetchFile(file, { signal })).blob, file, wrapAt);
}
