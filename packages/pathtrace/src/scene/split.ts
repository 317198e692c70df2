const BINS = 16;

/** Boxes are six numbers each: the low corner, then the high one. */
export function emptyBox(boxes: Float32Array, at: number): void {
  boxes[at] = boxes[at + 1] = boxes[at + 2] = Infinity;
  boxes[at + 3] = boxes[at + 4] = boxes[at + 5] = -Infinity;
}

/** Comparisons, unlike `Math.min`, leave out a vertex that is not a number. */
export function growBox(boxes: Float32Array, at: number, others: Float32Array, from: number): void {
  for (let low = 0, high = 3; low < 3; low++, high++) {
    if (others[from + low] < boxes[at + low]) boxes[at + low] = others[from + low];
    if (others[from + high] > boxes[at + high]) boxes[at + high] = others[from + high];
  }
}

/** Half a box's surface, which is in proportion to the chance that a ray meets it. */
export function areaOf(boxes: Float32Array, at: number): number {
  const x = boxes[at + 3] - boxes[at];
  const y = boxes[at + 4] - boxes[at + 1];
  const z = boxes[at + 5] - boxes[at + 2];
  return x >= 0 ? x * y + y * z + z * x : 0;
}

/** Parts runs of boxes in two, where the surface area heuristic finds it cheapest. */
export class Splitter {
  /** The boxes' numbers. Each split reorders its own run of them. */
  readonly order: Uint32Array;
  /** The axis of the last split. */
  axis = 0;
  readonly #boxes: Float32Array;
  readonly #bins = new Float32Array(BINS * 6);
  readonly #counts = new Uint32Array(BINS);
  readonly #costsAbove = new Float32Array(BINS);
  readonly #sweep = new Float32Array(6);

  constructor(boxes: Float32Array) {
    this.#boxes = boxes;
    this.order = new Uint32Array(boxes.length / 6).map((_, index) => index);
  }

  /** Whether the two boxes at `first` overlap so far that testing each apart would save nothing. */
  arePair(first: number): boolean {
    const [a, b] = [this.order[first] * 6, this.order[first + 1] * 6];
    emptyBox(this.#sweep, 0);
    growBox(this.#sweep, 0, this.#boxes, a);
    growBox(this.#sweep, 0, this.#boxes, b);
    return areaOf(this.#sweep, 0) <= 1.2 * (areaOf(this.#boxes, a) + areaOf(this.#boxes, b));
  }

  /** Gives where the second part starts. */
  split(first: number, end: number): number {
    const { order } = this;
    const boxes = this.#boxes;
    const bins = Math.min(BINS, end - first);
    let best = { cost: Infinity, axis: 0, limit: 0 };
    for (let axis = 0; axis < 3; axis++) {
      let [low, high] = [Infinity, -Infinity];
      for (let at = first; at < end; at++) {
        const middle = boxes[order[at] * 6 + axis] + boxes[order[at] * 6 + axis + 3];
        if (middle < low) low = middle;
        if (middle > high) high = middle;
      }
      if (!(low < high)) continue;
      const width = ((high - low) * 1.0001) / bins;
      this.#fillBins(first, end, axis, low, width, bins);
      const { cost, bin } = this.#cheapestCut(bins);
      if (cost < best.cost) best = { cost, axis, limit: low + bin * width };
    }

    const { axis, limit } = best;
    let middle = first;
    for (let at = first; at < end; at++) {
      const item = order[at];
      if (!(boxes[item * 6 + axis] + boxes[item * 6 + axis + 3] < limit)) continue;
      order[at] = order[middle];
      order[middle++] = item;
    }
    this.axis = axis;
    return middle > first && middle < end ? middle : (first + end) >> 1;
  }

  #fillBins(first: number, end: number, axis: number, low: number, width: number, bins: number): void {
    const { order } = this;
    const boxes = this.#boxes;
    for (let bin = 0; bin < bins; bin++) {
      emptyBox(this.#bins, bin * 6);
      this.#counts[bin] = 0;
    }
    for (let at = first; at < end; at++) {
      const box = order[at] * 6;
      const bin = ((boxes[box + axis] + boxes[box + axis + 3] - low) / width) | 0;
      this.#counts[bin]++;
      growBox(this.#bins, bin * 6, boxes, box);
    }
  }

  #cheapestCut(bins: number): { cost: number; bin: number } {
    const sweep = this.#sweep;
    emptyBox(sweep, 0);
    for (let bin = bins - 1, count = 0; bin > 0; bin--) {
      growBox(sweep, 0, this.#bins, bin * 6);
      this.#costsAbove[bin] = areaOf(sweep, 0) * (count += this.#counts[bin]);
    }
    const best = { cost: Infinity, bin: 0 };
    emptyBox(sweep, 0);
    for (let bin = 1, count = 0; bin < bins; bin++) {
      growBox(sweep, 0, this.#bins, bin * 6 - 6);
      const cost = areaOf(sweep, 0) * (count += this.#counts[bin - 1]) + this.#costsAbove[bin];
      if (!(cost < best.cost)) continue;
      best.cost = cost;
      best.bin = bin;
    }
    return best;
  }
}
