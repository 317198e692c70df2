// An audio worklet: it runs on the audio thread, so that a busy page loses no sound.
import type { TappedBlock } from './tap.js';

declare const currentTime: number;
declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

/** The render quanta in one block. */
const QUANTA = 16;

class Tap extends AudioWorkletProcessor {
  #block: TappedBlock | undefined;
  #filled = 0;
  #stopped = false;

  constructor() {
    super();
    this.port.onmessage = () => (this.#stopped = true);
  }

  process([[left, right]]: (Float32Array | undefined)[][], [[output]]: Float32Array[][]): boolean {
    const { data } = (this.#block ??= { data: new Float32Array(output.length * 2 * QUANTA), time: currentTime });
    for (let at = 0; at < output.length; at++) {
      data[this.#filled++] = left?.[at] ?? 0;
      data[this.#filled++] = right?.[at] ?? 0;
    }
    if (this.#filled === data.length) {
      this.port.postMessage(this.#block, [data.buffer]);
      this.#block = undefined;
      this.#filled = 0;
    }
    return !this.#stopped;
  }
}

registerProcessor('renderwright-tap', Tap);
