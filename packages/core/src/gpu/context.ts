import { RenderwrightError } from '../errors.js';
import { Listeners, untilAborted } from '../waiting.js';
import { Gpu } from './gpu.js';

/** `starting` lasts until the first frame needs a context; `lost`, until a new one is made. */
export type CoreState = 'starting' | 'ready' | 'lost' | 'unavailable';

type Status =
  | { state: 'starting' }
  | { state: 'ready'; gpu: Gpu }
  | { state: 'lost'; retry: ReturnType<typeof setTimeout> }
  | { state: 'unavailable'; error: RenderwrightError };

const MAX_LOSSES = 5;
const LOSS_WINDOW_MS = 60_000;
/** After a driver reset, the browser needs a moment before it gives out a context again. */
const RETRY_DELAYS_MS = [0, 250, 1000, 3000];

let status: Status = { state: 'starting' };
let lossTimes: number[] = [];
const listeners = /* @__PURE__ */ new Listeners<[CoreState]>();

function become(next: Status): void {
  const previous = status;
  status = next;
  if (previous.state === 'lost') clearTimeout(previous.retry);
  if (previous.state === 'ready') {
    const { gpu } = previous;
    gpu.dispose();
    if (!gpu.gl.isContextLost()) gpu.gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
  if (next.state !== previous.state || next.state === 'unavailable') listeners.notify(next.state);
}

const giveUp = (code: string, message: string) =>
  become({ state: 'unavailable', error: new RenderwrightError(code, message) });

function open(): boolean {
  if (typeof OffscreenCanvas === 'undefined') return false;
  // Sources multisample targets of their own: a multisampled canvas is resolved whole at every read.
  const options: WebGLContextAttributes = { antialias: false };
  // WebKitGTK has WebGL only on a canvas element.
  const gl =
    new OffscreenCanvas(1, 1).getContext('webgl2', options) ??
    globalThis.document?.createElement('canvas').getContext('webgl2', options);
  if (!gl || gl.isContextLost()) return false;
  gl.canvas.addEventListener('webglcontextlost', noticeLoss);
  become({ state: 'ready', gpu: new Gpu(gl) });
  return true;
}

/** Makes a new context, where waiting for the old one to be restored could last for ever. */
function reopen([delay, ...later]: number[]): void {
  const retry = setTimeout(() => {
    if (open()) return;
    if (later.length > 0) reopen(later);
    else giveUp('context-lost', 'The graphics context was lost and the browser gives no new one. Reload the page.');
  }, delay);
  become({ state: 'lost', retry });
}

function noticeLoss(): void {
  if (status.state !== 'ready' || !status.gpu.gl.isContextLost()) return;
  const now = performance.now();
  lossTimes = [...lossTimes.filter((time) => now - time < LOSS_WINDOW_MS), now];
  if (lossTimes.length <= MAX_LOSSES) return reopen(RETRY_DELAYS_MS);
  const remedy = 'Close other pages that use graphics and reload, or call restart().';
  giveUp('context-lost', `The graphics context was lost ${lossTimes.length} times in a minute. ${remedy}`);
}

export const coreState = (): CoreState => status.state;

/** Calls back at each change of state. Returns the function that stops it. */
export const onCoreState = (listener: (state: CoreState) => void): (() => void) => listeners.add(listener);

/** The page's one context, made on first need. Waits while it is lost, and throws if there can be none. */
export async function sharedGpu(signal = new AbortController().signal): Promise<Gpu> {
  for (;;) {
    noticeLoss();
    if (status.state === 'starting' && !open()) {
      const remedy = 'Turn on hardware acceleration, or use a current Chrome, Edge, Firefox or Safari.';
      giveUp('no-webgl2', `This browser gives the page no WebGL2, which this picture needs. ${remedy}`);
    }
    if (status.state === 'ready') return status.gpu;
    if (status.state === 'unavailable') throw status.error;
    await untilAborted(listeners.next(), signal);
  }
}

/** Frees the context and every GL object. Nothing draws until `restart()`. */
export function shutdown(): void {
  giveUp('shut-down', 'Renderwright was shut down. Call restart() to draw again.');
}

/** Starts afresh, after `shutdown()` or a failure. Elements draw their pictures again by themselves. */
export function restart(): void {
  lossTimes = [];
  become({ state: 'starting' });
}
