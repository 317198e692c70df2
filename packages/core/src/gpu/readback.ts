import { takeBytes } from '../frame/spare-bytes.js';
import { nextTask } from '../waiting.js';
import type { Gpu } from './gpu.js';
import type { Target } from './targets.js';

const LONGEST_PAUSE_MS = 8;

/** Sleeps where it can, which leaves the cores to a software renderer. Hidden tabs slow timers to one a second. */
export async function pollPause(milliseconds = 1): Promise<void> {
  await nextTask(); // Also keeps the timer from nesting, which would stretch it to 4 ms.
  if (!globalThis.document?.hidden) await new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Resolves when the renderer has done all that it has been asked so far, or the context is lost. */
export async function untilIdle(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  gl.flush();
  // The longer it has taken, the less a late answer matters.
  const start = performance.now();
  do await pollPause(Math.min(Math.ceil((performance.now() - start) / 64) || 1, LONGEST_PAUSE_MS));
  while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED);
  gl.deleteSync(fence);
}

/**
 * Queues a copy of an `rgba8` target and resolves with its bytes, without stalling the page. The target is free for
 * other use at once. Gives undefined if the context is lost first.
 */
export async function readTarget(gpu: Gpu, target: Target): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const { gl } = gpu;
  const length = target.width * target.height * 4;
  const key = String(length);
  const pooled = gpu.readBuffers.take(key);
  const buffer = pooled?.buffer ?? gl.createBuffer();
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  // Each time: Chromium warns of a buffer that is written again without it.
  gl.bufferData(gl.PIXEL_PACK_BUFFER, length, gl.STREAM_READ);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target.framebuffer);
  gl.readPixels(0, 0, target.width, target.height, gl.RGBA, gl.UNSIGNED_BYTE, 0);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  await untilIdle(gl);

  const bytes = takeBytes(length);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, bytes);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  if (gl.isContextLost()) return undefined;
  gpu.readBuffers.giveBack(key, pooled ?? { buffer, dispose: () => gl.deleteBuffer(buffer) }, length);
  return bytes;
}
