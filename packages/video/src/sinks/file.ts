import { RenderwrightError } from '../../../core/src/index.js';
import type { StreamInfo } from '../recording.js';
import type { Sink } from './sink.js';
import { streamSink } from './stream.js';

/** Writes to the file that `getHandle` gives as the recording begins. */
export function handleSink(getHandle: (stream: StreamInfo) => Promise<FileSystemFileHandle>): Sink {
  let opening: Promise<{ handle: FileSystemFileHandle; sink: Sink }> | undefined;

  async function open(stream: StreamInfo) {
    const handle = await getHandle(stream);
    const sink = streamSink(await handle.createWritable());
    sink.open?.(stream);
    return { handle, sink };
  }

  return {
    seekable: true,
    open: (stream) => (opening = open(stream)),
    write: async (chunk) => (await opening)?.sink.write(chunk),
    async close(recording) {
      const opened = await opening;
      await opened?.sink.close?.(recording);
      return { blob: await opened?.handle.getFile() };
    },
    abort: async (reason) => (await opening)?.sink.abort?.(reason),
  };
}

/** Writes to a file, which keeps what it held until the recording is whole. The result's `blob` is the file. */
export const fileSink = (handle: FileSystemFileHandle): Sink => ({
  ...handleSink(() => Promise.resolve(handle)),
  filename: handle.name,
});

export async function privateRoot(): Promise<FileSystemDirectoryHandle> {
  if (navigator.storage?.getDirectory) return navigator.storage.getDirectory();
  const message = 'This browser gives the page no private file system. Record to a Blob, or upload it.';
  throw new RenderwrightError('sink-failed', message);
}

/** `name`, numbered if the folder has such a file: an earlier recording may still be in use. */
async function freeName(folder: FileSystemDirectoryHandle, name: string): Promise<string> {
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : name.replace(/\.\w+$/, ` (${number})$&`);
    if (!(await folder.getFileHandle(candidate).catch(() => undefined))) return candidate;
  }
}

/** Writes to the origin's private file system: to `name`, or else to a new file named after the recording. */
export function privateFileSink(name?: string): Sink {
  let discard = async () => {};
  const sink = handleSink(async ({ filename }) => {
    const folder = await privateRoot();
    const handle = await folder.getFileHandle(name ?? (await freeName(folder, filename)), { create: true });
    discard = async () => void ((await handle.getFile()).size === 0 && (await folder.removeEntry(handle.name)));
    return handle;
  });
  return {
    ...sink,
    filename: name,
    async abort(reason) {
      await sink.abort?.(reason);
      await discard();
    },
  };
}

interface FilePicker {
  showSaveFilePicker?: (options: { suggestedName: string }) => Promise<FileSystemFileHandle>;
}

/** Asks the user where to save, which only a click may do. Rejects with an `AbortError` if they decline. */
export async function pickFileSink(suggestedName = 'recording.mp4'): Promise<Sink> {
  const handle = await (globalThis as FilePicker).showSaveFilePicker?.({ suggestedName });
  if (handle) return fileSink(handle);
  const remedy = 'Use Chrome or Edge, or record to privateFileSink() and offer the result as a download.';
  throw new RenderwrightError('no-file-picker', `This browser cannot write to a file that the user picks. ${remedy}`);
}
