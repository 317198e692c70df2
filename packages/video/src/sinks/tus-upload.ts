import { Upload, type DetailedError, type HttpRequest } from 'tus-js-client';
import { messageOf, RenderwrightError } from '../../../core/src/index.js';
import { Changes } from '../changes.js';
import type { TusOptions } from './tus.js';

const RETRY_DELAYS_MS = [0, 1000, 3000, 5000, 10_000, 20_000, 30_000, 60_000];
/** Until the upload exists nothing can be lost, and a wrong address should be told soon. */
const CREATE_RETRIES = 3;
const SILENCE_LIMIT_MS = 60_000;
/** Among the 4xx answers, those that a later try may not get. */
const PASSING_STATUSES = [408, 409, 423, 429];

const REMEDIES: Record<number, string> = {
  0: "Check the connection, the page's content security policy, and that the server allows this origin through CORS.",
  401: 'Check the headers.',
  403: 'Check the headers.',
  413: 'Choose a smaller chunkSize, or raise the limit of the server.',
};

/** Ends a request that has gone silent as a dropped one ends, since the client would wait for ever. */
function watchForSilence(request: HttpRequest, limit: number): void {
  const xhr = request.getUnderlyingObject() as XMLHttpRequest;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restart = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      xhr.abort();
      xhr.dispatchEvent(new ProgressEvent('error'));
    }, limit);
  };
  xhr.upload.addEventListener('progress', restart);
  xhr.addEventListener('loadstart', restart);
  xhr.addEventListener('loadend', () => clearTimeout(timer));
}

/** One upload of unknown length. It keeps only the bytes that the server has not yet confirmed. */
export class TusUpload {
  readonly #upload: Upload;
  readonly #chunkSize: number;
  readonly #changes = new Changes();
  #kept: Uint8Array<ArrayBuffer>[] = [];
  #confirmed = 0;
  #length = 0;
  #state: 'open' | 'flushing' | 'completing' | 'complete' = 'open';
  /** Of the last answer, or 0 if none came. */
  #status = 0;

  constructor(endpoint: string, options: TusOptions & { chunkSize: number }) {
    const { chunkSize, metadata, headers, retryDelays = RETRY_DELAYS_MS, timeout = SILENCE_LIMIT_MS } = options;
    const source = { size: 0, slice: (start: number, end: number) => this.#slice(start, end), close() {} };
    this.#chunkSize = chunkSize;
    this.#upload = new Upload(new Blob(), {
      endpoint: new URL(endpoint, globalThis.document?.baseURI ?? location.href).href,
      chunkSize,
      metadata,
      retryDelays: [...retryDelays],
      uploadLengthDeferred: true,
      storeFingerprintForResuming: false,
      fileReader: { openFile: () => Promise.resolve(source) },
      onBeforeRequest: async (request) => {
        this.#status = 0;
        watchForSilence(request, timeout);
        const given = new Headers(typeof headers === 'function' ? await headers() : headers);
        given.forEach((value, name) => request.setHeader(name, value));
      },
      onAfterResponse: (request, response) => {
        this.#status = response.getStatus();
        // The client would start a new upload, whose first bytes are gone.
        if (request.getMethod() === 'HEAD' && this.#status >= 300) throw new Error('The upload cannot be resumed.');
      },
      onShouldRetry: (_, attempt) =>
        (this.#status < 400 || this.#status >= 500 || PASSING_STATUSES.includes(this.#status)) &&
        (this.#upload.url !== null || attempt < CREATE_RETRIES),
      onUploadUrlAvailable: () => this.#changes.notify(),
      onSuccess: () => this.#become('complete'),
      onError: (error) => this.#changes.fail(this.#explain(error, endpoint)),
    });
    this.#upload.start();
  }

  created(): Promise<void> {
    return this.#changes.until(() => this.#upload.url !== null);
  }

  /** Waits while one piece is on its way and the next is full. */
  write(data: Uint8Array<ArrayBuffer>): Promise<void> {
    this.#kept.push(data);
    this.#length += data.length;
    this.#changes.notify();
    return this.#changes.until(() => this.#length - this.#confirmed < 2 * this.#chunkSize);
  }

  flush(): Promise<void> {
    this.#become('flushing');
    return this.#changes.until(() => this.#confirmed === this.#length);
  }

  /** Tells the server the length, which alone makes it take the upload as whole. Gives its address. */
  async complete(): Promise<string> {
    await this.flush();
    this.#become('completing');
    await this.#changes.until(() => this.#state === 'complete');
    return this.#upload.url!;
  }

  async abort(reason: unknown): Promise<void> {
    const stopping = this.#upload.abort(true);
    this.#changes.fail(reason);
    this.#kept = [];
    await stopping;
  }

  #become(state: 'flushing' | 'completing' | 'complete'): void {
    this.#state = state;
    this.#changes.notify();
  }

  /** The length goes with an empty last piece: a server refuses to be told it twice, as a resumed piece would. */
  async #slice(start: number, end: number): Promise<{ value: Blob; done: boolean }> {
    if (start < this.#confirmed || start > this.#length) {
      const fault = `The upload server has ${start} bytes, where it had confirmed ${this.#confirmed}`;
      this.#changes.fail(new RenderwrightError('upload-failed', `${fault}. Check its storage.`));
      this.#changes.throwIfFailed();
    }
    let spare = start - this.#confirmed;
    this.#kept = this.#kept.flatMap((data) => {
      const rest = data.subarray(spare);
      spare -= data.length - rest.length;
      return rest.length > 0 ? [rest] : [];
    });
    this.#confirmed = start;
    this.#changes.notify();

    const isLast = () => (this.#state === 'flushing' && this.#length > start) || this.#state === 'completing';
    await this.#changes.until(() => this.#length >= end || isLast());
    const value = new Blob(this.#kept).slice(0, end - start);
    return { value, done: value.size === 0 };
  }

  #explain(cause: Error | DetailedError, endpoint: string): RenderwrightError {
    const inner = 'causingError' in cause ? (cause.causingError as unknown) : cause;
    const status = this.#status;
    const failure = `The upload to "${endpoint}" failed after ${this.#confirmed} bytes`;
    const fault = status ? `the server answered ${status}` : 'the server could not be reached';
    const remedy = REMEDIES[status] ?? 'Check that it is a tus server, and that it takes uploads of unknown length.';
    const words = !status && inner instanceof Error ? messageOf(inner) : `${fault}. ${remedy}`;
    return new RenderwrightError('upload-failed', `${failure}: ${words}`, { cause });
  }
}
