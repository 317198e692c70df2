import { untilAborted, type Pass } from '../../core/src/index.js';
import type { SceneView } from '../../scene/src/index.js';
import { Plan } from './plan/plan.js';
import { Renderer } from './renderer.js';

const catchUp = (plan: Plan, { scene, look }: SceneView) => plan.update(scene.contents, look.detailError > 0);

/** Lights a scene in flat bands. It is the default pass of the `light` stage, and takes its settings from the view. */
export const cel: Pass<Record<never, never>, Renderer, Plan, SceneView> = {
  name: 'cel',
  stage: 'light',

  remember: () => new Plan(),

  async prepare({ exact, signal }, { view, memory: plan }) {
    catchUp(plan, view);
    if (exact && view.look.detailError > 0) await untilAborted(Promise.all(plan.pendingLevels()), signal);
  },

  setup: (gpu) => new Renderer(gpu),

  render({ frame, view, state: renderer, memory: plan, pixelScale }) {
    catchUp(plan, view);
    renderer.render(frame, view, plan, pixelScale);
  },

  dispose: (renderer) => renderer.dispose(),
};
