import { RenderwrightError, urlOfScript } from '../../../core/src/index.js';
import { onEnd } from '../writers/writer.js';
import script from './tap.worker.js?source';

/** Interleaved stereo, and the context's time at its start. */
export interface TappedBlock {
  readonly data: Float32Array;
  readonly time: number;
}

const loaded = /* @__PURE__ */ new WeakSet<BaseAudioContext>();

/** Hands over what a node plays until `ended`, and leaves its graph sounding as it did. */
export async function tap(node: AudioNode, hear: (block: TappedBlock) => void, ended: AbortSignal): Promise<void> {
  const { context } = node;
  if (!loaded.has(context)) {
    try {
      await context.audioWorklet.addModule(urlOfScript(script));
    } catch (cause) {
      const remedy = "Allow blob: in the script-src of the page's content security policy, or see setWorkerFolder().";
      throw new RenderwrightError('audio-failed', `Live sound could not load its AudioWorklet. ${remedy}`, { cause });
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
