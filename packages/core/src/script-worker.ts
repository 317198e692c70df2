import { startWorker, type WorkerScript } from './workers.js';

/**
 * A worker that answers each question on the port that comes with it:
 * `onmessage = ({ data, ports: [port] }) => port.postMessage(answer)`.
 */
export class ScriptWorker<Question, Answer> {
  readonly #waiting = new Set<(answer?: Answer) => void>();
  #worker: Worker | undefined;

  constructor(script: WorkerScript, name: string) {
    this.#worker = startWorker(script, name, () => this.end());
  }

  /** Gives undefined if the worker has ended, failed, or been refused by the page's policy. */
  ask(question: Question): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      if (!this.#worker) return resolve(undefined);
      const { port1, port2 } = new MessageChannel();
      const settle = (answer?: Answer) => {
        this.#waiting.delete(settle);
        port1.close();
        resolve(answer);
      };
      port1.onmessage = ({ data }: MessageEvent<Answer>) => settle(data);
      this.#worker.postMessage(question, [port2]);
      this.#waiting.add(settle);
    });
  }

  end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const settle of this.#waiting) settle();
  }
}

/** Asks a `ScriptWorker` that starts with a question, and ends once it has had no work for `idleMs`. */
export function workerOnDemand<Question, Answer>(script: WorkerScript, name: string, idleMs = 0) {
  let worker: ScriptWorker<Question, Answer> | undefined;
  let idle: ReturnType<typeof setTimeout> | undefined;
  let waiting = 0;

  function end() {
    worker?.end();
    worker = undefined;
  }

  return async (question: Question): Promise<Answer | undefined> => {
    clearTimeout(idle);
    worker ??= new ScriptWorker(script, name);
    waiting++;
    try {
      return await worker.ask(question);
    } finally {
      if (--waiting === 0) idle = setTimeout(end, idleMs);
    }
  };
}
