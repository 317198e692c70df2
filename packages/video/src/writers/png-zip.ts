import { Zip, ZipPassThrough } from 'fflate';
import { copyUpright, RenderwrightError } from '../../../core/src/index.js';
import { flatten } from '../../../passes/src/index.js';
import type { OpenWriter } from './writer.js';

/** The browser packs these in the background, while the next frame is drawn. */
const PNGS_AT_ONCE = 3;
/** What a ZIP file's 32-bit offsets reach, less room for its directory. */
const MAX_ZIP_BYTES = 2 ** 32 - 2 ** 24;

/** A ZIP of PNG files, each named by its frame's number in the source, so that ranges fit together. */
export const openWriter: OpenWriter = ({ size, matte, first, format }, outlet) => {
  const { clock } = outlet;
  const context = new OffscreenCanvas(size.width, size.height).getContext('2d', { willReadFrequently: true })!;
  const image = context.createImageData(size.width, size.height);
  const words = new Int32Array(image.data.buffer);
  const packing: Promise<ArrayBuffer>[] = [];
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });

  async function flush(): Promise<void> {
    for (const chunk of chunks.splice(0)) await outlet.write(chunk);
  }

  async function writeOldest(): Promise<void> {
    const png = new Uint8Array(await clock.wait('encode', () => packing.shift()!));
    if (outlet.bytes + png.length > MAX_ZIP_BYTES || outlet.frames === format.maxFrames) {
      const fault = `A ZIP file holds at most 4 GB and ${format.maxFrames} frames, and is full at frame ${outlet.frames}`;
      throw new RenderwrightError('too-long', `${fault}. Record it in parts with range, or choose a video format.`);
    }
    const entry = new ZipPassThrough(`frame-${String(first + outlet.frames++).padStart(6, '0')}.png`);
    zip.add(entry);
    entry.push(png, true);
    await flush();
  }

  return {
    async add({ picture }) {
      clock.time('convert', () => {
        copyUpright(matte ? flatten(picture, matte) : picture, words);
        context.putImageData(image, 0, 0);
      });
      const png = context.canvas.convertToBlob().then((blob) => blob.arrayBuffer());
      png.catch(() => {}); // Heard when its turn comes.
      if (packing.push(png) > PNGS_AT_ONCE) await writeOldest();
    },
    async finish() {
      while (packing.length > 0) await writeOldest();
      zip.end();
      await flush();
    },
  };
};
