import type { Uniforms } from '../../../core/src/index.js';
import type { Eye, Mesh, SceneView } from '../../../scene/src/index.js';
import { Cache } from '../gpu/cache.js';
import type { Painter } from '../painter.js';
import type { Draw } from '../plan/draws.js';
import type { Plan } from '../plan/plan.js';
import type { Sight } from '../plan/sightings.js';
import { fitShadows } from './cascades.js';
import { ShadowMaps } from './shadow-maps.js';

/** A shadow is filtered, so its levels of detail may stray this many times as far, in texels. */
const COARSER = 4;

/** Culls the scene for an eye, and writes the placements of what is left to the stream. */
export type Lister = (sight: Pick<Sight, 'eye' | 'includes' | 'detailError'>) => Draw[];

/** The key's shadows, in two steps, because the stream is uploaded between them. */
export class Shadows {
  readonly #gl: WebGL2RenderingContext;
  readonly #painter: Painter;
  /** By size, so that a large picture and a small one of the same scene do not take turns to replace them. */
  readonly #maps = new Cache<number, ShadowMaps>();

  constructor(gl: WebGL2RenderingContext, painter: Painter) {
    this.#gl = gl;
    this.#painter = painter;
  }

  /** Lists the draws of the maps that are out of date, and gives the function that makes them. */
  plan(view: SceneView, plan: Plan, camera: Eye, list: Lister) {
    const { look, scene, ground } = view;
    const { contents } = scene;
    if (!(look.shadows || ground) || contents.bounds.empty) return this.dispose();
    const fit = fitShadows(view, camera);
    const maps = this.#maps.obtain(fit.texels, () => new ShadowMaps(this.#gl, fit.texels));
    const includes = (mesh: Mesh) => mesh.castShadow && mesh.geometry.hasTriangles && plan.shown.has(mesh);
    const cutOffFrom = contents.meshes.some(({ maxDistance }) => maxDistance < Infinity) ? camera.origin : [];
    const stale = fit.cascades.flatMap(({ eye }, layer) => {
      const causes = [
        contents,
        plan.groups,
        look.detailError,
        look.culling,
        ...eye.origin,
        ...eye.toClip,
        ...cutOffFrom,
      ];
      return maps.holds(layer, causes)
        ? []
        : [{ layer, causes, eye, draws: list({ eye, includes, detailError: look.detailError * COARSER }) }];
    });
    const draw = (shared: Uniforms) => {
      for (const { layer, causes, eye, draws } of stale) {
        maps.draw(layer, causes, () => {
          this.#painter.paint(draws, layer + 1, { ...shared, toClip: eye.toClip });
          return !this.#painter.behind;
        });
      }
    };
    return { draw, uniforms: maps.uniforms(fit, camera.origin) };
  }

  dispose(): void {
    this.#maps.dispose();
  }
}
