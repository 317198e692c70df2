import { loadCode } from '../../../core/src/index.js';
import { RECORD_PARSERS } from '../options/settings.js';
import type { Sink } from './sink.js';
import type { TusUpload } from './tus-upload.js';

/** The smallest part that S3, which often stands behind a tus server, accepts. */
const DEFAULT_CHUNK_BYTES = 5 * 2 ** 20;

export interface TusOptions {
  /** Sent with every request. A function is asked each time, so that a token can be renewed. */
  headers?: HeadersInit | (() => HeadersInit | Promise<HeadersInit>);
  /** The size of each piece, in bytes. 5 MiB by default. */
  chunkSize?: number | string;
  /** Milliseconds before each new try. The list starts again whenever a piece gets through. */
  retryDelays?: readonly number[];
  /** Milliseconds of silence after which a request counts as lost. 60 s by default. */
  timeout?: number;
  /** Stored with the upload, beside `filename` and `filetype`. */
  metadata?: Readonly<Record<string, string>>;
}

/** Uploads to a tus server while recording, in pieces at their offsets, and resumes after a fault. */
export function tusSink(endpoint: string | URL, options: TusOptions = {}): Sink {
  const address = RECORD_PARSERS.upload(endpoint, "The upload's address").trim();
  const chunkSize = RECORD_PARSERS.chunkSize(options.chunkSize ?? DEFAULT_CHUNK_BYTES, "The upload's chunkSize");
  let opening: Promise<TusUpload> | undefined;
  return {
    async open({ filename, mimeType }) {
      const metadata = { filename, filetype: mimeType, ...options.metadata };
      opening = loadCode(import('./tus-upload.js'), 'the upload client').then(
        ({ TusUpload }) => new TusUpload(address, { ...options, chunkSize, metadata }),
      );
      await (await opening).created();
    },
    write: async ({ data }) => (await opening)?.write(data),
    flush: async () => (await opening)?.flush(),
    async close() {
      const url = await (await opening)?.complete();
      opening = undefined; // The abort of a later recording must not delete this one.
      return { url };
    },
    abort: async (reason) => (await opening)?.abort(reason),
  };
}
