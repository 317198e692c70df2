import type { ProgramInfo } from 'twgl.js';
import { nextTask, sharedGpu, type Gpu, type ShaderSource } from '../../../core/src/index.js';

const FENCE_POLL_MS = 2;

/** By the shader's object, which is quicker than the core's look-up by its text. */
const linked = /* @__PURE__ */ new WeakMap<ShaderSource, { gpu: Gpu; program: ProgramInfo }>();

export function programOf(gpu: Gpu, shader: ShaderSource): ProgramInfo {
  if (linked.get(shader)?.gpu !== gpu) linked.set(shader, { gpu, program: gpu.program(shader) });
  return linked.get(shader)!.program;
}

/** Resolves when the renderer has done all that it has been asked so far. */
export async function untilIdle(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
    await new Promise((resolve) => setTimeout(resolve, FENCE_POLL_MS));
  }
  gl.deleteSync(fence);
}

/** Links shaders without holding the page: asking for a program blocks until all earlier work is done, so that is waited for. */
export async function linkAhead(shaders: Iterable<ShaderSource>, signal: AbortSignal): Promise<void> {
  const gpu = await sharedGpu(signal);
  const missing = [...shaders].filter((shader) => linked.get(shader)?.gpu !== gpu);
  for (const shader of missing) gpu.compileAhead(shader);
  if (missing.length > 0) await untilIdle(gpu.gl);
  for (const shader of missing) {
    if (signal.aborted || gpu.gl.isContextLost()) return;
    programOf(gpu, shader);
    await nextTask();
  }
}
