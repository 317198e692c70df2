import type { StageClock } from '../../../core/src/index.js';
import { AtlasFollower, type GlyphAtlas } from '../glyphs/atlas.js';
import type { CellFrame } from './compose.js';
import { PaintWorker } from './paint-worker.js';
import { Painter } from './painter.js';

/** A canvas that the software rasteriser paints: in the worker, or here if that is refused or fails. */
export class SoftwareScreen {
  /** Replaced when the worker that had it is gone. */
  canvas: HTMLCanvasElement = Object.assign(document.createElement('canvas'), { part: 'canvas', hidden: true });
  /** How many frames the worker has painted. */
  answers = 0;
  #follower = new AtlasFollower();
  #place: ReturnType<typeof PaintWorker.join> | undefined;
  #isGivenAway = false;
  #spare: Int32Array<ArrayBuffer> | undefined;
  #painter: Painter | undefined;

  /** Paints one frame, and resolves when it has. Wait for that before the next. */
  async show(frame: CellFrame, atlas: GlyphAtlas, clock: StageClock): Promise<void> {
    if (!this.#painter) {
      const { worker, id } = (this.#place ??= PaintWorker.join());
      if (await worker.started) {
        const canvas = this.#isGivenAway ? undefined : this.canvas.transferControlToOffscreen();
        this.#isGivenAway = true;
        // A copy is sent, since the frame is drawn here if the worker fails.
        const cells = this.#spare?.length === frame.cells.length ? this.#spare : new Int32Array(frame.cells.length);
        cells.set(frame.cells);
        const job = { frame: { ...frame, cells }, newTiles: this.#follower.news(atlas) };
        const transfer = canvas ? [cells.buffer, canvas] : [cells.buffer];
        const answer = clock.time('send', () => worker.send({ id, canvas, job }, transfer));
        this.#spare = (await clock.wait('worker', () => answer))?.cells;
        if (this.#spare) return void this.answers++;
      }
    }
    if (!this.#painter) this.release();
    const painter = (this.#painter ??= new Painter(this.canvas));
    clock.time('draw', () => painter.paint({ frame, newTiles: this.#follower.news(atlas) }));
  }

  /** Frees its pictures, and its place in the worker. */
  release(): void {
    this.#place?.worker.leave(this.#place.id);
    if (this.#isGivenAway || this.#painter)
      this.canvas.replaceWith((this.canvas = this.canvas.cloneNode() as HTMLCanvasElement));
    this.#follower = new AtlasFollower();
    this.#place = this.#painter = undefined;
    this.#isGivenAway = false;
  }
}
