import { sharedGpu, timeStage, untilAborted, type Moment, type Pass, type ShaderSource } from '../../core/src/index.js';
import type { SceneView } from '../../scene/src/index.js';
import { GROUND_SHADER, SKY_SHADER } from './backdrop.js';
import { linkAhead } from './gpu/programs.js';
import { strokeShader } from './outline/strokes.js';
import { connectAhead } from './outline/topology.js';
import { isSolidCrowd } from './plan/groups.js';
import { Plan } from './plan/plan.js';
import { cameraSight } from './plan/sightings.js';
import { Renderer } from './renderer.js';
import type { Sifter } from './sieve/sifter.js';
import { Styles } from './styles/styles.js';

/** With this many copies, making a geometry's levels is quicker than drawing without them, so the screen waits too. */
const COPIES_WORTH_WAITING = 200;
/** A scene that changes all the time must still be drawn. */
const MOST_ROUNDS = 3;

/** What the pass keeps that needs no GL. */
interface Memory {
  readonly plan: Plan;
  readonly styles: Styles;
  sifter?: Sifter;
}

function catchUp({ plan, styles }: Memory, view: SceneView): void {
  plan.update(view.scene.contents, view.look.detailError > 0);
  styles.update(view);
}

function shadersFor({ plan, styles }: Memory, { look, sky, fog, ground }: SceneView): Set<ShaderSource> {
  const shaders = new Set<ShaderSource>();
  for (const group of plan.groups) {
    shaders.add(styles.of(group, group.stores[0], false).shader);
    if (look.shadows || ground) shaders.add(styles.of(group, group.stores[0], true).shader);
  }
  if (sky) shaders.add(SKY_SHADER);
  if (ground) shaders.add(GROUND_SHADER);
  if (look.outline > 0) shaders.add(strokeShader(!!fog));
  return shaders;
}

/** Does in short tasks what would make the draw a long one, and waits for the levels of detail. */
async function workAhead(memory: Memory, view: SceneView, { exact, signal }: Moment): Promise<void> {
  catchUp(memory, view);
  const pending = view.look.detailError > 0 ? memory.plan.pending(exact ? 1 : COPIES_WORTH_WAITING) : [];
  if (!exact) await linkAhead(shadersFor(memory, view), signal);
  await untilAborted(Promise.all(pending), signal);
  if (exact || view.look.outline === 0) return;
  catchUp(memory, view);
  await connectAhead(memory.plan.groups, signal);
}

/** Only a software renderer gains. Gaps narrower than a pixel may close, so full detail is never sifted. */
async function siftCrowds(memory: Memory, view: SceneView, moment: Moment, pixelScale: number): Promise<void> {
  const { plan } = memory;
  if (view.look.detailError === 0 || !plan.groups.some(isSolidCrowd)) return;
  const gpu = await sharedGpu(moment.signal);
  if (!gpu.software) return;
  // Without it the picture is still right, only slower.
  memory.sifter ??= await import('./sieve/sifter.js').then(
    ({ Sifter }) => new Sifter(),
    () => undefined,
  );
  catchUp(memory, view);
  const sight = cameraSight(view, plan.shown, moment.height, pixelScale);
  if (sight.eye.orthographic) return;
  await timeStage(moment, 'sift', () => untilAborted(memory.sifter?.prepare(gpu, plan.groups, sight), moment.signal));
}

/** Lights a scene in flat bands. It is the default pass of the `light` stage, and takes its settings from the view. */
export const cel: Pass<Record<never, never>, Renderer, Memory, SceneView> = {
  name: 'cel',
  stage: 'light',
  fills: true,

  remember: () => ({ plan: new Plan(), styles: new Styles() }),

  async prepare(moment, { view, memory, pixelScale }) {
    // The page may add to the scene during a wait.
    for (let round = 0, contents; round < MOST_ROUNDS && contents !== view.scene.contents; round++) {
      contents = view.scene.contents;
      await workAhead(memory, view, moment);
    }
    await siftCrowds(memory, view, moment, pixelScale);
  },

  setup: (gpu) => new Renderer(gpu),

  render({ frame, view, state: renderer, memory, pixelScale }) {
    catchUp(memory, view);
    renderer.render(frame, { ...memory, view, pixelScale });
  },

  dispose: (renderer) => renderer.dispose(),
};
