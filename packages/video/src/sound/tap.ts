import { asError } from '../../../core/src/index.js';
import { onEnd } from '../writers/writer.js';

/** Interleaved stereo, and the context's time at its start. */
export interface TappedBlock {
  readonly data: Float32Array;
  readonly time: number;
}

/** Runs on the audio thread, so that a busy page loses no sound. */
const PROCESSOR = `
registerProcessor('renderwright-tap', class extends AudioWorkletProcessor {
  filled = 0;
  constructor() {
    super();
    this.port.onmessage = () => (this.stopped = true);
  }
  process([[left, right]], [[output]]) {
    if (this.filled === 0) this.block = { data: new Float32Array(output.length * 32), time: currentTime };
    const { data } = this.block;
    for (let at = 0; at < output.length; at++) {
      data[this.filled++] = left?.[at] ?? 0;
      data[this.filled++] = right?.[at] ?? 0;
    }
    this.filled %= data.length;
    if (this.filled === 0) this.port.postMessage(this.block, [data.buffer]);
    return !this.stopped;
  }
});`;

const loaded = /* @__PURE__ */ new WeakSet<BaseAudioContext>();

/** Hands over what a node plays until `ended`, and leaves its graph sounding as it did. */
export async function tap(node: AudioNode, hear: (block: TappedBlock) => void, ended: AbortSignal): Promise<void> {
  const { context } = node;
  if (!loaded.has(context)) {
    const url = URL.createObjectURL(new Blob([PROCESSOR], { type: 'text/javascript' }));
    try {
      await context.audioWorklet.addModule(url);
    } catch (thrown) {
      throw asError(thrown, 'audio-failed', 'Live sound needs an AudioWorklet from a blob: URL, which was refused');
    } finally {
      URL.revokeObjectURL(url);
    }
    loaded.add(context);
  }
  const worklet = new AudioWorkletNode(context, 'renderwright-tap', { channelCount: 2, channelCountMode: 'explicit' });
  worklet.port.onmessage = ({ data }: MessageEvent<TappedBlock>) => hear(data);
  // Its output is silent. Only a node that leads to the destination is sure to run.
  node.connect(worklet).connect(context.destination);
  onEnd(ended, () => {
    worklet.port.onmessage = null;
    worklet.port.postMessage('stop');
    worklet.disconnect();
    try {
      node.disconnect(worklet);
    } catch {
      // The host has disconnected it already.
    }
  });
}
