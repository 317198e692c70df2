import { RenderwrightError } from '../errors.js';
import type { Frame } from '../frame/frame.js';
import type { FrameSource } from '../frame/source.js';
import type { Uniforms } from '../gpu/program.js';
import { createSampler, type Size, type Target } from '../gpu/targets.js';
import { stageOf, type PassContext, type View } from './definition.js';
import { depthTerms, fuse, readsDepth, uniformsAt, withoutSuffixes } from './fuse.js';
import type { PassInstance } from './instance.js';
import { planSteps, type Step } from './plan.js';

/** A chain that has been prepared for one frame. */
export interface ChainRun {
  readonly source: FrameSource | undefined;
  readonly view: View | undefined;
  instances: PassInstance[];
  /** The size that the source and each pass are drawn at. */
  layOut(): { sourceSize: Size; sizes: ReadonlyMap<PassInstance, Size> };
}

/** Says which pass failed, so that the chain can go on without it. */
export class PassFault extends Error {
  constructor(
    readonly instance: PassInstance,
    cause: unknown,
  ) {
    super(`The "${instance.pass.name}" pass failed.`, { cause });
  }
}

type Inputs = Pick<PassContext, 'input' | 'depth'>;

const MAX_ROUNDS = 100_000;

function blaming<T>(instance: PassInstance, work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    throw new PassFault(instance, thrown);
  }
}

function renderLongPass(frame: Frame, instance: PassInstance, inputs: Inputs): void {
  frame.timed(instance.pass.name, () =>
    blaming(instance, () => {
      if (!instance.pass.fills) frame.clear();
      for (let round = 0; round < MAX_ROUNDS; round++) {
        const context = instance.contextFor(frame, inputs, round);
        frame.bind();
        if (instance.pass.render?.(context) !== 'again') return;
        frame.gl.flush();
      }
      throw new Error(`render() asked to run again ${MAX_ROUNDS} times in one frame`);
    }),
  );
}

/** Compiles each pass of a failed shader alone, to tell its author the line. */
function findFault(frame: Frame, { links }: Step, thrown: unknown): PassFault {
  for (const link of links) {
    try {
      frame.gpu.program(fuse([link]));
    } catch (error) {
      const message = withoutSuffixes((error as Error).message);
      return new PassFault(link.instance, new RenderwrightError('shader-error', message));
    }
  }
  return new PassFault(links[links.length - 1].instance, thrown);
}

function drawShortPasses(frame: Frame, step: Step, inputs: Inputs, view: View | undefined): void {
  const given = {
    time: frame.time,
    resolution: [frame.width, frame.height],
    inputResolution: [inputs.input.width, inputs.input.height],
  };
  const uniforms: Uniforms = {
    ...given,
    rwInput: inputs.input.texture,
    rwDepth: inputs.depth ?? inputs.input.texture,
    rwHasDepth: inputs.depth !== null,
    rwDepthTerms: depthTerms(view?.projection),
  };
  for (const [place, { instance, pass }] of step.links.entries()) {
    blaming(instance, () => {
      const context = instance.contextFor(frame, inputs);
      const own = pass.uniforms && frame.timed(pass.name, () => pass.uniforms?.(context));
      const { pixelScale, textures } = context;
      // A pass that declares `time` or the like for itself gets it too.
      const values = { ...given, pixelScale, ...instance.values };
      Object.assign(uniforms, { pixelScale }, uniformsAt(place, pass, values, { ...textures, ...own }));
    });
  }
  frame.timed(step.links.map(({ pass }) => pass.name).join(' + '), () => {
    frame.bind();
    // For a pass's own pixel. SwiftShader samples so in half the time of `texelFetch`.
    const rwPixels = { texture: inputs.input.texture, sampler: createSampler(frame.gl, { min: frame.gl.NEAREST }) };
    try {
      frame.drawShader(fuse(step.links), { ...uniforms, rwPixels });
    } catch (thrown) {
      throw findFault(frame, step, thrown);
    } finally {
      frame.gl.deleteSampler(rwPixels.sampler); // Which also unbinds it.
    }
  });
}

/** Whether the picture can pass 1 before any pass but the one that lights it. */
export const startsHdr = ({ source, view, instances }: ChainRun): boolean =>
  ((view ?? source)?.hdr ?? false) || instances.some(({ pass }) => stageOf(pass) === 'light' && pass.hdr);

/** Draws a chain. Its last step goes straight into the frame's target. */
export function runChain(frame: Frame, run: ChainRun): void {
  const { source, view, instances } = run;
  const { sourceSize, sizes } = run.layOut();
  const light = instances.findLast(({ pass }) => stageOf(pass) === 'light');
  const later = instances.filter(({ pass }) => stageOf(pass) !== 'light');
  const steps = planSteps(later, startsHdr(run));
  const targetFor = (next: Step | undefined, size: Size, depth = false): Target => {
    if (!next) return frame.target;
    return frame.borrow({ ...size, depth, format: next.floatInput && frame.gpu.floatTargets ? 'rgba16f' : 'rgba8' });
  };

  const wantsDepth = later.some(({ pass }) => readsDepth(pass));
  const ready = steps.length > 0 ? source?.asTarget?.(frame.gpu, sourceSize) : undefined;
  const first = ready ?? targetFor(steps[0], sourceSize, wantsDepth);
  if (light) renderLongPass(frame.into(first), light, { input: first, depth: null });
  else if (!source) frame.clear(first);
  else if (!ready) frame.drawSource(source, { target: first });

  let input = first;
  for (const [index, step] of steps.entries()) {
    const [{ instance, pass }] = step.links;
    const output = targetFor(steps[index + 1], sizes.get(instance)!);
    const inputs = { input, depth: first.depthTexture };
    if (pass.glsl) drawShortPasses(frame.into(output), step, inputs, view);
    else renderLongPass(frame.into(output), instance, inputs);
    if (input !== first || !wantsDepth) frame.giveBack(input);
    input = output;
  }
}
