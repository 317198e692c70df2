import { RenderwrightError } from '../errors.js';
import { Pool } from './pool.js';
import { startLinking, type Program, type ShaderSource } from './program.js';
import type { OwnedTarget, Size } from './targets.js';

const keyOf = ({ vertex, fragment }: ShaderSource) => (vertex ? vertex + fragment : fragment);

/** One life of the shared context. A lost context is replaced by a new `Gpu`, and nothing carries over. */
export class Gpu {
  /** The graphics card or software renderer, as the browser names it. */
  readonly renderer: string;
  /** Whether the browser draws without a graphics card. */
  readonly software: boolean;
  /** The longest side of a target or texture. */
  readonly maxSize: number;
  readonly maxSamples: number;
  /** Whether `rgba16f` and `rgba32f` targets can be drawn into. */
  readonly floatTargets: boolean;
  /** @internal */
  readonly targets = new Pool<OwnedTarget>();
  /** @internal */
  readonly readBuffers = new Pool<{ buffer: WebGLBuffer; dispose(): void }>();
  /** @internal What to run to free everything. */
  readonly disposers = new Set<() => void>();
  readonly #programs = new Map<string, Program | RenderwrightError>();
  readonly #linking = new Map<string, ReturnType<typeof startLinking>>();

  constructor(readonly gl: WebGL2RenderingContext) {
    // Firefox names the renderer plainly, and warns if the extension is used.
    const plain = String(gl.getParameter(gl.RENDERER));
    const names = plain.startsWith('WebKit') && gl.getExtension('WEBGL_debug_renderer_info');
    this.renderer = names ? String(gl.getParameter(names.UNMASKED_RENDERER_WEBGL)) : plain;
    this.software = /swiftshader|llvmpipe|softpipe|software|basic render/i.test(this.renderer);
    const limits = [gl.MAX_TEXTURE_SIZE, gl.MAX_RENDERBUFFER_SIZE].map((limit) => gl.getParameter(limit) as number);
    this.maxSize = Math.min(...limits);
    this.maxSamples = gl.getParameter(gl.MAX_SAMPLES) as number;
    this.floatTargets = gl.getExtension('EXT_color_buffer_float') !== null;
    gl.disable(gl.DITHER);
  }

  /** Compiles once for each text and context. Throws an error that quotes the faulty line. */
  program(source: ShaderSource): Program {
    const key = keyOf(source);
    const program = this.#programs.get(key) ?? (this.#linking.get(key) ?? startLinking(this.gl, source))();
    this.#linking.delete(key);
    this.#programs.set(key, program);
    if (program instanceof RenderwrightError) throw program;
    return program;
  }

  /** Has the driver compile while the page goes on, so that `program()` need not wait later. */
  compileAhead(source: ShaderSource): void {
    const key = keyOf(source);
    if (!this.#programs.has(key) && !this.#linking.has(key)) this.#linking.set(key, startLinking(this.gl, source));
  }

  /** Refuses a size past this device's limit. `what` starts the sentence. */
  checkSize({ width, height }: Size, what: string): void {
    if (Math.max(width, height) <= this.maxSize) return;
    const limit = `this device draws at most ${this.maxSize} pixels a side. Choose a smaller size`;
    throw new RenderwrightError('too-large', `${what} is ${width}×${height}, but ${limit}.`);
  }

  /** @internal */
  dispose(): void {
    for (const dispose of [...this.disposers]) dispose();
    this.targets.clear();
    this.readBuffers.clear();
    for (const program of this.#programs.values()) if ('dispose' in program) program.dispose();
    this.#programs.clear();
  }
}

/** GL objects that are made on first use, and made again after `free()` or a lost context. */
export class GpuResource<T> {
  readonly #create: (gpu: Gpu) => T;
  readonly #destroy: (value: T, gl: WebGL2RenderingContext) => void;
  #made: { gpu: Gpu; value: T } | undefined;

  constructor(create: (gpu: Gpu) => T, destroy: (value: T, gl: WebGL2RenderingContext) => void) {
    this.#create = create;
    this.#destroy = destroy;
  }

  get(gpu: Gpu): T {
    if (this.#made?.gpu !== gpu) {
      this.free();
      this.#made = { gpu, value: this.#create(gpu) };
      gpu.disposers.add(this.free);
    }
    return this.#made.value;
  }

  readonly free = (): void => {
    const made = this.#made;
    if (!made) return;
    this.#made = undefined;
    made.gpu.disposers.delete(this.free);
    this.#destroy(made.value, made.gpu.gl);
  };
}
