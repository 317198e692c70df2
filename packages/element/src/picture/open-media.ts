import {
  fetchFile,
  imageSource,
  nameOfFile,
  pathOfFile,
  videoSource,
  type FetchOptions,
  type FileInput,
  type FrameSource,
} from '../../../core/src/index.js';

/** A file that `src` named, fetched whole. */
export interface OpenedFile {
  readonly blob: Blob;
  /** Where it came from, after redirects. Undefined for a Blob. */
  readonly url: string | undefined;
  /** As `src` gave it. `nameOfFile()` words it for a message. */
  readonly input: FileInput;
  /** Aborts when `src` changes again. */
  readonly signal: AbortSignal;
}

export type Opened = { media: FrameSource; video?: HTMLVideoElement } | { file: OpenedFile };

const IMAGE_NAME = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i;
const VIDEO_NAME = /\.(mp4|m4v|mov|webm|mkv|ogv)$/i;

/** A video reads its Blob for as long as it lives, so the URL cannot be revoked sooner. */
const blobUrls = /* @__PURE__ */ new FinalizationRegistry<string>((url) => URL.revokeObjectURL(url));

async function openVideo(from: FileInput, name: string, signal: AbortSignal) {
  const video = Object.assign(document.createElement('video'), { muted: true, playsInline: true, crossOrigin: '' });
  const url = (video.src = from instanceof Blob ? URL.createObjectURL(from) : String(from));
  if (from instanceof Blob) blobUrls.register(video, url);
  signal.addEventListener('abort', () => {
    video.removeAttribute('src');
    video.load(); // Frees the decoder now.
    URL.revokeObjectURL(from instanceof Blob ? url : '');
  });
  const media = videoSource(video, name);
  await media.ready?.();
  return { media, video };
}

/** Opens an image or a video as a source, and hands any other file back. */
export async function openMedia(input: FileInput, options: FetchOptions & { signal: AbortSignal }): Promise<Opened> {
  const { signal } = options;
  const name = nameOfFile(input);
  const path = pathOfFile(input);
  if (VIDEO_NAME.test(path) && !(input instanceof Blob)) {
    // Streaming needs range requests. Without them, or to learn why it failed, the file is fetched whole.
    const streamed = await openVideo(input, name, signal).catch(() => undefined);
    if (streamed && streamed.video.seekable.length > 0 && streamed.video.seekable.end(0) > 0) return streamed;
  }

  const { blob, url } = await fetchFile(input, options);
  if (blob.type.startsWith('video/') || VIDEO_NAME.test(path)) return openVideo(blob, name, signal);
  if (!blob.type.startsWith('image/') && !IMAGE_NAME.test(path)) return { file: { blob, url, input, signal } };
  const media = imageSource(new File([blob], name.replaceAll('"', ''), blob));
  await media.ready?.();
  return { media };
}
