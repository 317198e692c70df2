import { nextTask, sharedGpu, untilIdle, type Gpu, type Program, type ShaderSource } from '../../../core/src/index.js';

/** By the shader's object, which is quicker than the core's look-up by its text. */
const linked = /* @__PURE__ */ new WeakMap<ShaderSource, { gpu: Gpu; program: Program }>();

export function programOf(gpu: Gpu, shader: ShaderSource): Program {
  if (linked.get(shader)?.gpu !== gpu) linked.set(shader, { gpu, program: gpu.program(shader) });
  return linked.get(shader)!.program;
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
