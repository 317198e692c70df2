import { nextTask, workerOnDemand, type Gpu } from '../../../core/src/index.js';
import { TexelStream } from '../gpu/texel-stream.js';
import { listDraws, type Draw } from '../plan/draws.js';
import { isSolidCrowd, type Group } from '../plan/groups.js';
import { Poses } from '../plan/placements.js';
import type { Sight } from '../plan/sightings.js';
import { isSameSubject, subjectOf, type Kept, type Question, type Subject } from './question.js';
import script from './sieve.worker.js?source';

/** Fewer triangles than this are drawn sooner than sifted. */
const WORTHWHILE_TRIANGLES = 20_000;
const IDLE_LIFE_MS = 5000;

const newSieve = () => workerOnDemand<Question, Kept[]>(script, 'Renderwright sieve', IDLE_LIFE_MS);
/** The same two on every machine, since the split can show in the last pixel. */
const askLeft = /* @__PURE__ */ newSieve();
const askRight = /* @__PURE__ */ newSieve();

/** For each side, what is kept of each crowd. Undefined where the page's policy forbids workers. */
async function siftInWorkers(subject: Subject): Promise<Kept[][] | undefined> {
  const [left, right] = await Promise.all([askLeft({ ...subject, side: -1 }), askRight({ ...subject, side: 1 })]);
  return left && right && [left, right];
}

function worthSifting(draws: readonly Draw[]): Draw[] {
  const triangles = new Map<Group, number>();
  for (const { group, store, sightings } of draws) {
    const seen = sightings.reduce((count, sighting) => count + Number(sighting.seen), 0);
    triangles.set(group, (triangles.get(group) ?? 0) + (seen * store.parts[0].elementCount) / 3);
  }
  return draws.filter(
    ({ group, store }) =>
      isSolidCrowd(group) && store.parts.length > 1 && triangles.get(group)! >= WORTHWHILE_TRIANGLES,
  );
}

/** Has the crowds of a frame sifted off the main thread while it is prepared. */
export class Sifter {
  #stream: TexelStream | undefined;
  #last: { subject: Subject; answers: Kept[][] } | undefined;

  async prepare(gpu: Gpu, groups: readonly Group[], sight: Sight): Promise<void> {
    const stream = (this.#stream ??= new TexelStream(gpu));
    stream.length = 0;
    const draws = worthSifting(listDraws(groups.filter(isSolidCrowd), sight, stream, new Poses(stream)));
    const subject = subjectOf(draws, sight, stream);
    // Either way, the draw has a task to itself.
    if (draws.length === 0 || (this.#last && isSameSubject(subject, this.#last.subject))) return nextTask();
    const answers = await siftInWorkers(subject);
    this.#last = answers && { subject, answers };
  }

  /** The draws with what is kept of them. If the page has changed a crowd since `prepare`, all is drawn. */
  apply(draws: Draw[], sight: Sight, stream: TexelStream): Draw[] {
    const crowds = worthSifting(draws);
    if (!this.#last || !isSameSubject(subjectOf(crowds, sight, stream), this.#last.subject)) return draws;
    const { answers } = this.#last;
    const kept = new Map(crowds.map((draw, index) => [draw, answers.map((side) => side[index])]));
    return draws.map((draw) => ({ ...draw, kept: kept.get(draw) }));
  }
}
