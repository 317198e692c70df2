import type { Sink } from 'renderwright/video';

/** A sink of the app's own. It keeps the bytes, where another might upload them, and tells of a link to the file. */
export function linkSink(onLink: (link: string) => void): Sink {
  let parts: Uint8Array<ArrayBuffer>[] = [];
  return {
    open: () => void (parts = []),
    write: ({ data }) => void parts.push(data.slice()),
    close: ({ mimeType }) => onLink(URL.createObjectURL(new Blob(parts, { type: mimeType }))),
  };
}
