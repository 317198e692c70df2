import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';

interface Message {
  id?: number;
  method?: string;
  params?: object;
  result?: object;
  error?: { message: string };
}

/** The DevTools protocol over a pair of pipes: JSON messages that each end in a zero byte. It emits their events. */
export class Connection extends EventEmitter {
  readonly #outgoing: Writable;
  #lastId = 0;

  constructor(outgoing: Writable, incoming: Readable) {
    super();
    this.#outgoing = outgoing;
    // A pipe breaks only when the browser has gone, which its process tells better.
    for (const pipe of [outgoing, incoming]) pipe.on('error', () => {});
    let unfinished = '';
    incoming.setEncoding('utf8').on('data', (text: string) => {
      const messages = (unfinished + text).split('\0');
      unfinished = messages.pop()!;
      for (const json of messages) {
        const message = JSON.parse(json) as Message;
        if (message.method) this.emit(message.method, message.params);
        else this.emit(`answer ${message.id}`, message);
      }
    });
  }

  /** It never settles if the browser goes first. */
  send<Result>(method: string, params: object = {}, sessionId?: string): Promise<Result> {
    const id = ++this.#lastId;
    this.#outgoing.write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise((resolve, reject) => {
      this.once(`answer ${id}`, ({ result, error }: Message) =>
        error ? reject(new Error(error.message)) : resolve(result as Result),
      );
    });
  }
}
