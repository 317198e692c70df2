import { sharedGpu, timeStage, untilAborted, type Gpu, type Moment, type ShaderSource } from '../../core/src/index.js';
import type { SceneView } from '../../scene/src/index.js';
import { GROUND_SHADER, SKY_SHADER } from './backdrop.js';
import { linkAhead } from './gpu/programs.js';
import { inSlices } from './in-slices.js';
import { strokeShader } from './outline/strokes.js';
import { connectAhead } from './outline/topology.js';
import { isSolidCrowd } from './plan/groups.js';
import type { Plan } from './plan/plan.js';
import { cameraSight } from './plan/sightings.js';
import type { Renderer } from './renderer.js';
import type { Sifter } from './sieve/sifter.js';
import type { Styles } from './styles/styles.js';

/** With this many copies, making a geometry's levels is quicker than drawing without them, so the screen waits too. */
const COPIES_WORTH_WAITING = 100;
/** A scene that changes all the time must still be drawn. */
const MOST_ROUNDS = 3;

/** What the pass keeps that needs no GL. */
export interface Memory {
  readonly plan: Plan;
  readonly styles: Styles;
  /** Null if its code did not load. The picture is then still right, only slower. */
  sifter?: Sifter | null;
}

interface Job {
  readonly view: SceneView;
  readonly pixelScale: number;
  readonly memory: Memory;
  readonly stateOn: (gpu: Gpu) => Renderer;
}

function catchUp({ plan, styles }: Memory, view: SceneView): void {
  plan.update(view.scene.contents, view.look.detailError > 0);
  styles.update(view);
}

/** Follows the scene, but leaves levels that have just been made to the next frame, which can prepare them. */
export function keepUp(memory: Memory, view: SceneView): void {
  if (memory.plan.contents !== view.scene.contents) catchUp(memory, view);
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

async function uploadJoined({ signal }: Moment, { memory: { plan }, stateOn }: Job): Promise<void> {
  const gpu = await sharedGpu(signal);
  await inSlices(() => gpu.gl.isContextLost() || !stateOn(gpu).painter.uploadAhead(plan.groups), signal);
}

/** Does in short tasks what would make the draw a long one, and waits for the levels of detail. */
async function workAhead(moment: Moment, job: Job): Promise<void> {
  const { exact, signal } = moment;
  const { memory, view } = job;
  catchUp(memory, view);
  const pending = view.look.detailError > 0 ? memory.plan.pending(exact ? 1 : COPIES_WORTH_WAITING) : [];
  if (!exact) await linkAhead(shadersFor(memory, view), signal);
  await untilAborted(Promise.all(pending), signal);
  catchUp(memory, view);
  if (exact) return;
  await uploadJoined(moment, job);
  if (view.look.outline > 0) await connectAhead(memory.plan.groups, signal);
}

const loadSifter = async () => new (await import('./sieve/sifter.js')).Sifter();

/** Only a software renderer gains. Gaps narrower than a pixel may close, so full detail is never sifted. */
async function siftCrowds(moment: Moment, { memory, view, pixelScale }: Job): Promise<void> {
  const { plan } = memory;
  if (view.look.detailError === 0 || !plan.groups.some(isSolidCrowd)) return;
  const gpu = await sharedGpu(moment.signal);
  if (!gpu.software) return;
  if (memory.sifter === undefined) memory.sifter = await loadSifter().catch(() => null);
  keepUp(memory, view);
  const sight = cameraSight(view, plan.shown, moment.height, pixelScale);
  if (sight.eye.orthographic) return;
  await timeStage(moment, 'sift', () => untilAborted(memory.sifter?.prepare(gpu, plan.groups, sight), moment.signal));
}

export async function prepare(moment: Moment, job: Job): Promise<void> {
  const { scene } = job.view;
  // The page may add to the scene during a wait.
  for (let round = 0, contents; round < MOST_ROUNDS && contents !== scene.contents; round++) {
    contents = scene.contents;
    await workAhead(moment, job);
  }
  await siftCrowds(moment, job);
}
