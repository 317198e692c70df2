import { RenderwrightError } from '../errors.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export type TargetFormat = 'rgba8' | 'rgba16f' | 'rgba32f';

export interface TargetOptions extends Size {
  /** `rgba8` by default. */
  readonly format?: TargetFormat;
  /** Above 0, the target is multisampled and has no textures: resolve it with `frame.blit()`. */
  readonly samples?: number;
  readonly depth?: boolean;
}

/** Something to draw into. A picture in it is sRGB-encoded, premultiplied, and has its bottom row first. */
export interface Target extends Size {
  readonly format: TargetFormat;
  readonly samples: number;
  readonly depth: boolean;
  /** Null for the screen. */
  readonly framebuffer: WebGLFramebuffer | null;
  /** Filtered linearly (but `rgba32f` is not) and clamped. Null for the screen and when multisampled. */
  readonly texture: WebGLTexture | null;
  readonly depthTexture: WebGLTexture | null;
}

export interface OwnedTarget extends Target {
  dispose(): void;
}

const FORMATS = {
  rgba8: { storage: 'RGBA8', filter: 'LINEAR', bytes: 4 },
  rgba16f: { storage: 'RGBA16F', filter: 'LINEAR', bytes: 8 },
  rgba32f: { storage: 'RGBA32F', filter: 'NEAREST', bytes: 16 },
} as const;

export const bytesOf = ({ width, height, format, samples, depth }: Required<TargetOptions>): number =>
  width * height * (samples || 1) * (FORMATS[format].bytes + (depth ? 4 : 0));

/** A clamped texture with fixed storage, left bound. */
export function createTexture(
  gl: WebGL2RenderingContext,
  { width, height }: Size,
  { storage = gl.RGBA8, filter = gl.LINEAR, levels = 1 }: { storage?: GLenum; filter?: GLenum; levels?: number } = {},
): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, levels, storage, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}

/** Clamped, unless told. */
export function createSampler(
  gl: WebGL2RenderingContext,
  {
    min,
    mag = min,
    wrapS = gl.CLAMP_TO_EDGE,
    wrapT = wrapS,
  }: { min: GLenum; mag?: GLenum; wrapS?: GLenum; wrapT?: GLenum },
): WebGLSampler {
  const sampler = gl.createSampler();
  gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, min);
  gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, mag);
  gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, wrapS);
  gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, wrapT);
  return sampler;
}

/** A target that may not work: `checkTarget` tells. */
export function allocateTarget(gl: WebGL2RenderingContext, options: TargetOptions): OwnedTarget {
  const { width, height, format = 'rgba8', samples = 0, depth = false } = options;
  const framebuffer = gl.createFramebuffer();
  const renderbuffers: WebGLRenderbuffer[] = [];

  function attach(point: GLenum, storage: GLenum, filter: GLenum): WebGLTexture | null {
    if (samples === 0) {
      const texture = createTexture(gl, options, { storage, filter });
      gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, texture, 0);
      return texture;
    }
    const renderbuffer = gl.createRenderbuffer();
    renderbuffers.push(renderbuffer);
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, storage, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, renderbuffer);
    return null;
  }

  const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const texture = attach(gl.COLOR_ATTACHMENT0, gl[FORMATS[format].storage], gl[FORMATS[format].filter]);
  const depthTexture = depth ? attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, gl.NEAREST) : null;
  gl.bindFramebuffer(gl.FRAMEBUFFER, bound);

  function dispose() {
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
    gl.deleteTexture(depthTexture);
    for (const renderbuffer of renderbuffers) gl.deleteRenderbuffer(renderbuffer);
  }

  return { width, height, format, samples, depth, framebuffer, texture, depthTexture, dispose };
}

/** A larger target may be more than a device gives out at once. */
const USUAL_BYTES = 64 * 2 ** 20;
const checked = /* @__PURE__ */ new WeakSet<Target>();
const provenKinds = /* @__PURE__ */ new WeakMap<WebGL2RenderingContext, Set<string>>();

/**
 * Disposes of a target that the device could not make, and throws. Asking holds the page until the renderer has caught
 * up, so for a picture that is only shown, a kind that has worked may be `trusted` at usual sizes.
 */
export function checkTarget(gl: WebGL2RenderingContext, target: OwnedTarget, trusted = false): OwnedTarget {
  if (checked.has(target)) return target;
  const { width, height, format, samples, depth } = target;
  const kind = `${format} ${samples} ${depth}`;
  const proven = provenKinds.get(gl) ?? new Set();
  if (trusted && proven.has(kind) && bytesOf(target) <= USUAL_BYTES) return target;

  const bound = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target.framebuffer);
  const status = gl.checkFramebufferStatus(gl.DRAW_FRAMEBUFFER);
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, bound);
  if (status !== gl.FRAMEBUFFER_COMPLETE && !gl.isContextLost()) {
    target.dispose();
    const message = `This device could not make a ${width}×${height} ${format} target. Choose a smaller size.`;
    throw new RenderwrightError('too-large', message);
  }
  provenKinds.set(gl, proven.add(kind));
  checked.add(target);
  return target;
}

/** A target that the caller keeps across frames, and disposes. For one frame, use `frame.borrow()`. */
export const createTarget = (gl: WebGL2RenderingContext, options: TargetOptions): OwnedTarget =>
  checkTarget(gl, allocateTarget(gl, options));
