import type { Pass } from '../../core/src/index.js';
import type { SceneView } from '../../scene/src/index.js';
import { Plan } from './plan/plan.js';
import { keepUp, prepare, type Memory } from './prepare.js';
import { Renderer } from './renderer.js';
import { Styles } from './styles/styles.js';

/** Lights a scene in flat bands. It is the default pass of the `light` stage, and takes its settings from the view. */
export const cel: Pass<Record<never, never>, Renderer, Memory, SceneView> = {
  name: 'cel',
  stage: 'light',
  fills: true,

  remember: () => ({ plan: new Plan(), styles: new Styles() }),
  prepare: (moment, settings, stateOn) => prepare(moment, { ...settings, stateOn }),
  setup: (gpu) => new Renderer(gpu),

  render({ frame, view, state: renderer, memory, pixelScale }) {
    keepUp(memory, view);
    renderer.render(frame, { ...memory, view, pixelScale });
  },

  dispose: (renderer) => renderer.dispose(),
};
