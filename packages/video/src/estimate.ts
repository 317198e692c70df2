import { canvasSource, isStateful, sharedGpu, type FrameSource } from '../../core/src/index.js';
import { exactFrames } from './frames/exact.js';
import type { RecordOptions } from './options/options.js';
import { isLiveAudio } from './options/settings.js';
import { makePlan, underPasses, type Plan } from './plan.js';
import { ProgressReporter } from './progress.js';
import { shoot } from './shoot.js';
import { Outlet } from './sinks/outlet.js';
import { takePageTurn } from './turn.js';

/** A trial this long evens out the machine's hiccups. */
const LEAST_TRIAL_MS = 600;
/** Frames come from this many places, since one part of a film may cost more than another. */
const PLACES = 6;
/** The range runs from the likeliest time divided by this to that time multiplied by it. */
const SPREAD = 1.4;

/** How long a recording will take. The time that a sink adds is not in it. */
export interface RecordEstimate {
  /** In seconds. For a live recording, both are its duration. */
  readonly low: number;
  readonly high: number;
  /** How many frames a second this machine records. A live recording at a higher rate skips some. */
  readonly framesPerSecond: number;
  /** The graphics card or software renderer, or `canvas`. */
  readonly renderer: string;
  /** Whether the browser draws without a graphics card. */
  readonly software: boolean;
  /** False if the source has a `canvasSource` callback and no `stateless`: its own drawing time then comes on top. */
  readonly complete: boolean;
}

/** A moving picture in place of a sketch that must not be run. */
function standIn({ size: { width, height } }: Plan): FrameSource {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
  return canvasSource(context.canvas, (time) => {
    for (let band = 0; band < 12; band++) {
      context.fillStyle = `hsl(${band * 30 + time * 40} 60% 50%)`;
      context.fillRect(0, ((band + Math.sin(time + band) - 1) * height) / 11, width, height / 4);
    }
  });
}

/** Records `count` frames from all over the plan to nowhere, and times that. */
async function trial(plan: Plan, count: number, signal: AbortSignal) {
  const run = Math.ceil(count / PLACES);
  const skipped = Number.isFinite(plan.count) ? plan.count - count : 0;
  const sourceIndex = (index: number) =>
    plan.first + index + Math.floor((skipped * (Math.floor(index / run) + 0.5)) / Math.ceil(count / run));
  const short = { ...plan, count };
  const start = performance.now();
  const { renderer } = await shoot({
    plan: short,
    outlet: new Outlet({ write() {} }),
    frames: (camera) => exactFrames(short, camera, signal, sourceIndex),
    progress: new ProgressReporter(undefined),
    signal,
  });
  return { count, renderer, milliseconds: performance.now() - start };
}

async function measure(options: RecordOptions, signal: AbortSignal): Promise<RecordEstimate> {
  const asked = await makePlan(options, signal);
  const { live, stateless, audio } = asked.settings;
  const complete = stateless === true || !isStateful(asked.source);
  const plan = {
    ...asked,
    source: complete ? asked.source : await underPasses(standIn(asked), options),
    settings: {
      ...asked.settings,
      live: false,
      stateless: true,
      audio: audio && isLiveAudio(audio) ? undefined : audio,
    },
  };

  // The first loads code and compiles shaders. The second shows what it costs to start and to finish.
  await trial(plan, 1, signal);
  const one = await trial(plan, 1, signal);
  let many = one;
  while (many.count < plan.count && (many === one || many.milliseconds - one.milliseconds < LEAST_TRIAL_MS)) {
    const growth = many === one ? PLACES : Math.min(8, Math.max(2, (1.5 * LEAST_TRIAL_MS) / many.milliseconds));
    many = await trial(plan, Math.min(plan.count, Math.ceil(many.count * growth)), signal);
  }

  const frameMs =
    many === one ? one.milliseconds : Math.max(0.01, many.milliseconds - one.milliseconds) / (many.count - 1);
  const seconds = live ? plan.count / plan.fps : (many.milliseconds + frameMs * (plan.count - many.count)) / 1000;
  const spread = live ? 1 : SPREAD;
  const software = await sharedGpu(signal).then(
    (gpu) => gpu.software,
    () => true,
  );
  const { renderer } = many;
  return {
    low: seconds / spread,
    high: seconds * spread,
    framesPerSecond: 1000 / frameMs,
    renderer,
    software,
    complete,
  };
}

/** Times real frames for a second or two, and says how long the recording will take. It leaves the sink alone. */
export function estimate(options: RecordOptions): Promise<RecordEstimate> {
  const signal = options?.signal ?? new AbortController().signal;
  return takePageTurn(
    signal,
    () => {},
    () => measure({ ...options }, signal),
  );
}
