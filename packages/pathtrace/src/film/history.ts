import { createTarget, type OwnedTarget, type Size } from '../../../core/src/index.js';
import type { TableTextures } from '../gpu/table-textures.js';
import { Table } from '../scene/table.js';
import type { TracedScene } from '../scene/traced-scene.js';
import type { Lens } from '../view.js';
import { makeFilm } from './film.js';
import { MOST_HISTORY, type MERGES } from './merge.js';

/** After a move, history stays short for this many samples, so that the light of earlier frames drains away. */
const DRAINING_SAMPLES = 16;

/** How one sample joins a film. */
export interface Addition {
  readonly merge: keyof typeof MERGES;
  readonly index: number;
  readonly mostKept: number;
}

/** What a frame shows. `settings` stands for what leaves no history valid, and `picture` for all the rest. */
export interface Subject {
  readonly settings: string;
  readonly picture: string;
  readonly scene: TracedScene;
  readonly lens: Lens;
}

/** What the screen has gathered at one size, and where things stood in its last frame. */
export class History {
  /** The first is current, and the second is drawn into. */
  readonly films: OwnedTarget[][];
  readonly corners = new Table();
  readonly placements = new Table();
  lens: Lens | undefined;
  poseVersion = -1;
  /** Since the picture last changed. */
  samples = 0;
  #last: Pick<Subject, 'settings' | 'picture'> | undefined;
  #drainsUntil = 0;
  #index = 0;

  constructor(gl: WebGL2RenderingContext, size: Size) {
    this.films = [0, 1].map(() => makeFilm((format) => createTarget(gl, { ...size, format })));
  }

  /** The samples of this frame: one if the picture has changed, and otherwise up to `batch`, until it has `limit`. */
  plan({ settings, picture }: Subject, batch: number, limit: number): Addition[] {
    const isValid = this.#last?.settings === settings;
    if (!isValid || this.#last?.picture !== picture) {
      this.samples = 1;
      this.#drainsUntil = isValid ? DRAINING_SAMPLES : 0;
      this.#index = isValid ? this.#index + 1 : 0;
      return [{ merge: isValid ? 'moved' : 'fresh', index: this.#index, mostKept: MOST_HISTORY }];
    }
    return Array.from({ length: Math.min(batch, limit - this.samples) }, () => ({
      merge: 'still',
      index: ++this.#index,
      mostKept: this.samples++ < this.#drainsUntil ? MOST_HISTORY : limit + MOST_HISTORY,
    }));
  }

  /** Call when a frame's samples have been traced. */
  remember({ settings, picture, scene, lens }: Subject): void {
    this.#last = { settings, picture };
    this.lens = lens;
    if (this.poseVersion === scene.poseVersion) return;
    this.poseVersion = scene.poseVersion;
    this.corners.assign(scene.triangles.corners.floats);
    this.placements.assign(scene.trees.placements.floats);
  }

  dispose(tables: TableTextures): void {
    for (const target of this.films.flat()) target.dispose();
    tables.free(this.corners);
    tables.free(this.placements);
  }
}
