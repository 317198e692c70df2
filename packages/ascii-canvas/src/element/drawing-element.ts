import {
  choiceParser,
  heldToLimit,
  loadCode,
  nextTask,
  parseText,
  presentFrame,
  StageClock,
  takeTurn,
  untilAborted,
  type ColorInput,
  type Moment,
  type Presented,
  type Size,
} from '../../../core/src/index.js';
import {
  parseAmbient,
  setting,
  type FrameHook,
  type Picture,
  type PoolValues,
  type SnapshotOptions,
} from '../../../element/src/index.js';
import type { Asciifier, PictureColors } from '../asciify/asciifier.js';
import { CellSource, type CellRenderer, type CellSettings } from '../draw/cell-source.js';
import { fasterRenderer } from '../draw/choose-renderer.js';
import { SoftwareScreen } from '../draw/software-screen.js';
import { parsePools, type GridPool } from '../light/pools.js';
import { GridElement } from './grid-element.js';
import { Lighting } from './lighting.js';
import { TextLayer } from './text-layer.js';

/** The longest side of a 2D canvas in every browser. */
const MAX_CANVAS_SIDE = 16_384;

/** The part of `<rw-ascii-canvas>` that makes a frame of its grid, and puts it on the screen. */
export class DrawingElement extends GridElement {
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
  /** @internal */
  protected readonly lighting: Lighting = new Lighting(this);
  readonly #textLayer = new TextLayer(() => {
    const size = this.box.pixelSize;
    if (!size) return undefined;
    const { grid } = this;
    const { typeface } = this.look;
    if (!this.inView) grid.markSeen();
    return { grid, typeface, layout: this.layoutIn(size) };
  });
  #settings: CellSettings | undefined;
  #drawnSize: Size = { width: 0, height: 0 };
  #asciifier: Asciifier | undefined;
  #hooksRunning = 0;
  #lastPresent = Promise.resolve();
  #nextPresent: Promise<void> | undefined;

  /** Which renderer drew the last frame. Undefined before the first. */
  get activeRenderer(): CellRenderer | undefined {
    return this.#settings?.renderer;
  }

  /** Draws now, with what was written straight into the grid's arrays, and resolves when it is drawn. */
  present(): Promise<void> {
    this.pictureChanged();
    // The frame that waits for a hook will show these writes, and waiting for it in turn would never end.
    if (this.#hooksRunning > 0) return Promise.resolve();
    // Calls that come before a frame has begun share it.
    return (this.#nextPresent ??= (async () => {
      await this.#lastPresent.catch(() => {});
      this.#nextPresent = undefined;
      await (this.#lastPresent = this.#drawNow());
    })());
  }

  override onFrame(hook: FrameHook): () => void {
    return super.onFrame(async (time, moment) => {
      this.#hooksRunning++;
      try {
        await untilAborted(hook(time, moment), moment.signal);
      } finally {
        this.#hooksRunning--;
      }
    });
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
    const light = this.lighting.compute(grid, pools);
    this.#settings = { grid, typeface, theme, fit, renderer, light, isPicture: media !== undefined };
    grid.markSeen();
    return { source: this.#cells };
  }

  protected override async presentPicture(wanted: Moment): Promise<Presented | undefined> {
    if (wanted.width !== this.#drawnSize.width || wanted.height !== this.#drawnSize.height) this.arrange();
    this.#drawnSize = wanted;
    const renderer = this.renderer === 'auto' ? await fasterRenderer() : this.renderer;
    const presented = await (renderer === 'webgl' ? super.presentPicture(wanted) : this.#presentSoftware(wanted));
    if (presented) this.#reveal('painted' in presented ? this.#software.canvas : this.screen.canvas);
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
    this.lighting.invalidate();
    this.gridChanged();
  }

  /** @internal */
  protected gridChanged(): void {
    // Out of view no frame is drawn, but a screen reader still comes by.
    if (this.isConnected && !this.inView) this.#textLayer.follow();
    super.pictureChanged();
  }

  /** @internal */
  protected override releaseGpu(): void {
    super.releaseGpu();
    this.#software.release();
  }

  /** @internal A picture's text is there at `load`, even where nobody sees it. */
  protected override async showContent(): Promise<void> {
    if (this.problems.has('content')) this.#reveal(this.screen.canvas);
    await super.showContent();
    // A failure is told by the next frame that is drawn.
    if (this.src && this.loaded && !this.inView) await this.#readPicture().catch(() => {});
  }

  #reveal(shown: HTMLCanvasElement): void {
    for (const each of [this.#software.canvas, this.screen.canvas]) each.toggleAttribute('hidden', each !== shown);
    this.#textLayer.follow();
  }

  async #drawNow(): Promise<void> {
    if (this.look.needsReading() || !this.isArranged || !this.loaded || !this.hasUpdated || this.media) {
      await this.ready();
      this.arrange();
      this.screen.measureNow();
    }
    const { answers } = this.#software;
    await this.screen.drawNow();
    const takesRoom = this.screen.pixelSize.width * this.screen.pixelSize.height > 0;
    if (!takesRoom) await this.#readPicture();
    // A loop of present() must let the page take input and paint, as it does while it waits for the worker.
    if (this.#software.answers === answers) await nextTask();
  }

  /** Fills the grid from the picture, if there is one, without drawing it. */
  async #readPicture(): Promise<void> {
    if (!this.media || this.held) return;
    this.#textLayer.follow();
    const { signal } = new AbortController();
    await takeTurn(this, signal, () =>
      this.prepare({ width: 1, height: 1, time: this.now, index: 0, exact: false, signal }),
    );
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
      await clock.prepare(this, moment);
      // Passes need the shared context, and take the rasteriser's pixels there.
      if (!this.pixels(moment)) {
        const presented = await presentFrame({ draw: (frame) => this.draw(frame) }, moment, {
          screen: this.screen.context,
        });
        for (const [stage, milliseconds] of Object.entries(clock.times)) presented?.clock.add(stage, milliseconds);
        return presented;
      }
      const { frame, atlas } = this.#cells.prepared!;
      await this.#software.show(frame, atlas, clock);
      return { width: moment.width, height: moment.height, clock, wantsRedraw: false, painted: true };
    });
  }
}

async function loadAsciifier(): Promise<Asciifier> {
  const { Asciifier } = await loadCode(import('../asciify/asciifier.js'), 'the code that turns pictures into glyphs');
  return new Asciifier();
}
