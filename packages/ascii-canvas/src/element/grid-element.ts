import type { CSSResultGroup } from 'lit';
import { parseFile, type FileInput, type Size } from '../../../core/src/index.js';
import { PictureElement, setting, type OpenedFile } from '../../../element/src/index.js';
import { layOut, type Layout } from '../draw/layout.js';
import { openTextArt } from '../files/load.js';
import { playTerminal } from '../files/terminal.js';
import { TileSheet } from '../glyphs/tile-sheet.js';
import type { GlyphGridData, GridSize } from '../grid/cells.js';
import { GlyphGrid } from '../grid/glyph-grid.js';
import { parseSide } from '../grid/limits.js';
import { Box } from './box.js';
import { CssLook } from './css-look.js';
import { ownText } from './own-text.js';
import { DEFAULT_GRID, fittedSize, followsBox, naturalSize } from './sizing.js';
import { asciiStyles } from './styles.js';

/** Where the grid came from. Only the element's own, blank or filled from a picture, follows its size. */
type Origin = 'own' | 'picture' | 'given' | 'file' | 'text';

/**
 * The part of `<rw-ascii-canvas>` that knows which grid it shows, in which font, and with how many cells.
 *
 * @fires resize - The grid has another number of columns or rows.
 */
export abstract class GridElement extends PictureElement {
  static override styles: CSSResultGroup = [PictureElement.styles, asciiStyles];
  static override properties = Object.fromEntries(
    ['grid', 'cols', 'rows'].map((key) => [key, { attribute: false, noAccessor: true }]),
  );

  /** A picture of the 256 glyphs of code page 437, sixteen to a row, to use in place of the font. */
  @setting(parseFile) tileset?: FileInput;
  /** @internal */
  @setting(parseSide, undefined, 'cols') givenCols?: number;
  /** @internal */
  @setting(parseSide, undefined, 'rows') givenRows?: number;

  /** @internal */
  protected readonly look: CssLook = new CssLook(this, () => this.arrange());
  /** @internal */
  protected readonly box = new Box(this);
  readonly #texts = new MutationObserver(() => this.#readOwnText());
  #grid = new GlyphGrid(DEFAULT_GRID.cols, DEFAULT_GRID.rows);
  #origin: Origin = 'own';
  #stopWatchingGrid: (() => void) | undefined;
  #wasFitted = false;
  /** The size of the grid when it was last arranged. */
  #arranged: GridSize & { grid?: GlyphGrid } = { cols: 0, rows: 0 };
  #isStale = true;
  #text = '';
  #sheetLoading: Promise<void> | undefined;

  /** @internal The cells or their look have changed, and the light has not. */
  protected abstract gridChanged(): void;

  /** The cells. Set it to show another grid, such as one that a worker sent. */
  get grid(): GlyphGrid {
    if (!this.isArranged) this.arrange();
    return this.#grid;
  }

  set grid(grid: GlyphGridData | null | undefined) {
    this.problems.attempt('grid', () =>
      this.#show(grid ? GlyphGrid.from(grid, `<${this.localName}> grid`) : undefined, 'given'),
    );
  }

  /** The number of columns. Unless it is set, it follows the content, or else the element's width. */
  get cols(): number {
    return this.grid.cols;
  }

  set cols(cols: number | undefined) {
    this.givenCols = cols;
  }

  /** The number of rows. Unless it is set, it follows the content, or else the element's height. */
  get rows(): number {
    return this.grid.rows;
  }

  set rows(rows: number | undefined) {
    this.givenRows = rows;
  }

  /** Its size in CSS pixels. */
  override get size(): Size {
    if (!this.isArranged) this.arrange();
    const { natural } = this.box;
    const inCss = { width: natural.width / devicePixelRatio, height: natural.height / devicePixelRatio };
    const { width, height } = this.screen.shownSize(inCss);
    return { width: Math.round(width), height: Math.round(height) };
  }

  /** @internal */
  protected get isArranged(): boolean {
    return !this.#isStale && this.#grid.cols === this.#arranged.cols && this.#grid.rows === this.#arranged.rows;
  }

  override async ready(): Promise<void> {
    await super.ready();
    for (let awaited; awaited !== this.#sheetLoading;) await (awaited = this.#sheetLoading);
    if (this.media && this.#origin !== 'picture') this.#show(undefined, 'picture');
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#texts.observe(this, { childList: true, characterData: true, subtree: true });
    this.#readOwnText();
    this.#isStale = true;
    this.#watch();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#texts.disconnect();
    this.#watch();
  }

  /** @internal */
  protected layoutIn(size: Size): Layout {
    return layOut(this.grid, size, {
      typeface: this.look.typeface,
      fit: this.fit,
      isPicture: this.media !== undefined,
    });
  }

  /** @internal Brings the number of cells, and the element's natural size, up to date. */
  protected arrange(): void {
    this.#isStale = false;
    if (this.look.refresh()) this.gridChanged();
    const grid = this.#grid;
    // A program that resizes the element's own grid has taken charge of its size.
    if (this.#origin === 'own' && grid === this.#arranged.grid && !this.isArranged) this.#origin = 'given';
    const isOwn = this.#origin === 'own' || this.#origin === 'picture';
    const { cols, rows } = isOwn ? { cols: this.givenCols, rows: this.givenRows } : grid;
    const wishes = { cols, rows, typeface: this.look.typeface, picture: this.media?.size };
    const natural = naturalSize(wishes, devicePixelRatio);
    this.box.setNatural(natural);

    const room = followsBox(wishes) ? this.box.pixelSize : undefined;
    // Hiding a fitted element must not cut its grid.
    this.#wasFitted = followsBox(wishes) && (this.#wasFitted || room !== undefined);
    const size = room ? fittedSize(wishes, room, devicePixelRatio) : this.#wasFitted ? grid : natural;
    this.problems.attempt('cells', () => grid.resize(cols ?? size.cols, rows ?? size.rows));

    const isResized = !this.isArranged;
    this.#arranged = { grid, cols: grid.cols, rows: grid.rows };
    if (isResized) queueMicrotask(() => this.dispatchEvent(new Event('resize')));
  }

  protected override settingChanged(key: string): void {
    this.#isStale = true;
    if (key === 'tileset') this.#loadSheet();
    if (key === 'givenCols' || key === 'givenRows') {
      if (this.#origin === 'file' || (this.src && this.problems.has('content'))) this.load();
      else if (this.#origin === 'text' || this.problems.has('text')) this.#readOwnText(true);
      else if (this.#origin === 'given') this.problems.attempt('cells', () => this.#resizeContent(this.#grid));
    }
    super.settingChanged(key);
  }

  protected override updated(): void {
    super.updated();
    this.arrange();
  }

  protected async openFile({ blob, input, signal }: OpenedFile): Promise<void> {
    const grid = await openTextArt(blob, input, this.givenCols);
    signal.throwIfAborted();
    this.#show(this.#resizeContent(grid), 'file');
  }

  protected closeFile(): void {
    if (this.#origin !== 'file' && this.#origin !== 'picture') return;
    this.#show(undefined, 'own');
    this.#readOwnText(true);
  }

  #resizeContent(grid: GlyphGrid): GlyphGrid {
    grid.resize(this.givenCols ?? grid.cols, this.givenRows ?? grid.rows);
    return grid;
  }

  /** With no grid, it starts a blank one of its own. */
  #show(grid: GlyphGrid | undefined, origin: Origin): void {
    this.#origin = grid || origin === 'picture' ? origin : 'own';
    this.#grid = grid ?? new GlyphGrid(this.#grid.cols, this.#grid.rows);
    this.#isStale = true;
    this.#watch();
    this.requestUpdate();
    this.pictureChanged();
  }

  /** A grid that outlives the element must not keep it in memory. */
  #watch(): void {
    this.#stopWatchingGrid?.();
    const isShared = this.#origin === 'given' && !this.isConnected;
    this.#stopWatchingGrid = isShared ? undefined : this.#grid.subscribe(() => this.gridChanged());
  }

  #readOwnText(again = false): void {
    const text = ownText(this);
    if (text === this.#text && !again) return;
    this.#text = text;
    if (this.#origin !== 'text' && (this.#origin !== 'own' || !text)) return;
    this.problems.attempt('text', () => {
      const grid = text
        ? playTerminal(text, { name: `The text in <${this.localName}>`, cols: this.givenCols })
        : undefined;
      this.#show(grid && this.#resizeContent(grid), 'text');
    });
  }

  #loadSheet(): void {
    const { tileset } = this;
    const finish = (sheet: TileSheet | undefined, ...errors: unknown[]) => {
      if (tileset !== this.tileset) return;
      this.look.sheet = sheet;
      this.problems.set('sheet', ...errors);
      this.arrange();
    };
    this.#sheetLoading = tileset
      ? TileSheet.load(tileset).then(finish, (error) => finish(undefined, error))
      : undefined;
    if (!tileset) finish(undefined);
  }
}
