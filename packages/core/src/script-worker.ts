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
