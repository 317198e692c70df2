import { RenderwrightError } from '../../../core/src/index.js';
import { TAIL } from '../grid/cells.js';
import { rgb } from '../grid/colors.js';
import { CP437 } from '../grid/cp437.js';
import { GlyphGrid } from '../grid/glyph-grid.js';
import { checkGridSize } from '../grid/limits.js';

const MAX_UNPACKED_BYTES = 64 * 2 ** 20;
const CELL_BYTES = 10;
const SEE_THROUGH = 0xff00ff;

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

const damaged = (name: string, fault: string, cause?: unknown) =>
  new RenderwrightError('invalid-file', `${name} is not a whole REXPaint file: ${fault}. Save it again.`, { cause });

async function unpack(bytes: Uint8Array<ArrayBuffer>, name: string): Promise<ArrayBuffer> {
  // Fed in small pieces, since a browser unpacks all of a piece at once, which can be a thousand times its size.
  let fed = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull: (controller) =>
      fed < bytes.length ? controller.enqueue(bytes.subarray(fed, (fed += 4096))) : controller.close(),
  });
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      if ((length += chunk.length) > MAX_UNPACKED_BYTES) controller.terminate();
      else controller.enqueue(chunk);
    },
  });
  const unpacked = await new Response(pieces.pipeThrough(new DecompressionStream('gzip')).pipeThrough(limit))
    .arrayBuffer()
    .catch((cause: unknown) => {
      throw damaged(name, 'it is cut off or damaged, and cannot be unpacked', cause);
    });
  if (length <= MAX_UNPACKED_BYTES) return unpacked;
  const limitText = `${MAX_UNPACKED_BYTES / 2 ** 20} MB`;
  throw new RenderwrightError('too-large', `${name} unpacks to over ${limitText}. Save fewer or smaller layers.`);
}

/** Opens a REXPaint image with its layers flattened. It may be unpacked already, as a server's gzip setting leaves it. */
export async function readRexPaint(bytes: Uint8Array<ArrayBuffer>, name: string): Promise<GlyphGrid> {
  const file = new DataView(isGzip(bytes) ? await unpack(bytes, name) : bytes.slice().buffer);
  let at = 0;
  function take(length: number): number {
    if (at + length > file.byteLength) throw damaged(name, 'it ends before its last layer does');
    return (at += length) - length;
  }
  const integer = () => file.getInt32(take(4), true);
  const colorAt = (start: number) => rgb(file.getUint8(start), file.getUint8(start + 1), file.getUint8(start + 2));

  // Files begin with a negative version, but old ones have none.
  const first = integer();
  const layers = first < 0 ? integer() : first;
  if (layers < 1 || layers > 255) throw damaged(name, `it says that it has ${layers} layers`);

  let grid: GlyphGrid | undefined;
  for (let layer = 0; layer < layers; layer++) {
    const [cols, rows] = [integer(), integer()];
    if (cols < 1 || rows < 1) throw damaged(name, `it says that a layer is ${cols}×${rows}`);
    checkGridSize(cols, rows, name);
    const start = take(cols * rows * CELL_BYTES);
    grid ??= new GlyphGrid(cols, rows);
    for (let index = 0; index < cols * rows; index++) {
      const cell = start + index * CELL_BYTES;
      const bg = colorAt(cell + 7);
      if (bg === SEE_THROUGH) continue;
      const code = file.getUint32(cell, true);
      const glyph = CP437[code] ?? (code < TAIL ? code : '\ufffd');
      grid.put(Math.floor(index / rows), index % rows, glyph, colorAt(cell + 4), bg);
    }
  }
  return grid!;
}
