import { GIFEncoder } from 'gifenc';
import { flatten } from '../../../passes/src/index.js';
import type { OpenWriter } from '../writers/writer.js';
import { Indexer, UNDRAWN } from './indexer.js';
import type { Palette } from './palette.js';

/** What becomes of a frame when the next is shown. */
const [KEEP, CLEAR] = [1, 2];

/** A looping GIF. */
export const openWriter: OpenWriter = ({ size: { width, height }, matte, fps }, outlet) => {
  const gif = GIFEncoder({ auto: false });
  let global: Palette | undefined;
  const indexer = new Indexer({ width, height }, !matte);
  // Delays are whole hundredths. Rounding the times, and not the delays, keeps the length right.
  const hundredthsAt = (index: number) => Math.round((index * 100) / fps);

  async function flush(): Promise<void> {
    const bytes = gif.bytes();
    gif.reset();
    await outlet.write(bytes);
  }

  gif.writeHeader();
  return {
    add({ picture, index, span }) {
      const { indices, palette } = outlet.clock.time('convert', () =>
        indexer.index(matte ? flatten(picture, matte) : picture),
      );
      const first = global === undefined;
      global ??= palette;
      outlet.clock.time('encode', () =>
        gif.writeFrame(indices, width, height, {
          first,
          palette: first || palette !== global ? palette.table : undefined,
          delay: (hundredthsAt(index + span) - hundredthsAt(index)) * 10,
          transparent: !first || !matte,
          transparentIndex: UNDRAWN,
          dispose: matte ? KEEP : CLEAR,
        }),
      );
      outlet.frames++;
      return flush();
    },
    finish() {
      gif.finish();
      return flush();
    },
  };
};
