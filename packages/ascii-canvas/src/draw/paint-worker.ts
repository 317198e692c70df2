import type { WorkerOrder } from './ascii-canvas.worker.js';
import script from './ascii-canvas.worker.js?source';

const START_LIMIT_MS = 10_000;

/** The thread that paints for all the elements of a page. It ends when the last of them leaves. */
export class PaintWorker {
  static #shared: PaintWorker | undefined;

  /** Whether it runs. A content security policy may refuse it. */
  readonly started: Promise<boolean>;
  #worker: Worker | undefined;
  readonly #users = new Set<number>();
  readonly #waiting = new Map<number, (done: boolean) => void>();
  #lastId = 0;

  private constructor(url: string | URL | undefined) {
    const address = url ?? URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    const timer = setTimeout(() => this.#end(), START_LIMIT_MS);
    this.started = this.#answerTo(0).finally(() => {
      clearTimeout(timer);
      if (!url) URL.revokeObjectURL(String(address));
    });
    try {
      this.#worker = new Worker(address, { name: 'Renderwright glyphs' });
      this.#worker.onmessage = ({ data: id }: MessageEvent<number>) => this.#waiting.get(id)?.(true);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        this.#end();
      };
    } catch {
      this.#end();
    }
  }

  /** Takes a place in the page's worker, which `url` starts if there is none yet. */
  static join(url: string | URL | undefined): { worker: PaintWorker; id: number } {
    const worker = (PaintWorker.#shared ??= new PaintWorker(url));
    const id = ++worker.#lastId;
    worker.#users.add(id);
    return { worker, id };
  }

  /** Resolves once the job is painted, or with false if the worker has failed. One job at a time for each id. */
  send(order: WorkerOrder, transfer: Transferable[]): Promise<boolean> {
    if (!this.#worker) return Promise.resolve(false);
    this.#worker.postMessage(order, transfer);
    return this.#answerTo(order.id);
  }

  leave(id: number): void {
    this.#worker?.postMessage({ id } satisfies WorkerOrder);
    this.#users.delete(id);
    if (this.#users.size > 0) return;
    this.#end();
    PaintWorker.#shared = undefined;
  }

  #answerTo(id: number): Promise<boolean> {
    return new Promise<boolean>((resolve) => this.#waiting.set(id, resolve)).finally(() => this.#waiting.delete(id));
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const resolve of this.#waiting.values()) resolve(false);
  }
}
