import { RenderwrightError } from '../../../core/src/index.js';
import type { Sink } from './sink.js';

/** Small writes are gathered up to this, since each Blob is a message to the browser. */
const PART_BYTES = 256 * 1024;

/** Hands the bytes to the browser's Blob store as they come, which moves them to disk as it needs. The default sink. */
export function blobSink(): Sink {
  let parts: Blob[] = [];
  let gathered: Uint8Array<ArrayBuffer>[] = [];
  let [stored, length] = [0, 0];

  function store(type?: string): Blob {
    const whole = new Blob([...parts, ...gathered], { type });
    [parts, gathered, stored] = [[whole], [], whole.size];
    return whole;
  }

  function clear(): void {
    [parts, gathered, stored, length] = [[], [], 0, 0];
  }

  return {
    seekable: true,
    open: clear,
    write({ data, offset }) {
      if (offset < length) {
        const whole = store();
        parts = [whole.slice(0, offset), new Blob([data]), whole.slice(offset + data.length)];
        stored = length = Math.max(length, offset + data.length);
        return;
      }
      gathered.push(data);
      length += data.length;
      if (length - stored < PART_BYTES) return;
      parts.push(new Blob(gathered));
      [gathered, stored] = [[], length];
    },
    async close({ mimeType }) {
      const blob = store(mimeType);
      clear();
      // A store that is full says so only when the Blob is read.
      await blob
        .slice(-1)
        .arrayBuffer()
        .catch((cause: unknown) => {
          const message = 'The browser has no room for a Blob this large. Record to a file, or upload it.';
          throw new RenderwrightError('out-of-space', message, { cause });
        });
      return { blob };
    },
    abort: clear,
  };
}
