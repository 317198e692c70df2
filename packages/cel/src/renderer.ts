import { linearRgb, type Frame, type Gpu, type Target, type Uniforms } from '../../core/src/index.js';
import type { Eye, SceneView } from '../../scene/src/index.js';
import { drawGroundShadow, drawSky } from './backdrop.js';
import { TexelStream } from './gpu/texel-stream.js';
import { Pools } from './lights/pools.js';
import { Shadows, type Lister } from './lights/shadows.js';
import { Contours } from './outline/contours.js';
import { drawStrokes } from './outline/strokes.js';
import { Painter } from './painter.js';
import { listDraws } from './plan/draws.js';
import { isBlended } from './plan/groups.js';
import { Poses } from './plan/placements.js';
import type { Plan } from './plan/plan.js';
import { cameraSight } from './plan/sightings.js';
import type { Sifter } from './sieve/sifter.js';
import type { Styles } from './styles/styles.js';

interface Job {
  readonly view: SceneView;
  readonly plan: Plan;
  readonly styles: Styles;
  readonly sifter?: Sifter | null;
  readonly pixelScale: number;
}

const SAMPLES = 4;
/** The most that a half float holds. */
const BRIGHTEST = 65_504;
const POINT_PIXELS = 2;

/** The lights and the look, as the shaders take them. */
function uniformsOf({ key, ambient, fog, look }: SceneView, eye: Eye, { format }: Target): Uniforms {
  const steps = look.bands - 1;
  return {
    toClip: eye.toClip,
    toCamera: eye.orthographic ? [...eye.forward.map((part) => -part), 0] : [0, 0, 0, 1],
    toKey: key.direction.map((part) => -part),
    keyLight: key.light,
    ambient,
    banding: [steps / (1 + look.wrap), (steps * look.wrap) / (1 + look.wrap), steps, 1 / steps],
    highlight: look.highlight,
    ink: linearRgb(look.outlineColor),
    darkness: look.groundShadow,
    brightest: format === 'rgba8' ? 1 : BRIGHTEST,
    ...(fog && { fogColor: linearRgb(fog.color), fogRamp: [1, -fog.near].map((term) => term / (fog.far - fog.near)) }),
  };
}

/** The frame's own target if it will do, or one with samples and depth that is copied to it. */
function canvasFor(frame: Frame, { look }: SceneView): Target {
  const { target, gpu } = frame;
  const smooths = look.antialias === 'msaa' && target.format !== 'rgba32f';
  const samples = target.samples || (smooths ? Math.min(SAMPLES, gpu.maxSamples) : 0);
  return target.depth && samples === target.samples
    ? target
    : frame.borrow({ format: target.format, samples, depth: true });
}

/** Draws views of one scene in one GL context. */
export class Renderer {
  readonly painter: Painter;
  readonly #gl: WebGL2RenderingContext;
  readonly #stream: TexelStream;
  readonly #contours = new Contours();
  readonly #shadows: Shadows;
  #pools: Pools | undefined;

  constructor(gpu: Gpu) {
    this.#gl = gpu.gl;
    this.#stream = new TexelStream(gpu);
    this.painter = new Painter(gpu);
    this.#shadows = new Shadows(gpu.gl, this.painter);
  }

  render(frame: Frame, { view, plan, styles, sifter, pixelScale }: Job): void {
    const stream = this.#stream;
    // Making a target may wait for all drawing before it, so it comes first.
    const canvas = canvasFor(frame, view);
    this.painter.begin(view.scene.contents, plan.groups, styles, frame.exact);
    stream.length = 0;

    // Every eye's placements go into the stream before anything is drawn, so that it is uploaded once.
    const poses = new Poses(stream);
    const sight = cameraSight(view, plan.shown, frame.height, pixelScale);
    const { eye, outline } = sight;
    const list: Lister = (other) =>
      frame.timed('cull', () => listDraws(plan.groups, { ...sight, ...other }, stream, poses));
    const listed = list(sight);
    const draws = sifter?.apply(listed, sight, stream) ?? listed;
    const edges =
      outline > 0 ? frame.timed('outline', () => this.#contours.trace(draws, eye, outline, stream)) : undefined;
    const shadows = this.#shadows.plan(view, plan, eye, list);
    const shared = { ...stream.upload(), pointSize: Math.max(1, POINT_PIXELS * pixelScale) };
    if (shadows) frame.timed('shadows', () => shadows.draw(shared));

    const pools = view.pools.length > 0 ? (this.#pools ??= new Pools(this.#gl)).use(view.pools, eye.origin) : undefined;
    const uniforms = { ...shared, ...uniformsOf(view, eye, canvas), ...pools, ...shadows?.uniforms };
    const [opaque, blended] = [false, true].map((kind) => draws.filter(({ material }) => isBlended(material) === kind));
    this.#begin(frame, canvas, view);
    this.painter.paint(opaque, 0, uniforms);
    if (edges?.count) drawStrokes(frame, edges, eye, uniforms);
    this.#gl.depthMask(false);
    if (view.sky) drawSky(frame, view.sky, eye);
    this.#gl.enable(this.#gl.BLEND);
    if (view.ground && shadows) drawGroundShadow(frame, view.ground, eye, uniforms);
    this.painter.paint(blended, 0, uniforms);

    if (canvas !== frame.target) {
      frame.blit(canvas, frame.target, { depth: frame.target.depthTexture !== null });
      frame.giveBack(canvas);
    }
    if (this.painter.behind) frame.requestRedraw();
  }

  dispose(): void {
    for (const part of [this.#stream, this.painter, this.#shadows, this.#pools]) part?.dispose();
  }

  #begin(frame: Frame, canvas: Target, { background: [red, green, blue, alpha] }: SceneView): void {
    const gl = this.#gl;
    frame.bind(canvas);
    gl.clearColor(red * alpha, green * alpha, blue * alpha, alpha);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }
}
