import { RenderwrightError } from '../../../core/src/index.js';
import type { Sink } from './sink.js';

/** Small writes are gathered up to this, since each Blob is a message to the browser. */
const PART_BYTES = 256 * 1024;

const CHECK_EVERY_BYTES = 32 * 2 ** 20;

/** A store that is full says so only when a Blob is read. */
async function refuseBroken(blob: Blob): Promise<void> {
  try {
    await blob.slice(-1).arrayBuffer();
  } catch (cause) {
    const message = 'The browser has no room for a Blob this large. Record to a file, or upload it.';
    throw new RenderwrightError('out-of-space', message, { cause });
  }
}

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
    async write({ data, offset }) {
      if (offset < length) {
        const whole = store();
        parts = [whole.slice(0, offset), new Blob([data]), whole.slice(offset + data.length)];
        stored = length = Math.max(length, offset + data.length);
        return;
      }
      gathered.push(data);
      length += data.length;
      if (length - stored < PART_BYTES) return;
      const part = new Blob(gathered);
      const isDue = Math.floor(length / CHECK_EVERY_BYTES) > Math.floor(stored / CHECK_EVERY_BYTES);
      parts.push(part);
      [gathered, stored] = [[], length];
      if (isDue) await refuseBroken(part);
    },
    async close({ mimeType }) {
      const blob = store(mimeType);
      clear();
      await refuseBroken(blob);
      return { blob };
    },
    abort: clear,
  };
}
