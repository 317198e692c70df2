import { isLinear, stageOf, type AnyPass } from './definition.js';
import { needsFinishedInput, type Link } from './fuse.js';
import type { PassInstance } from './instance.js';

/** One draw of a chain: a long pass, or a run of short ones. */
export interface Step {
  readonly links: (Link & { readonly instance: PassInstance })[];
  /** Whether its input must be a float target. */
  readonly floatInput: boolean;
}

const isHdr = (pass: AnyPass) => pass.hdr ?? isLinear(pass);

/**
 * Groups passes into the fewest draws, on the cheapest targets. Pictures are stored sRGB-encoded, which 8 bits hold
 * without bands, so floats are needed only to carry light above 1 from where it is made to where it is used, or to
 * feed a pass that amplifies.
 */
export function planSteps(instances: readonly PassInstance[], sourceIsHdr: boolean): Step[] {
  const passes = instances.map(({ pass }) => pass);
  const firstMaker = sourceIsHdr ? -1 : passes.findIndex(isHdr);
  const lastAmplifier = instances.findLastIndex(({ pass, values }) => pass.amplifies?.(values));
  const lastUser = Math.max(passes.findLastIndex(isHdr), lastAmplifier);
  const carriesHdrInto = (place: number) => firstMaker < place && place <= lastUser;

  const steps: Step[] = [];
  for (const [place, instance] of instances.entries()) {
    const { pass } = instance;
    const link = {
      instance,
      pass,
      getsHdr: carriesHdrInto(place) || place <= lastAmplifier,
      keepsHdr: carriesHdrInto(place + 1),
    };
    const fuses = passes[place - 1]?.glsl && !needsFinishedInput(pass) && stageOf(pass) !== 'output';
    if (fuses) steps[steps.length - 1].links.push(link);
    else steps.push({ links: [link], floatInput: link.getsHdr });
  }
  return steps;
}
