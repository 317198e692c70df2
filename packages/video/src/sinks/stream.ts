import type { Sink } from './sink.js';

/** A file's stream can seek. Any other is append-only. */
export function streamSink(stream: WritableStream): Sink {
  const seekable = 'seek' in stream;
  let writer: WritableStreamDefaultWriter<Uint8Array | WriteParams> | undefined;
  return {
    seekable,
    open: () => (writer = stream.getWriter()),
    write: ({ data, offset }) => writer?.write(seekable ? { type: 'write', position: offset, data } : data),
    close: () => writer?.close(),
    abort: (reason) => (writer ?? stream).abort(reason),
  };
}
