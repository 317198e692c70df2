import { untilAborted, type Pass } from '../../core/src/index.js';
import type { SceneView } from '../../scene/src/index.js';
import { Plan } from './plan/plan.js';
import { Renderer } from './renderer.js';

/** With this many copies, making a geometry's levels is quicker than drawing without them, so the screen waits too. */
const COPIES_WORTH_WAITING = 200;

const catchUp = (plan: Plan, { scene, look }: SceneView) => plan.update(scene.contents, look.detailError > 0);

/** Lights a scene in flat bands. It is the default pass of the `light` stage, and takes its settings from the view. */
export const cel: Pass<Record<never, never>, Renderer, Plan, SceneView> = {
  name: 'cel',
  stage: 'light',

  remember: () => new Plan(),

  async prepare({ exact, signal }, { view, memory: plan }) {
    catchUp(plan, view);
    if (view.look.detailError === 0) return;
    await untilAborted(Promise.all(plan.levels.pending(exact ? 1 : COPIES_WORTH_WAITING)), signal);
  },

  setup: (gpu) => new Renderer(gpu),

  render({ frame, view, state: renderer, memory: plan, pixelScale }) {
    catchUp(plan, view);
    renderer.render(frame, view, plan, pixelScale);
  },

  dispose: (renderer) => renderer.dispose(),
};
