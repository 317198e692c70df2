import { AtlasFollower, type GlyphAtlas } from '../glyphs/atlas.js';
import type { CellFrame } from './compose.js';
import { PaintWorker } from './paint-worker.js';
import { Painter } from './painter.js';

const newCanvas = () => Object.assign(document.createElement('canvas'), { part: 'canvas', hidden: true });

/** A canvas that the software rasteriser paints: in the worker, or here if that is refused or fails. */
export class SoftwareScreen {
  /** Replaced when the worker that had it is gone. */
  canvas = newCanvas();
  #follower = new AtlasFollower();
  #place: ReturnType<typeof PaintWorker.join> | undefined;
  #isGivenAway = false;
  #painter: Painter | undefined;

  /** Paints one frame, and resolves when it has. Wait for that before the next. A null `workerUrl` means no worker. */
  async show(frame: CellFrame, atlas: GlyphAtlas, workerUrl: string | URL | null | undefined): Promise<void> {
    if (!this.#painter && workerUrl !== null) {
      const { worker, id } = (this.#place ??= PaintWorker.join(workerUrl));
      if (await worker.started) {
        const canvas = this.#isGivenAway ? undefined : this.canvas.transferControlToOffscreen();
        this.#isGivenAway = true;
        // A copy is sent, since the frame may be drawn again here.
        const job = { frame: { ...frame, cells: frame.cells.slice() }, newTiles: this.#follower.news(atlas) };
        if (await worker.send({ id, canvas, job }, [job.frame.cells.buffer, ...(canvas ? [canvas] : [])])) return;
      }
    }
    if (!this.#painter) this.release();
    (this.#painter ??= new Painter(this.canvas)).paint({ frame, newTiles: this.#follower.news(atlas) });
  }

  /** Frees its pictures, and its place in the worker. */
  release(): void {
    this.#place?.worker.leave(this.#place.id);
    if (this.#isGivenAway || this.#painter) this.canvas.replaceWith((this.canvas = newCanvas()));
    this.#follower = new AtlasFollower();
    this.#place = this.#painter = undefined;
    this.#isGivenAway = false;
  }
}
