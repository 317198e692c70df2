import { fetchBytes, RenderwrightError, type FileInput } from '../../../core/src/index.js';
import { decodeBase64 } from './base64.js';
import type { Bytes } from './container.js';
import { checkLimit, damaged } from './refusals.js';

export interface LoadOptions {
  signal?: AbortSignal;
  /** Hears how much has arrived, from 0 to 1. */
  onProgress?: (fraction: number) => void;
  /** The buffers and textures of a .gltf that is given as a File. They are found by name. */
  files?: Iterable<File>;
  /** Where a Blob came from, so that the files that it names can be fetched from beside it. */
  baseUrl?: string | URL;
}

const PIECE_BYTES = 2 ** 21;

export const checkSize = (bytes: number) =>
  checkLimit('bytes', bytes, 'it takes # bytes', 'Split it, or shrink its meshes and textures');

const fileNameOf = (path: string) => path.split(/[/\\]/).at(-1)!.normalize().toLowerCase();

/** Exporters leave "#" and "%" in file names as they are, so what cannot be an escape is none. */
const escapeStrays = (uri: string) =>
  uri.replaceAll('#', '%23').replace(/(%[\da-f]{2})+|%/gi, (run) => {
    try {
      return decodeURIComponent(run) && run;
    } catch {
      return encodeURIComponent(run);
    }
  });

/** In pieces, since `arrayBuffer()` holds the main thread for as long as the whole copy takes. */
async function bytesOf(blob: Blob): Promise<Bytes> {
  checkSize(blob.size);
  const bytes = new Uint8Array(blob.size);
  for (let at = 0; at < blob.size; at += PIECE_BYTES) {
    bytes.set(new Uint8Array(await blob.slice(at, at + PIECE_BYTES).arrayBuffer()), at);
  }
  return bytes;
}

/** Fetches a model and the files that it names, and keeps count of the bytes. */
export class Resources {
  readonly signal: AbortSignal;
  readonly #stop = new AbortController();
  readonly #files: File[];
  readonly #onProgress: LoadOptions['onProgress'];
  /** The fraction that has arrived of each file that the model names. */
  readonly #arrived: number[] = [];
  #base: string | undefined;
  #progress = 0;
  #shareOfModel = 0;
  #bytes = 0;

  constructor({ signal, onProgress, files = [], baseUrl }: LoadOptions) {
    this.signal = AbortSignal.any([this.#stop.signal, ...(signal ? [signal] : [])]);
    this.#onProgress = onProgress;
    this.#files = [...files];
    this.#setBase(baseUrl && String(new URL(baseUrl, globalThis.location?.href)));
  }

  /** Counts memory that is about to be taken, so that a small file cannot ask for more than there is. */
  reserve(bytes: number): void {
    if (!Number.isInteger(bytes) || bytes < 0) throw damaged('one of its lengths is not a whole number');
    checkSize((this.#bytes += bytes));
  }

  /** Ends whatever is still being fetched. */
  close(): void {
    this.#stop.abort();
  }

  async model(input: FileInput): Promise<Bytes> {
    if (typeof input === 'string' && input.startsWith('data:')) return this.named(input);
    if (!(input instanceof Blob)) this.#shareOfModel = /\.gltf($|[?#])/i.test(String(input)) ? 0.1 : 0.9;
    const { bytes, url } = await this.#fetch(input, (fraction) => this.#report(fraction * this.#shareOfModel));
    this.#setBase(url);
    return bytes;
  }

  /** A buffer or image, by the `uri` that the model gives. */
  async named(uri: string): Promise<Bytes> {
    const embedded = /^data:[^,]*;base64,/i.exec(uri);
    if (embedded) return decodeBase64(uri.slice(embedded[0].length));
    const place = this.#arrived.push(0) - 1;
    const { bytes } = await this.#fetch(this.#locate(escapeStrays(uri)), (fraction) => {
      this.#arrived[place] = fraction;
      const mean = this.#arrived.reduce((sum, each) => sum + each) / this.#arrived.length;
      this.#report(this.#shareOfModel + mean * (1 - this.#shareOfModel));
    });
    return bytes;
  }

  #setBase(url: string | undefined): void {
    if (url && !/^(blob|data):/.test(url)) this.#base = url;
  }

  #locate(uri: string): FileInput {
    const name = decodeURIComponent(uri);
    // A file that was saved from the web may still have the escapes in its name.
    const alike = this.#files.filter((file) => [name, uri].map(fileNameOf).includes(fileNameOf(file.name)));
    const path = `/${name.replaceAll('\\', '/').replace(/^(\.+\/)+/, '')}`;
    const given = alike.length > 1 ? alike.find((file) => `/${file.webkitRelativePath}`.endsWith(path)) : alike[0];
    if (given) return given;
    if (alike.length > 1) {
      const fault = `${alike.length} of the given files have that name. Give their folder, or use a .glb.`;
      throw new RenderwrightError('load-failed', `Could not load "${name}": ${fault}`);
    }
    if (this.#base || /^(https?|blob|data):/i.test(uri)) return new URL(uri, this.#base);
    const remedy = 'Give that file together with the model, or use a .glb.';
    throw new RenderwrightError('load-failed', `Could not load "${name}", which the model names. ${remedy}`);
  }

  async #fetch(input: FileInput, arrived: (fraction: number) => void): Promise<{ bytes: Bytes; url?: string }> {
    const onProgress = (loaded: number, total: number) => {
      checkSize(Math.max(loaded, total));
      if (total > 0) arrived(loaded / total);
    };
    const fetched =
      input instanceof Blob
        ? { bytes: await bytesOf(input) }
        : await fetchBytes(input, { signal: this.signal, onProgress });
    this.signal.throwIfAborted();
    arrived(1);
    return fetched;
  }

  #report(fraction: number): void {
    if (fraction > this.#progress && fraction < 1) this.#onProgress?.((this.#progress = fraction));
  }
}
