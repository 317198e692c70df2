import { RenderwrightError, type Frame, type Gpu, type ShaderSource, type Uniforms } from '../../core/src/index.js';
import type { SceneView } from '../../scene/src/index.js';
import { makeFilm, texturesOf, type Film } from './film/film.js';
import { finish } from './film/finish.js';
import { History, type Addition, type Subject } from './film/history.js';
import { MERGES } from './film/merge.js';
import { Canvas } from './gpu/canvas.js';
import { SceneTextures } from './gpu/scene-textures.js';
import { Pace } from './pace.js';
import { settingUniforms, type PathtraceParams } from './params.js';
import { TracedScene } from './scene/traced-scene.js';
import { pathShader } from './shaders/path.js';
import { lensOf, lensUniforms, lightUniforms } from './view.js';

/** Bounces in one draw. Drivers reset after about two seconds, and this takes a slow device a tenth of that. */
const BOUNCES_A_DRAW = { hardware: 2 ** 20, software: 2 ** 17 };
/** The screen and live consumers may each want a size. One that goes unused for so many frames is forgotten. */
const HISTORY_FRAMES = 3;

/** One frame's work. */
interface Job {
  readonly frame: Frame;
  readonly shader: ShaderSource;
  readonly uniforms: Uniforms;
  readonly bounces: number;
  /** The first is current, and the second is drawn into. */
  readonly films: Film[];
}

const borrowFilm = (frame: Frame): Film => makeFilm((format) => frame.borrow({ format }));

/** Traces views of one scene in one GL context. */
export class Tracer {
  readonly pace: Pace;
  readonly #scene = new TracedScene();
  readonly #canvas: Canvas;
  readonly #textures: SceneTextures;
  readonly #histories = new Map<string, History>();
  #recentSizes: string[] = [];

  constructor(gpu: Gpu) {
    if (!gpu.floatTargets) {
      const message = 'This device cannot draw into float textures, which path tracing needs. Remove the pass.';
      throw new RenderwrightError('unsupported', message);
    }
    this.pace = new Pace(gpu.gl);
    this.#canvas = new Canvas(gpu.gl);
    this.#textures = new SceneTextures(gpu);
  }

  /** Draws a frame, and pauses after each sample. */
  *draw(frame: Frame, view: SceneView, params: PathtraceParams): Generator<void> {
    const scene = this.#scene;
    const { bounces, denoise, screenSamples } = params;
    const textures = frame.timed('BVH', () => {
      scene.catchUp(view.scene.contents);
      return this.#textures.uniformsFor(frame, this.#canvas, scene, view);
    });
    const volume = view.volumes.at(0);
    const smoke = this.#textures.smokeUniforms(volume, scene.origin);
    const { pools, sky, fog, ground } = view;
    const features = { POOLS: pools.length > 0, SKY: !!sky, FOG: !!fog, GROUND: !!ground, VOLUME: !!smoke };
    const settings = settingUniforms(params, frame.target);
    const lights = lightUniforms(view, scene.origin);
    const lens = lensOf(view, scene.origin);

    const history = frame.exact ? undefined : this.#historyFor(frame);
    const picture = JSON.stringify([scene.version, lens, lights, pools]);
    const validFor = JSON.stringify([scene.layoutVersion, settings, params.history || picture]);
    const subject: Subject = { settings: validFor, picture, scene, lens };
    const additions = history?.plan(subject, this.pace.samples, screenSamples) ?? exactAdditions(params.samples);
    const moved = additions[0]?.merge === 'moved' && history?.poseVersion !== scene.poseVersion ? history : undefined;
    const { tables } = this.#textures;
    const uniforms = {
      ...textures,
      ...smoke,
      ...settings,
      ...lights,
      ...lensUniforms(lens, history?.lens ?? lens, frame),
      cornersBefore: moved ? tables.get(moved.corners) : textures.corners,
      placementsBefore: moved ? tables.get(moved.placements) : textures.placements,
    };

    const films = history?.films ?? [borrowFilm(frame), borrowFilm(frame)];
    const job = { frame, shader: pathShader({ ...scene.features, ...features }), uniforms, bounces, films };
    for (const addition of additions) {
      frame.timed('tracing', () => this.#addSample(job, addition));
      yield;
    }
    const samples = history?.samples ?? params.samples;
    const showsHistory = params.show === 'history';
    frame.timed('finishing', () => finish(frame, films[0], { denoise, showsHistory, samples, uniforms }));
    if (volume) view.drawnVolumes.add(volume);
    if (!history) return;
    history.remember(subject);
    this.pace.sent({ changed: samples === 1 });
    if (samples < screenSamples) frame.requestRedraw();
  }

  dispose(): void {
    for (const history of this.#histories.values()) history.dispose(this.#textures.tables);
    for (const part of [this.pace, this.#canvas, this.#textures]) part.dispose();
  }

  #historyFor({ gl, width, height }: Frame): History {
    const size = `${width} ${height}`;
    this.#recentSizes = [size, ...this.#recentSizes].slice(0, HISTORY_FRAMES);
    for (const [each, history] of this.#histories) {
      if (!this.#recentSizes.includes(each) && this.#histories.delete(each)) history.dispose(this.#textures.tables);
    }
    if (!this.#histories.has(size)) this.#histories.set(size, new History(gl, { width, height }));
    return this.#histories.get(size)!;
  }

  #addSample({ frame, shader, uniforms, bounces, films }: Job, { merge, index, mostKept }: Addition): void {
    const { gl, gpu, width, height } = frame;
    const sample = borrowFilm(frame);
    const pixels = BOUNCES_A_DRAW[gpu.software ? 'software' : 'hardware'] / bounces;
    const rows = 2 * Math.ceil(pixels / width / 2);
    this.#canvas.bindTargets(sample);
    for (let bottom = 0; bottom < height; bottom += rows) {
      gl.viewport(0, bottom, width, Math.min(rows, height - bottom));
      // A picture's first sample goes through the middle of each pixel, which gives a clean depth and steady edges.
      frame.drawShader(shader, { ...uniforms, sampleIndex: index, jitter: Number(merge === 'still') });
      gl.flush();
    }
    const [newLights, newAlbedos, newShapes, motions] = sample.map(({ texture }) => texture);
    const inputs = { ...texturesOf(films[0]), newLights, newAlbedos, newShapes, motions };
    this.#canvas.bindTargets(films[1]);
    frame.drawShader(MERGES[merge], { ...uniforms, ...inputs, mostKept });
    films.reverse();
    for (const target of sample) frame.giveBack(target);
  }
}

const exactAdditions = (samples: number): Addition[] =>
  Array.from({ length: samples }, (_, index) => ({ merge: index > 0 ? 'still' : 'fresh', index, mostKept: samples }));
