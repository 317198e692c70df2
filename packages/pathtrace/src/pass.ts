import { timeStage, type Pass } from '../../core/src/index.js';
import type { SceneView } from '../../scene/src/index.js';
import type { Pace } from './pace.js';
import { PARAMS } from './params.js';
import { Tracer } from './tracer.js';

interface Memory {
  pace?: Pace;
  /** The rest of the frame that is being drawn. */
  steps?: Generator<void>;
}

/** Lights a scene by following paths of light, in place of `cel`. */
export const pathtrace: Pass<typeof PARAMS, Tracer, Memory, SceneView> = {
  name: 'pathtrace',
  stage: 'light',
  params: PARAMS,
  fills: true,
  hdr: true,

  remember: () => ({}),

  async prepare(moment, { memory }) {
    if (!moment.exact) await timeStage(moment, 'tracing', () => memory.pace?.caughtUp(moment.signal));
  },

  setup: (gpu) => new Tracer(gpu),

  render({ frame, view, params, state: tracer, memory, round }) {
    memory.pace = tracer.pace;
    if (round === 0) memory.steps = tracer.draw(frame, view, params);
    return memory.steps!.next().done ? undefined : 'again';
  },

  dispose: (tracer) => tracer.dispose(),
};
