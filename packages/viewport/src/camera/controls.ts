/** What the visitor can ask of the camera. */
export interface Moves {
  /** In degrees. */
  turn(theta: number, phi: number): void;
  /** Multiplies the distance. */
  zoom(factor: number): void;
  /** In shares of the picture's height. */
  pan(right: number, up: number): void;
  reset(): void;
}

type Host = HTMLElement & { readonly disableZoom: boolean; readonly disablePan: boolean };

const DEGREES_PER_HEIGHT = 360;
const KEY_STEP = { degrees: 15, pan: 0.05, zoom: 1.15 };
const ZOOM_PER_WHEEL_PIXEL = 0.0012;
/** A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps. */
const PINCH_GAIN = 8;
const PIXELS_PER_WHEEL_UNIT = [1, 18, 400];
const MAX_WHEEL_PIXELS = 240;

const ARROWS: Record<string, [right: number, up: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const ZOOM_KEYS: Record<string, number | undefined> = { PageUp: -1, '+': -1, '=': -1, PageDown: 1, '-': 1 };

/** Turns the mouse, fingers and keys on an element into moves. It leaves alone what happens on the element's children. */
export class Controls {
  readonly #host: Host;
  readonly #moves: () => Moves | undefined;
  readonly #pointers = new Map<number, { x: number; y: number }>();

  /** `moves` gives nothing while the controls are off. */
  constructor(host: Host, moves: () => Moves | undefined) {
    this.#host = host;
    this.#moves = moves;
    this.#listen('pointerdown', (event) => this.#press(event));
    this.#listen('pointermove', (event, to) => this.#drag(event, to));
    this.#listen('wheel', (event, to) => this.#wheel(event, to));
    this.#listen('keydown', (event, to) => this.#key(event, to));
    this.#listen('contextmenu', (event) => host.disablePan || event.preventDefault());
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
      host.addEventListener(type, ({ pointerId }) => this.#pointers.delete(pointerId));
    }
  }

  get dragging(): boolean {
    return this.#pointers.size > 0;
  }

  #listen<Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type], moves: Moves) => unknown,
  ): void {
    const listener = (event: HTMLElementEventMap[Type]) => {
      const moves = event.target === this.#host && this.#moves();
      if (moves) handle(event, moves);
    };
    this.#host.addEventListener(type, listener, { passive: false });
  }

  #press({ pointerId, clientX: x, clientY: y, isTrusted }: PointerEvent): void {
    if (isTrusted) this.#host.setPointerCapture(pointerId);
    this.#pointers.set(pointerId, { x, y });
    this.#host.focus({ preventScroll: true });
  }

  #drag(event: PointerEvent, moves: Moves): void {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    const other = [...this.#pointers.values()].find((each) => each !== from);
    this.#pointers.set(event.pointerId, to);
    const { disablePan, disableZoom } = this.#host;
    const { height } = this.#host.getBoundingClientRect();
    const [right, down] = [(to.x - from.x) / height, (to.y - from.y) / height];

    if (other) {
      const [before, after] = [from, to].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1);
      if (!disableZoom) moves.zoom(before / after);
      if (!disablePan) moves.pan(-right / 2, down / 2);
    } else if (event.buttons > 1 || event.shiftKey || event.ctrlKey || event.metaKey) {
      if (!disablePan) moves.pan(-right, down);
    } else moves.turn(-right * DEGREES_PER_HEIGHT, -down * DEGREES_PER_HEIGHT);
  }

  /** The wheel scrolls the page until the visitor has clicked or tabbed into the picture. */
  #wheel(event: WheelEvent, moves: Moves): void {
    if (this.#host.disableZoom || !(event.ctrlKey || this.#host.shadowRoot?.activeElement)) return;
    event.preventDefault();
    const pixels = event.deltaY * PIXELS_PER_WHEEL_UNIT[event.deltaMode] * (event.ctrlKey ? PINCH_GAIN : 1);
    moves.zoom(Math.exp(Math.sign(pixels) * Math.min(Math.abs(pixels), MAX_WHEEL_PIXELS) * ZOOM_PER_WHEEL_PIXEL));
  }

  #key(event: KeyboardEvent, moves: Moves): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, zoom] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (arrow && !event.shiftKey) moves.turn(arrow[0] * KEY_STEP.degrees, -arrow[1] * KEY_STEP.degrees);
    else if (arrow && !this.#host.disablePan) moves.pan(arrow[0] * KEY_STEP.pan, arrow[1] * KEY_STEP.pan);
    else if (zoom && !this.#host.disableZoom) moves.zoom(KEY_STEP.zoom ** zoom);
    else if (event.key === 'Home') moves.reset();
    else return;
    event.preventDefault();
  }
}
