import { RenderwrightError } from '../errors.js';
import type { Gpu } from '../gpu/gpu.js';
import type { ShaderSource, Uniforms } from '../gpu/program.js';
import {
  allocateTarget,
  bytesOf,
  checkTarget,
  type OwnedTarget,
  type Target,
  type TargetOptions,
} from '../gpu/targets.js';
import type { FrameSource, Moment } from './source.js';
import type { StageClock } from './timings.js';

/** How a picture with a shape of its own fills a frame, as in CSS `object-fit`. */
export type Fit = 'contain' | 'cover' | 'fill';

/** What all the sources and passes of one frame share. */
interface Scope {
  gpu: Gpu;
  clock: StageClock;
  borrowed: Map<Target, OwnedTarget>;
  wantsRedraw: boolean;
}

let current: Scope | undefined;

const poolKey = ({ width, height, format = 'rgba8', samples = 0, depth = false }: TargetOptions) =>
  `${width} ${height} ${format} ${samples} ${depth}`;

function borrow({ gpu, borrowed }: Scope, { exact }: Moment, options: TargetOptions): Target {
  gpu.checkSize(options, 'A target');
  const target = checkTarget(gpu.gl, gpu.targets.take(poolKey(options)) ?? allocateTarget(gpu.gl, options), !exact);
  borrowed.set(target, target);
  return target;
}

function giveBack({ gpu, borrowed }: Scope, target: Target): void {
  const owned = borrowed.get(target);
  if (owned) gpu.targets.giveBack(poolKey(owned), owned, bytesOf(owned));
  borrowed.delete(target);
}

/** A moment being drawn. It is good only until `draw` returns. */
export class Frame implements Moment {
  readonly time: number;
  readonly index: number;
  readonly width: number;
  readonly height: number;
  readonly exact: boolean;
  readonly signal: AbortSignal;
  readonly #scope: Scope;
  readonly #target: Target;

  constructor(
    scope: Scope,
    moment: Moment,
    target: Target,
    readonly fit: Fit,
  ) {
    this.time = moment.time;
    this.index = moment.index;
    this.width = moment.width;
    this.height = moment.height;
    this.exact = moment.exact;
    this.signal = moment.signal;
    this.#scope = scope;
    this.#target = target;
  }

  get #open(): Scope {
    if (this.#scope === current) return this.#scope;
    throw new RenderwrightError('frame-ended', 'This frame has ended. Wait in prepare(), and draw without waiting.');
  }

  get gpu(): Gpu {
    return this.#open.gpu;
  }

  get gl(): WebGL2RenderingContext {
    return this.gpu.gl;
  }

  /** Where the picture goes. */
  get target(): Target {
    return this.#target;
  }

  set target(_: never) {
    const remedy = 'Draw elsewhere with frame.bind(), or frame.drawSource(source, { target }).';
    throw new RenderwrightError('frame-in-progress', `A frame's target cannot change while it is drawn. ${remedy}`);
  }

  /** A scratch target, by default of the frame's size, with any contents. It goes back when the frame ends. */
  borrow(options: Partial<TargetOptions> = {}): Target {
    return borrow(this.#open, this, { width: this.width, height: this.height, ...options });
  }

  /** Gives a borrowed target back early, so that the same frame can use it again. */
  giveBack(target: Target): void {
    giveBack(this.#scope, target);
  }

  /** Binds a target with its whole viewport, and puts the GL state back to WebGL's defaults. */
  bind(target = this.target): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
    gl.viewport(0, 0, target.width, target.height);
    const switches = [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.SCISSOR_TEST, gl.STENCIL_TEST];
    for (const each of [...switches, gl.POLYGON_OFFSET_FILL, gl.SAMPLE_ALPHA_TO_COVERAGE]) gl.disable(each);
    gl.colorMask(true, true, true, true);
    gl.depthMask(true);
    gl.depthFunc(gl.LESS);
    gl.blendEquation(gl.FUNC_ADD);
    gl.cullFace(gl.BACK);
    gl.frontFace(gl.CCW);
    gl.bindVertexArray(null);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  }

  /** Binds a target, and clears it to transparent and far. */
  clear(target = this.target): void {
    const { gl } = this;
    this.bind(target);
    gl.clearColor(0, 0, 0, 0);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  }

  /** Runs a fragment shader over the bound viewport, with the GL state as it is. */
  drawShader(shader: ShaderSource, uniforms: Uniforms = {}): void {
    const { gl, gpu } = this;
    gpu.program(shader).use(uniforms);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** Copies, or resolves, one target into another of the same size, and leaves that one bound. */
  blit(from: Target, to = this.target, { depth = false } = {}): void {
    const { gl } = this;
    this.bind(to);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, from.framebuffer);
    if (to.texture && from.samples === 0 && from.format === to.format && !depth) {
      // A plain copy of memory, where a blit costs SwiftShader more than a shader does.
      gl.bindTexture(gl.TEXTURE_2D, to.texture);
      gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, to.width, to.height);
      gl.bindTexture(gl.TEXTURE_2D, null);
    } else {
      const buffers = gl.COLOR_BUFFER_BIT | (depth ? gl.DEPTH_BUFFER_BIT : 0);
      gl.blitFramebuffer(0, 0, from.width, from.height, 0, 0, to.width, to.height, buffers, gl.NEAREST);
    }
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, to.framebuffer);
  }

  /** The same moment, for another target and at its size. */
  into(target: Target, fit = this.fit): Frame {
    const moment = { ...(this as Moment), width: target.width, height: target.height };
    return new Frame(this.#scope, moment, target, fit);
  }

  /** Draws a source that has been prepared, by default into this frame's target, which is then bound again. */
  drawSource(source: FrameSource, { target = this.target, fit = this.fit }: { target?: Target; fit?: Fit } = {}): void {
    if (source.fills) this.bind(target);
    else this.clear(target);
    source.draw(this.into(target, fit));
    this.bind();
  }

  /** Counts `work` as a stage of its own in `stats`. */
  timed<T>(stage: string, work: () => T): T {
    return this.#scope.clock.time(stage, work);
  }

  /** Asks the screen for another frame after this one, as a picture that still converges or fades does. */
  requestRedraw(): void {
    this.#scope.wantsRedraw = true;
  }
}

/**
 * Begins a frame, lets `draw` fill it, and ends it, giving back all that it borrowed. `target` is one of the caller's,
 * or the options of one to borrow, with any contents. Returns whether the picture asked for a redraw.
 */
export function drawFrame(
  { gpu, clock, moment, target }: { gpu: Gpu; clock: StageClock; moment: Moment; target: Target | TargetOptions },
  draw: (frame: Frame) => void,
): boolean {
  if (current) {
    const remedy = 'To show another source, call frame.drawSource().';
    throw new RenderwrightError('frame-in-progress', `A frame cannot begin while another is drawn. ${remedy}`);
  }
  gpu.checkSize(moment, 'The frame');
  const scope: Scope = (current = { gpu, clock, borrowed: new Map(), wantsRedraw: false });
  try {
    const own = 'framebuffer' in target ? target : borrow(scope, moment, target);
    const frame = new Frame(scope, moment, own, 'contain');
    clock.time('draw', () => {
      frame.bind();
      draw(frame);
    });
  } catch (error) {
    // GL calls answer null once the context is lost, which breaks honest code. The caller draws again.
    if (!gpu.gl.isContextLost()) throw error;
  } finally {
    for (const borrowed of scope.borrowed.keys()) giveBack(scope, borrowed);
    current = undefined;
  }
  return scope.wantsRedraw;
}
