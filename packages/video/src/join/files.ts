import { BlobSource, CustomSource, UrlSource, type Source } from 'mediabunny';
import { RenderwrightError, type FileInput } from '../../../core/src/index.js';

interface OpenFile {
  stat(): Promise<{ size: number }>;
  read(into: Uint8Array, at: number, length: number, position: number): Promise<{ bytesRead: number }>;
  close(): Promise<void>;
}

/** The little that is needed of Node, which no bundler must see as an import. */
interface NodeProcess {
  getBuiltinModule(name: 'node:fs'): { openAsBlob(path: string): Promise<Blob> };
  getBuiltinModule(name: 'node:fs/promises'): { open(path: string): Promise<OpenFile> };
  getBuiltinModule(name: 'node:url'): { fileURLToPath(url: string | URL): string };
}

const node = () => (globalThis as unknown as { process: NodeProcess }).process;

/** Where there is no page to be relative to, a file that is no web address is on disk. */
function pathOf(file: FileInput): string | undefined {
  if (file instanceof Blob || 'location' in globalThis || /^(https?|blob|data):/i.test(String(file))) return undefined;
  return /^file:/i.test(String(file)) ? node().getBuiltinModule('node:url').fileURLToPath(file) : String(file);
}

/** mediabunny's own would bring an import of Node's into browsers, and Node's Blob of a file ends at 4 GB. */
function diskSource(path: string): Source {
  const opening = node().getBuiltinModule('node:fs/promises').open(path);
  return new CustomSource({
    getSize: async () => (await (await opening).stat()).size,
    async read(start, end) {
      const bytes = new Uint8Array(end - start);
      return bytes.subarray(0, (await (await opening).read(bytes, 0, bytes.length, start)).bytesRead);
    },
    dispose: () => opening.then((file) => file.close()).catch(() => {}),
    prefetchProfile: 'fileSystem',
  });
}

/** Reads a file in pieces, wherever it is. */
export function sourceOf(file: FileInput): Source {
  if (file instanceof Blob) return new BlobSource(file, { useStreamReader: false });
  const path = pathOf(file);
  return path ? diskSource(path) : new UrlSource(file, { getRetryDelay: (tries) => (tries < 3 ? 1 : null) });
}

/** A path as a File, which stays on disk. Anything else can be fetched as it is. */
export async function fetchable(file: FileInput): Promise<FileInput> {
  const path = pathOf(file);
  if (!path) return file;
  try {
    return new File([await node().getBuiltinModule('node:fs').openAsBlob(path)], path);
  } catch (cause) {
    throw new RenderwrightError('load-failed', `Could not open "${path}". Check the path.`, { cause });
  }
}
