import { handleSink, privateRoot, type Sink } from '../../video/src/index.js';

const FOLDER = 'rw-recorder';

const lockOf = (id: string) => `${FOLDER}/${id}`;

/** Removes each file whose lock is free: it was given up, or its page has closed. */
async function sweep(folder: FileSystemDirectoryHandle): Promise<void> {
  for await (const id of folder.keys()) {
    const remove = (lock: Lock | null) => lock && folder.removeEntry(id, { recursive: true }).catch(() => {});
    await navigator.locks.request(lockOf(id), { ifAvailable: true }, remove);
  }
}

/** Writes to a file of the origin's private file system, which lasts until it is `unneeded` or the page closes. */
export const passingFileSink = (unneeded: AbortSignal): Sink =>
  handleSink(async ({ filename }) => {
    const folder = await (await privateRoot()).getDirectoryHandle(FOLDER, { create: true });
    await sweep(folder);
    const id = crypto.randomUUID();
    await new Promise<void>((held, failed) => {
      const hold = () => (held(), unneeded.aborted || new Promise((free) => unneeded.addEventListener('abort', free)));
      navigator.locks
        .request(lockOf(id), hold)
        .then(() => sweep(folder))
        .catch(failed);
    });
    return (await folder.getDirectoryHandle(id, { create: true })).getFileHandle(filename, { create: true });
  });
