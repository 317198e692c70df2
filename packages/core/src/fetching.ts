import { RenderwrightError } from './errors.js';
import { invalidValue, type Parser } from './values/parsers.js';

/** Where a file comes from. */
export type FileInput = string | URL | Blob;

export const parseFile: Parser<FileInput> = (value, name) => {
  if (value instanceof Blob) return value;
  if (typeof value === 'string' || value instanceof URL) return String(value).trim();
  throw invalidValue(name, value, 'a URL, a File or a Blob');
};

export interface FetchOptions {
  signal?: AbortSignal;
  /** `total` is 0 when the server does not say. */
  onProgress?: (loaded: number, total: number) => void;
}

/** A file's path or name, without a query, for telling its kind by its ending. */
export const pathOfFile = (file: FileInput): string =>
  file instanceof Blob ? ((file as Partial<File>).name ?? '') : String(file).replace(/[?#].*/, '');

/** A short name for a file, for messages. */
export function nameOfFile(file: FileInput): string {
  if (file instanceof Blob) return file instanceof File ? `"${file.name}"` : 'the Blob';
  return /^(data|blob):/.test(String(file)) ? `the ${String(file).slice(0, 5)} URL` : `"${String(file)}"`;
}

/** Fetches a file whole, and says in words why it could not. `url` is where it came from, after redirects. */
export async function fetchFile(file: FileInput, options: FetchOptions = {}): Promise<{ blob: Blob; url?: string }> {
  if (file instanceof Blob) return { blob: file };
  const { signal, onProgress } = options;
  const failure = `Could not load ${nameOfFile(file)}`;
  const explain = (cause: unknown): never => {
    signal?.throwIfAborted();
    const causes = 'the connection failed, or it is on another origin that does not allow this one through CORS';
    throw new RenderwrightError('load-failed', `${failure}: ${causes}.`, { cause });
  };

  const response = await fetch(file, { signal }).catch(explain);
  if (!response.ok) {
    const status = `${response.status} ${response.statusText}`.trim();
    throw new RenderwrightError('load-failed', `${failure}: the server answered ${status}. Check the address.`);
  }
  const total = Number(response.headers.get('content-length'));
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      loaded += chunk.length;
      onProgress?.(loaded, total && Math.max(total, loaded));
      controller.enqueue(chunk);
    },
  });
  const counted = onProgress ? new Response(response.body?.pipeThrough(counter), response) : response;
  return { blob: await counted.blob().catch(explain), url: response.url };
}
