// Each of these records a sketch, from the first call to the finished file, as its own documentation shows.
import { Recorder } from 'canvas-record';
import { BufferTarget, CanvasSource, Mp4OutputFormat, Output } from 'mediabunny';
import { canvasSource, check, record } from 'renderwright/video';

export const FPS = 30;

export async function withRenderwright({ context, draw }, frames, options) {
  return (await record({ source: canvasSource(context.canvas, draw), fps: FPS, duration: frames / FPS, ...options }))
    .blob;
}

export async function withMediabunny({ context, draw }, frames, { format, target, addSound, ...encoding }) {
  const output = new Output({ format: format ?? new Mp4OutputFormat(), target: target ?? new BufferTarget() });
  const source = new CanvasSource(context.canvas, { codec: 'avc', ...encoding });
  output.addVideoTrack(source, { frameRate: FPS });
  const feedSound = await addSound?.(output);
  await output.start();
  const feeding = feedSound?.();
  for (let index = 0; index < frames; index++) {
    draw(index / FPS);
    await source.add(index / FPS, 1 / FPS);
  }
  await feeding;
  await output.finalize();
  return output.target.buffer && new Blob([output.target.buffer], { type: output.format.mimeType });
}

export async function withCanvasRecord({ context, draw }, frames, options) {
  const recorder = new Recorder(context, { duration: Infinity, frameRate: FPS, download: false, ...options });
  await recorder.start({ initOnly: true });
  for (let index = 0; index < frames; index++) {
    draw(index / FPS);
    await recorder.step();
  }
  return new Blob([await recorder.stop()], { type: recorder.encoder.mimeType });
}

/** The codec string that we choose, so that the peers can be given the same. */
export const codecOf = async ({ context }, options) => (await check({ source: context.canvas, ...options })).codec;

/** A contestant that warms up on a few frames, and is then timed on `frames`. */
export const entrant = (makeSketch, frames, run) => async () => {
  const sketch = makeSketch();
  let file;
  await run(sketch, 6);
  return {
    async measure() {
      const start = performance.now();
      file = await run(sketch, frames);
      return (performance.now() - start) / frames;
    },
    picture: () => (file?.type ? file : undefined),
    dispose: () => sketch.dispose?.(),
  };
};
