import { startWorker } from '../../../core/src/index.js';
import type { WorkerAnswer, WorkerOrder } from './ascii-canvas.worker.js';
import script from './ascii-canvas.worker.js?source';

const START_LIMIT_MS = 10_000;

/** The thread that paints for all the elements of a page. It ends when the last of them leaves. */
export class PaintWorker {
  static #shared: PaintWorker | undefined;

  /** Undefined if it does not run, as when a content security policy refuses it. */
  readonly started: Promise<WorkerAnswer | undefined>;
  #worker: Worker | undefined;
  readonly #users = new Set<number>();
  readonly #waiting = new Map<number, (answer?: WorkerAnswer) => void>();
  #lastId = 0;

  private constructor() {
    const timer = setTimeout(() => this.#end(), START_LIMIT_MS);
    this.started = this.#answerTo(0).finally(() => clearTimeout(timer));
    this.#worker = startWorker(script, 'Renderwright glyphs', () => this.#end());
    if (!this.#worker) this.#end();
    else this.#worker.onmessage = ({ data }: MessageEvent<WorkerAnswer>) => this.#waiting.get(data.id)?.(data);
  }

  /** Takes a place in the page's worker, which starts if there is none yet. */
  static join(): { worker: PaintWorker; id: number } {
    const worker = (PaintWorker.#shared ??= new PaintWorker());
    const id = ++worker.#lastId;
    worker.#users.add(id);
    return { worker, id };
  }

  /** Resolves once the job is painted, or with undefined if the worker has failed. One job at a time for each id. */
  send(order: WorkerOrder, transfer: Transferable[]): Promise<WorkerAnswer | undefined> {
    if (!this.#worker) return Promise.resolve(undefined);
    this.#worker.postMessage(order, transfer);
    return this.#answerTo(order.id);
  }

  leave(id: number): void {
    this.#worker?.postMessage({ id } satisfies WorkerOrder);
    this.#waiting.get(id)?.();
    this.#waiting.delete(id);
    this.#users.delete(id);
    if (this.#users.size > 0) return;
    this.#end();
    PaintWorker.#shared = undefined;
  }

  #answerTo(id: number): Promise<WorkerAnswer | undefined> {
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const resolve of this.#waiting.values()) resolve();
  }
}
