import {
  asError,
  choiceParser,
  heldToLimit,
  parseText,
  presentFrame,
  StageClock,
  takeTurn,
  type ColorInput,
  type Moment,
  type Presented,
} from '../../../core/src/index.js';
import {
  parseAmbient,
  setting,
  type Picture,
  type PoolValues,
  type SnapshotOptions,
} from '../../../element/src/index.js';
import type { Asciifier, PictureColors } from '../asciify/asciifier.js';
import { CellSource, type CellRenderer, type CellSettings } from '../draw/cell-source.js';
import { fasterRenderer } from '../draw/choose-renderer.js';
import type { Appearance } from '../draw/compose.js';
import { layOut, type Layout } from '../draw/layout.js';
import { SoftwareScreen } from '../draw/software-screen.js';
import { writeHtml, writeSvg } from '../export/markup.js';
import { gridToText, writeAnsi } from '../export/text.js';
import { parsePools, type GridPool } from '../light/pools.js';
import type { CellPosition } from './box.js';
import { GridElement } from './grid-element.js';
import { Lighting } from './lighting.js';
import { TextLayer } from './text-layer.js';

/** A pointer, mouse or wheel event that has passed through an `<rw-ascii-canvas>`. `cell` is null beside the grid. */
export type CellEvent<Base extends MouseEvent = PointerEvent> = Base & { readonly cell: CellPosition | null };

const POINTER_EVENTS = [
  ...['down', 'up', 'move', 'over', 'out', 'enter', 'leave'].flatMap((name) => [`pointer${name}`, `mouse${name}`]),
  ...['pointercancel', 'click', 'auxclick', 'dblclick', 'contextmenu', 'wheel'],
];

/** The longest side of a 2D canvas in every browser. */
const MAX_CANVAS_SIDE = 16_384;

/**
 * A grid of glyphs: written by a program, opened from a file, or made from a picture. CSS gives its font and colours.
 *
 * @tag rw-ascii-canvas
 * @fires pointerdown, pointermove, pointerup, click - As on any element, with the `cell` under the pointer.
 * @csspart text - The invisible text that can be selected.
 */
export class AsciiCanvasElement extends GridElement {
  /** Where `ascii-canvas.worker.js` is served, for a policy that refuses workers from Blobs. Null turns the worker off. */
  static workerUrl: string | URL | null | undefined;

  /** What draws the cells. `auto` takes `webgl` on a graphics card and `software` without one. */
  @setting(choiceParser(['auto', 'webgl', 'software']), 'auto') renderer!: CellRenderer | 'auto';
  /** What a picture is made of: `ascii`, `blocks`, `braille`, several of those, or a string of your own glyphs. */
  @setting(parseText, 'ascii') glyphs!: string;
  /** How a picture is coloured: `mono` in the CSS colour, a `foreground` for each cell, or `full` with a background. */
  @setting(choiceParser(['mono', 'foreground', 'full']), 'foreground') colors!: PictureColors;
  /** The light where no pool reaches: a colour, or a level of white from 0 to 1. */
  @setting(parseAmbient) ambient?: ColorInput;
  /** Pools of light given in code, beside any `<rw-pool>` children. After changing one, set this again or `present()`. */
  @setting(parsePools, Object.freeze([])) pools!: readonly GridPool[];

  readonly #cells = new CellSource(() => this.#settings!);
  readonly #software = new SoftwareScreen();
  readonly #lighting = new Lighting(this);
  readonly #textLayer = new TextLayer(() => {
    const layout = this.#shownLayout;
    const pixelRatio = (devicePixelRatio * (layout?.width ?? 0)) / this.screen.pixelSize.width;
    const isShown = layout && this.isConnected && Number.isFinite(pixelRatio);
    return isShown ? { grid: this.grid, layout, typeface: this.look.typeface, pixelRatio } : undefined;
  });
  #settings: CellSettings | undefined;
  #shownLayout: Layout | undefined;
  #asciifier: Asciifier | undefined;

  constructor() {
    super();
    const addCell = (event: Event) => {
      const { clientX, clientY } = event as MouseEvent;
      let cell: CellPosition | null | undefined;
      Object.defineProperty(event, 'cell', { configurable: true, get: () => (cell ??= this.cellAt(clientX, clientY)) });
    };
    for (const type of POINTER_EVENTS) this.addEventListener(type, addCell, { capture: true, passive: true });
  }

  /** Which renderer drew the last frame. Undefined before the first. */
  get activeRenderer(): CellRenderer | undefined {
    return this.#settings?.renderer;
  }

  /** What `lightAt()` gives, for every cell in turn: three numbers each. It is good until the light changes. */
  get lightLevels(): Float32Array {
    return this.#lighting.current(this.grid).levels;
  }

  /** Draws now, with what was written straight into the grid's arrays, and resolves when it is drawn. */
  async present(): Promise<void> {
    this.pictureChanged();
    await this.ready();
    if (this.look.needsReading() || !this.isArranged || this.media) this.arrange();
    await this.screen.drawNow();
  }

  /** The cell at a point of the window, or null. */
  cellAt(clientX: number, clientY: number): CellPosition | null {
    const size = this.box.pixelSize;
    if (!size) return null;
    const { grid } = this;
    return this.box.cellAt(clientX, clientY, layOut(grid, size, this.look.typeface, this.fit), grid);
  }

  /** The red, green and blue light on a cell, in linear: 1 shows its colours as written. None outside the grid. */
  lightAt(x: number, y: number): [red: number, green: number, blue: number] {
    const { grid } = this;
    if (!(x >= 0 && x < grid.cols && y >= 0 && y < grid.rows)) return [0, 0, 0];
    const { levels } = this.#lighting.current(grid);
    const at = (Math.floor(y) * grid.cols + Math.floor(x)) * 3;
    return [levels[at], levels[at + 1], levels[at + 2]];
  }

  /** The grid as plain text: a line for each row, without the spaces at its end. */
  toText(): string {
    return gridToText(this.grid);
  }

  /** The grid as it is lit, with 24-bit colour escapes for a terminal. */
  toAnsi(): string {
    return writeAnsi(this.grid, this.#appearance());
  }

  /** The grid as it is lit, as one `<pre>` that needs no style sheet. */
  toHtml(): string {
    return writeHtml(this.grid, this.#appearance(), this.look.typeface);
  }

  /** The grid as it is lit, as an SVG file in the CSS font. */
  toSvg(): string {
    return writeSvg(this.grid, this.#appearance(), this.look.typeface);
  }

  override async snapshot(options: SnapshotOptions = {}): Promise<ImageData> {
    if (options.width != null || options.height != null) return super.snapshot(options);
    await this.ready();
    await this.#loadFonts();
    // Whole CSS pixels would not give back the device pixels that the cells were counted in.
    const { width, height } = this.size;
    const { natural } = this.box;
    const isNatural =
      Math.hypot(width - natural.width / devicePixelRatio, height - natural.height / devicePixelRatio) < 1.5;
    const size = this.box.pixelSize ?? (isNatural ? natural : undefined);
    return super.snapshot({ ...options, width: size?.width, height: size?.height });
  }

  protected async compose(moment: Moment, pools: readonly PoolValues[]): Promise<Picture> {
    const renderer = this.renderer === 'auto' ? await fasterRenderer() : this.renderer;
    if (moment.exact) await this.#loadFonts();
    else if (this.media) this.arrange();
    const { grid, media, fit } = this;
    const { typeface, theme } = this.look;
    if (media) {
      this.#asciifier ??= await loadAsciifier();
      await this.#asciifier.read(media, moment, grid, {
        glyphs: this.glyphs,
        colors: this.colors,
        fit,
        typeface,
        theme,
      });
    }
    this.#settings = { grid, typeface, theme, fit, renderer, light: this.#lighting.compute(grid, pools) };
    grid.markSeen();
    return { source: this.#cells };
  }

  protected override async presentPicture(wanted: Moment): Promise<Presented | undefined> {
    if (wanted.width !== this.#shownLayout?.width || wanted.height !== this.#shownLayout.height) this.arrange();
    const renderer = this.renderer === 'auto' ? await fasterRenderer() : this.renderer;
    const presented = await (renderer === 'webgl' ? super.presentPicture(wanted) : this.#presentSoftware(wanted));
    if (!presented) return undefined;
    const { canvas } = this.#software;
    const shown = 'painted' in presented ? canvas : this.screen.canvas;
    for (const each of [canvas, this.screen.canvas]) if (each.hidden === (each === shown)) each.hidden = each !== shown;
    this.#shownLayout = layOut(this.grid, presented, this.look.typeface, this.fit);
    this.#textLayer.follow();
    return presented;
  }

  protected override renderLayers(): unknown {
    const { role, ariaLabel, ariaHidden } = this.screen.canvas;
    Object.assign(this.#software.canvas, { role, ariaLabel, ariaHidden });
    // The glyphs of a picture are noise to a screen reader, which has `alt`.
    this.#textLayer.element.ariaHidden = this.media ? 'true' : null;
    return [this.box.render([this.#software.canvas, this.#textLayer.element]), this.look.probe];
  }

  protected override pictureChanged(): void {
    this.#lighting.invalidate();
    super.pictureChanged();
  }

  /** @internal */
  protected gridChanged(): void {
    super.pictureChanged();
  }

  /** @internal */
  protected override releaseGpu(): void {
    super.releaseGpu();
    this.#software.release();
  }

  #appearance(): Appearance {
    this.arrange();
    return { theme: this.look.theme, light: this.#lighting.compute(this.grid) };
  }

  async #loadFonts(): Promise<void> {
    this.arrange();
    await this.look.loadFonts(this.grid, this.media ? this.glyphs : '');
    this.arrange();
  }

  #presentSoftware(wanted: Moment): Promise<Presented | undefined> {
    const moment = { ...wanted, ...heldToLimit(wanted, MAX_CANVAS_SIDE) };
    return takeTurn(this, moment.signal, async () => {
      const clock = new StageClock();
      await clock.wait('prepare', () => this.prepare(moment));
      // Passes need the shared context, and take the rasteriser's pixels there.
      if (!this.pixels(moment))
        return presentFrame({ draw: (frame) => this.draw(frame) }, moment, { screen: this.screen.context });
      const { frame, atlas } = this.#cells.prepared!;
      await this.#software.show(frame, atlas, { clock, workerUrl: AsciiCanvasElement.workerUrl });
      return { width: moment.width, height: moment.height, clock, wantsRedraw: false, painted: true };
    });
  }
}

async function loadAsciifier(): Promise<Asciifier> {
  try {
    return new (await import('../asciify/asciifier.js')).Asciifier();
  } catch (thrown) {
    throw asError(thrown, 'load-failed', 'Could not load the code that turns pictures into glyphs');
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'rw-ascii-canvas': AsciiCanvasElement;
  }
}
