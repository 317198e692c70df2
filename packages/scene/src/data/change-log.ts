import { numberParser } from '../../../core/src/index.js';

const REMEMBERED_CHANGES = 64;

export const parseIndex = numberParser({ min: 0, whole: true });

/** Which items of an array have been rewritten, so that each copy of it can catch up by itself. */
export class ChangeLog {
  /** How many changes there have been. */
  version = 0;
  readonly #recent: [first: number, end: number][] = [];

  /** @internal Without a count, the change runs to `length`. */
  add(first: number, count: number | undefined, length: number): void {
    const start = numberParser({ min: 0, max: length, whole: true })(first, 'The first of an update');
    const end = count === undefined ? length : Math.min(length, start + parseIndex(count, 'The count of an update'));
    if (this.#recent.push([start, end]) > REMEMBERED_CHANGES) this.#recent.shift();
    this.version++;
  }

  /** One range that holds every change after `version`. It ends at Infinity when some are forgotten. */
  since(version: number): [first: number, end: number] {
    const missed = this.version - version;
    if (missed === 0) return [0, 0];
    if (missed > this.#recent.length) return [0, Infinity];
    const ranges = this.#recent.slice(-missed);
    return [Math.min(...ranges.map(([first]) => first)), Math.max(...ranges.map(([, end]) => end))];
  }
}
