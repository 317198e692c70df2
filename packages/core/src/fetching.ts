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
  /** `total` is 0 when the server does not say. An error that it throws ends the download. */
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

/** A response whose body counts its bytes, and the function that words a failure to read it. */
async function request(file: string | URL, { signal, onProgress }: FetchOptions) {
  const failure = `Could not load ${nameOfFile(file)}`;
  let refusal: unknown;
  const explain = (cause: unknown): never => {
    signal?.throwIfAborted();
    const causes =
      "the connection failed, the page's content security policy refuses it, or it is on another origin that does not allow this one through CORS";
    throw refusal instanceof Error
      ? refusal
      : new RenderwrightError('load-failed', `${failure}: ${causes}.`, { cause });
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
      try {
        onProgress?.(loaded, total && Math.max(total, loaded));
      } catch (thrown) {
        throw (refusal = thrown);
      }
      controller.enqueue(chunk);
    },
  });
  const counted = onProgress ? new Response(response.body?.pipeThrough(counter), response) : response;
  return { response: counted, total, url: response.url, explain };
}

/** Fetches a file whole, and says in words why it could not. `url` is where it came from, after redirects. */
export async function fetchFile(file: FileInput, options: FetchOptions = {}): Promise<{ blob: Blob; url?: string }> {
  if (file instanceof Blob) return { blob: file };
  const { response, url, explain } = await request(file, options);
  return { blob: await response.blob().catch(explain), url };
}

/** Like `fetchFile`, for a file that is wanted in memory: it is copied there once, piece by piece as it arrives. */
export async function fetchBytes(
  file: string | URL,
  options: FetchOptions = {},
): Promise<{ bytes: Uint8Array<ArrayBuffer>; url: string }> {
  const { response, total, url, explain } = await request(file, options);
  let bytes = new Uint8Array();
  let length = 0;
  const write = (piece: Uint8Array) => {
    // A compressed response outgrows its stated length.
    if (length + piece.length > bytes.length) {
      const larger = new Uint8Array(Math.max(total, length + piece.length, Math.min(length * 2, length + 2 ** 27)));
      larger.set(bytes);
      bytes = larger;
    }
    bytes.set(piece, length);
    length += piece.length;
  };
  await response.body?.pipeTo(new WritableStream({ write })).catch(explain);
  return { bytes: length < bytes.length ? bytes.slice(0, length) : bytes, url };
}
