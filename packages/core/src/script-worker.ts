/**
 * A worker made from a script's text, which answers each question on the port that comes with it:
 * `onmessage = ({ data, ports: [port] }) => port.postMessage(answer)`.
 */
export class ScriptWorker<Question, Answer> {
  readonly #url: string;
  readonly #waiting = new Set<(answer?: Answer) => void>();
  #worker: Worker | undefined;

  constructor(script: string, name: string) {
    this.#url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    try {
      this.#worker = new Worker(this.#url, { name });
      this.#worker.onerror = (event) => {
        event.preventDefault();
        this.end();
      };
    } catch {
      this.end();
    }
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
    URL.revokeObjectURL(this.#url);
    for (const settle of this.#waiting) settle();
  }
}
