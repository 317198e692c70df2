import {
  Raster,
  RenderwrightError,
  type Frame,
  type FrameSource,
  type Moment,
  type Pixels,
} from '../../../core/src/index.js';
import { AtlasFollower, GlyphAtlas } from '../glyphs/atlas.js';
import type { GlyphGridData } from '../grid/cells.js';
import { compose, type Appearance, type CellFrame } from './compose.js';
import { GlRenderer } from './gl-renderer.js';
import { layOut, type Placing } from './layout.js';
import { Rasteriser } from './rasteriser.js';

export type CellRenderer = 'webgl' | 'software';

export interface CellSettings extends Appearance, Placing {
  readonly grid: GlyphGridData;
  readonly renderer: CellRenderer;
}

/** The screen, a recording and another element may each want their own size of glyph, in turn. */
const ATLASES_KEPT = 3;
const MAX_FRAME_PIXELS = 16_384 ** 2;

/** A grid as a source, at any size and through either renderer. The settings are asked for anew at each frame. */
export class CellSource implements FrameSource {
  /** The frame last prepared. The next one reuses its memory. */
  prepared: { frame: CellFrame; atlas: GlyphAtlas; renderer: CellRenderer } | undefined;
  readonly #settings: () => CellSettings;
  readonly #gl = new GlRenderer();
  readonly #raster = new Raster();
  #software: { rasteriser: Rasteriser; follower: AtlasFollower } | undefined;
  #atlases: GlyphAtlas[] = [];
  #cells = new Int32Array();

  constructor(settings: () => CellSettings) {
    this.#settings = settings;
  }

  prepare(moment: Moment): void {
    if (moment.width * moment.height > MAX_FRAME_PIXELS) {
      const fault = `The frame is ${moment.width}×${moment.height}, which is more pixels than 16384×16384`;
      throw new RenderwrightError('too-large', `${fault}. Choose a smaller size.`);
    }
    const { grid, typeface, fit, renderer, theme, light, isPicture } = this.#settings();
    const layout = layOut(grid, moment, { typeface, fit, isPicture });
    const { width, height } = layout.cell;
    const usable = this.#atlases.filter((atlas) => atlas.typeface === typeface);
    const atlas =
      usable.find(({ cell }) => cell.width === width && cell.height === height) ??
      new GlyphAtlas(typeface, layout.cell);
    this.#atlases = [...new Set([atlas, ...usable])].slice(0, ATLASES_KEPT);
    if (this.#cells.length !== grid.glyphs.length * 3) this.#cells = new Int32Array(grid.glyphs.length * 3);
    this.prepared = { frame: compose(this.#cells, grid, { layout, atlas, theme, light }), atlas, renderer };
  }

  draw(frame: Frame): void {
    const prepared = this.prepared!;
    if (prepared.renderer === 'webgl' && this.#gl.draw(frame, prepared.frame, prepared.atlas)) return;
    this.#raster.show(this.#pixels());
    this.#raster.draw(frame);
  }

  pixels(): Pixels | undefined {
    return this.prepared?.renderer === 'software' ? this.#pixels() : undefined;
  }

  release(): void {
    this.#gl.release();
    this.#raster.show(undefined);
    this.#raster.release();
    this.#software = this.prepared = undefined;
    this.#atlases = [];
  }

  /** Rasterised when `data` is first read, so that the screen can learn that there are pixels and leave it to the worker. */
  #pixels(): Pixels {
    const { frame, atlas } = this.prepared!;
    const rasterise = () => {
      const { rasteriser, follower } = (this.#software ??= {
        rasteriser: new Rasteriser(),
        follower: new AtlasFollower(),
      });
      rasteriser.draw(frame, follower.news(atlas));
      return rasteriser.framed(frame);
    };
    let data: Pixels['data'] | undefined;
    return {
      width: frame.layout.width,
      height: frame.layout.height,
      bottomUp: false,
      premultiplied: false,
      get data() {
        return (data ??= rasterise());
      },
    };
  }
}
