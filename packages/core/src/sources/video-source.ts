import { RenderwrightError } from '../errors.js';
import type { FrameSource, Moment } from '../frame/source.js';
import { pollPause } from '../gpu/readback.js';
import { nextEvent, nextTask, untilAborted } from '../waiting.js';
import { checkReadable } from './decode-image.js';
import { Raster } from './raster.js';

/** Containers round a frame's start to as much as a millisecond, so a seek to the exact time could land before it. */
const SEEK_MARGIN_S = 0.001;
const SWAP_WAIT_MS = 500;

async function loaded(video: HTMLVideoElement, name: string): Promise<void> {
  const hasPicture = () => !video.error && video.readyState >= video.HAVE_CURRENT_DATA;
  while (!hasPicture()) {
    video.preload = 'auto';
    await nextTask(); // Until the browser has looked at a new src, it says that there is none.
    if (video.error || video.networkState === video.NETWORK_EMPTY || video.networkState === video.NETWORK_NO_SOURCE) {
      const causes =
        "it is missing, on another origin without CORS, refused by the page's content security policy, or in a format that this browser does not play";
      throw new RenderwrightError('load-failed', `Could not load ${name}: ${causes}.`, { cause: video.error });
    }
    // One <source> may fail and the next still play.
    if (!hasPicture()) await nextEvent(video, video.seeking ? 'seeked' : 'loadeddata').catch(() => {});
  }
}

/** Whether the picture that the video holds is the one for `time`, as far as the browser says. */
function holdsFrameAt(video: HTMLVideoElement, time: number): boolean {
  if (typeof VideoFrame === 'undefined') return true;
  let frame;
  try {
    frame = new VideoFrame(video);
  } catch {
    return false; // It holds none yet.
  }
  const [start, length] = [frame.timestamp / 1e6, (frame.duration ?? 0) / 1e6];
  frame.close();
  return length === 0 || (start <= time && time < start + length - SEEK_MARGIN_S / 2);
}

async function seek(video: HTMLVideoElement, time: number): Promise<void> {
  const wanted = Math.min(time, video.duration);
  if (Math.abs(video.currentTime - wanted) > 1e-5) video.currentTime = wanted;
  if (video.seeking) {
    // The first such event may be that of the seek before, which put the video back.
    while (video.seeking) {
      await nextEvent(video, 'seeked').catch(() => {
        const message = `Could not read the video at ${time.toFixed(2)} s. It may be damaged or cut off.`;
        throw new RenderwrightError('load-failed', message, { cause: video.error });
      });
    }
    // Chromium fires that before another thread has swapped the picture. A gap between frames has none to wait for.
    const deadline = performance.now() + SWAP_WAIT_MS;
    while (wanted < video.duration && !holdsFrameAt(video, wanted) && performance.now() < deadline) await pollPause();
  }
  // A browser that cannot seek stays where it is, and says that it arrived.
  if (Math.abs(video.currentTime - wanted) < 0.1) return;
  const remedy = 'Serve it with range requests, or load it as a Blob.';
  throw new RenderwrightError('not-seekable', `The video cannot seek to ${time.toFixed(2)} s. ${remedy}`);
}

/** A `<video>` as a source. On screen it shows what the video shows. An exact frame seeks, and puts it back after. */
export function videoSource(video: HTMLVideoElement, name = 'the video'): FrameSource {
  const raster = new Raster();
  let checked: string | undefined;
  let holds = 0;
  let resume = () => {};
  /** Held from a seek until its picture is drawn, so that a lone snapshot puts the video back too. */
  let frameHold: (() => void) | undefined;

  async function ready(): Promise<void> {
    await loaded(video, name);
    if (checked !== video.currentSrc) checkReadable(video, 'The video');
    checked = video.currentSrc;
  }

  function hold(): () => void {
    if (holds++ === 0 && !video.srcObject) {
      const { paused, currentTime } = video;
      video.pause();
      resume = () => {
        if (video.currentTime !== currentTime) video.currentTime = currentTime;
        // Refused only if the page has since paused or unloaded it, which then stands.
        if (!paused) video.play().catch(() => {});
      };
    }
    return () => --holds === 0 && resume();
  }

  function endFrameHold(): void {
    frameHold?.();
    frameHold = undefined;
  }

  return {
    get now() {
      return video.currentTime;
    },
    get size() {
      return video.videoWidth > 0 ? { width: video.videoWidth, height: video.videoHeight } : undefined;
    },
    get duration() {
      return Number.isFinite(video.duration) ? video.duration : undefined;
    },
    ready,
    async prepare({ time, exact, signal }: Moment) {
      await untilAborted(ready(), signal);
      // A camera's stream has no other time than now.
      if (exact && !video.srcObject) {
        frameHold ??= hold();
        await untilAborted(seek(video, (video.loop ? time % video.duration : time) + SEEK_MARGIN_S), signal).catch(
          (error: unknown) => {
            endFrameHold();
            throw error;
          },
        );
      }
      raster.show(video);
    },
    draw(frame) {
      raster.draw(frame);
      if (!frame.gl.isContextLost()) endFrameHold();
    },
    sample(size) {
      const pixels = raster.sample(size);
      endFrameHold();
      return pixels;
    },
    subscribe(changed) {
      const listening = new AbortController();
      for (const type of ['loadeddata', 'seeked', 'error']) video.addEventListener(type, changed, listening);
      let request = video.requestVideoFrameCallback(function onFrame() {
        request = video.requestVideoFrameCallback(onFrame);
        changed();
      });
      return () => {
        listening.abort();
        video.cancelVideoFrameCallback(request);
      };
    },
    hold,
    release() {
      endFrameHold();
      raster.release();
    },
  };
}
