import { RenderwrightError } from '../../../core/src/index.js';
import { CODECS } from '../encoding/codecs.js';
import type { Segment } from './segment.js';

const hexOf = (bytes: AllowSharedBufferSource = new ArrayBuffer()) =>
  Array.from(ArrayBuffer.isView(bytes) ? (bytes as Uint8Array) : new Uint8Array(bytes), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');

/** What must be the same in every segment, since a track has one decoder. The plainest differences come first. */
const TRAITS: Record<string, (segment: Segment) => string> = {
  size: ({ config }) => `${config.codedWidth}×${config.codedHeight}`,
  'frame rate': ({ fps }) => `${Number(fps.toFixed(3))} fps`,
  codec: ({ codec }) => CODECS[codec].title,
  transparency: ({ transparent }) => (transparent ? 'alpha' : 'no alpha'),
  'colour tags': ({ config: { colorSpace: tags } }) =>
    [tags?.primaries, tags?.transfer, tags?.matrix, tags?.fullRange ? 'full' : 'limited'].filter(Boolean).join(' '),
  'codec settings': ({ config }) => `${config.codec} ${hexOf(config.description)}`.trim(),
};

const framesFrom = (first: number, end: number) =>
  end - first === 1 ? `frame ${first}` : `frames ${first} to ${end - 1}`;

function checkAlike([model, ...others]: Segment[]): void {
  for (const [trait, read] of Object.entries(TRAITS)) {
    const odd = others.find((other) => read(other) !== read(model));
    if (!odd) continue;
    const fault = `The segments differ in ${trait}: ${model.name} has ${read(model)}, and ${odd.name} has ${read(odd)}`;
    throw new RenderwrightError('segments-differ', `${fault}. Render them with the same settings and browser.`);
  }
}

function inOrder(segments: Segment[], first: number): Segment[] {
  const [placed, unplaced] = [segments.find(({ range }) => range), segments.find(({ range }) => !range)];
  if (!placed) return segments;
  if (unplaced) {
    const fault = `${placed.name} is a range of frames and ${unplaced.name} is not, so they may overlap`;
    throw new RenderwrightError('segments-differ', `The segments differ: ${fault}. Record each with range.`);
  }
  const sorted = segments.toSorted((a, b) => a.range![0] - b.range![0]);
  for (const [place, { name, range }] of sorted.entries()) {
    const before = sorted[place - 1] as Segment | undefined;
    const [reached, [from, to]] = [before?.range![1] ?? first, range!];
    if (from > reached) {
      const remedy = before ? 'Render that range too.' : 'Render that range too, or give the range to join.';
      const fault = `none has ${framesFrom(reached, from)}, before ${name}`;
      throw new RenderwrightError('segments-gap', `The segments leave a gap: ${fault}. ${remedy}`);
    }
    if (from < reached && before) {
      const fault = `${before.name} and ${name} both have ${framesFrom(from, Math.min(reached, to))}`;
      throw new RenderwrightError(
        'segments-overlap',
        `The segments overlap: ${fault}. Each must start where the last ends.`,
      );
    }
  }
  return sorted;
}

/** Puts segments in order, once it is sure that they make one video, and the frames of `range` if that is given. */
export function arrange(segments: Segment[], range: readonly [first: number, end: number] | undefined): Segment[] {
  checkAlike(segments);
  const sorted = inOrder(segments, range?.[0] ?? 0);
  const first = sorted[0].range?.[0] ?? range?.[0] ?? 0;
  const end = sorted.reduce((sum, { frames }) => sum + frames, first);
  if (range && (first !== range[0] || end !== range[1])) {
    const [has, wanted] = [[first, end], range].map(([from, to]) => `${to - from} (${framesFrom(from, to)})`);
    throw new RenderwrightError('wrong-frames', `The number of frames is ${has}, where it should be ${wanted}.`);
  }
  return sorted;
}
