import { randomBytes } from 'node:crypto';
import { open, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { Sink } from '../../video/src/index.js';
import { usageError } from './arguments.js';

const OPEN_FAULTS: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  EISDIR: 'it is a folder',
  EACCES: 'you may not write there',
};

const openToWrite = (path: string, flags: string, name = path) =>
  open(path, flags).catch(({ code = '', message }: NodeJS.ErrnoException) => {
    throw usageError(`Cannot write "${name}": ${OPEN_FAULTS[code] ?? message}.`);
  });

/** Writes under a hidden name beside the file, which keeps what it held until the new one is whole. */
async function atomicSink(path: string): Promise<Sink> {
  const draft = join(dirname(path), `.${basename(path).slice(0, 60)}.${randomBytes(4).toString('hex')}.part`);
  const file = await openToWrite(draft, 'wx', path);
  return {
    seekable: true,
    async write({ data, offset }) {
      for (let done = 0; done < data.length;) {
        done += (await file.write(data, done, data.length - done, offset + done)).bytesWritten;
      }
    },
    async close() {
      await file.sync();
      await file.close();
      await rename(draft, path);
    },
    async abort() {
      await file.close();
      await rm(draft, { force: true });
    },
  };
}

/** The sink for `-o`: a file, standard output, or a named pipe or device, which must not be replaced. */
export async function openOutput(output: string): Promise<Sink> {
  if (output === '-') {
    const write = promisify(
      (data: Uint8Array, done: (error: unknown) => void) => void process.stdout.write(data, done),
    );
    return { write: ({ data }) => write(data) };
  }
  const existing = await stat(output).catch(() => undefined);
  if (!existing || existing.isFile()) return atomicSink(existing ? await realpath(output) : output);
  const pipe = await openToWrite(output, 'w');
  return { write: ({ data }) => pipe.writeFile(data), close: () => pipe.close(), abort: () => pipe.close() };
}
