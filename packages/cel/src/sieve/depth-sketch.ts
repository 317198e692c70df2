/**
 * A point on the picture is three whole numbers: x and y in subpixels from the first pixel's centre, and the bits of its
 * depth as a float, which sort as the depth does.
 */
export const POINT_SIZE = 3;
const SUBPIXEL_BITS = 8;
export const SUBPIXELS = 1 << SUBPIXEL_BITS;
/** Keeps the slope of a level edge finite. */
const TINY = 1e-9;
const NO_DEPTH = 0x7fffffff;

// Without a branch, since the processor would guess half of them wrongly.
const lesser = (a: number, b: number) => (b + ((a - b) & ((a - b) >> 31))) | 0;
const greater = (a: number, b: number) => (a - ((a - b) & ((a - b) >> 31))) | 0;

/** For each pixel centre, a depth beyond which nothing can show there. */
export class DepthSketch {
  #depths = new Int32Array();
  #width = 0;
  #height = 0;

  clear(width: number, height: number): void {
    if (this.#depths.length < width * height) this.#depths = new Int32Array(width * height);
    this.#depths.fill(NO_DEPTH, 0, width * height);
    [this.#width, this.#height] = [width, height];
  }

  /** Whether something at `depth` could show at any centre within `reach` of a box. All are in a point's units. */
  showsBox(left: number, bottom: number, right: number, top: number, depth: number, reach: number): boolean {
    const depths = this.#depths;
    const width = this.#width;
    const from = greater((left - reach + SUBPIXELS - 1) >> SUBPIXEL_BITS, 0);
    const to = lesser((right + reach) >> SUBPIXEL_BITS, width - 1);
    const first = greater((bottom - reach + SUBPIXELS - 1) >> SUBPIXEL_BITS, 0);
    const last = lesser((top + reach) >> SUBPIXEL_BITS, this.#height - 1);
    if (((to - from) | (last - first)) < 0) return false;
    for (let y = first; y <= last; y++) {
      for (let at = y * width + from, end = y * width + to; at <= end; at++) if (depths[at] >= depth) return true;
    }
    return false;
  }

  /** Whether a triangle could show at any centre within `reach` of it. If so, it hides what comes behind it. */
  add(p: Int32Array, a: number, b: number, c: number, reach: number): boolean {
    const left = lesser(p[a], lesser(p[b], p[c]));
    const right = greater(p[a], greater(p[b], p[c]));
    const bottom = lesser(p[a + 1], lesser(p[b + 1], p[c + 1]));
    const top = greater(p[a + 1], greater(p[b + 1], p[c + 1]));
    const nearest = lesser(p[a + 2], lesser(p[b + 2], p[c + 2]));
    return (
      this.showsBox(left, bottom, right, top, nearest, reach) && this.#fill(p, a, b, c, nearest, reach / SUBPIXELS)
    );
  }

  /** The rest of `add`, by the triangle's edges, and in pixels. */
  #fill(points: Int32Array, a: number, b: number, c: number, nearest: number, reach: number): boolean {
    // From the lowest corner to the highest.
    if (points[a + 1] > points[b + 1]) b = a + b - (a = b);
    if (points[b + 1] > points[c + 1]) c = b + c - (b = c);
    if (points[a + 1] > points[b + 1]) b = a + b - (a = b);
    const depths = this.#depths;
    const width = this.#width;
    const ax = points[a] / SUBPIXELS;
    const ay = points[a + 1] / SUBPIXELS;
    const bx = points[b] / SUBPIXELS;
    const by = points[b + 1] / SUBPIXELS;
    const cx = points[c] / SUBPIXELS;
    const cy = points[c + 1] / SUBPIXELS;
    const top = lesser(Math.floor(cy + reach) | 0, this.#height - 1);
    let y = greater(Math.ceil(ay - reach) | 0, 0);

    const long = (cx - ax) / (cy - ay + TINY);
    const lower = (bx - ax) / (by - ay + TINY);
    const upper = (cx - bx) / (cy - by + TINY);
    const bendsLeft = bx < ax + long * (by - ay);
    const bend = lower > 0 === bendsLeft ? ay : upper > 0 === bendsLeft ? by : cy; // Where the bent side juts out most.

    // Each row is searched over all that the triangle spans within `reach` above and below it.
    search: for (; ; y++) {
      if (y > top) return false;
      const low = y - reach > ay ? y - reach : ay;
      const high = y + reach < cy ? y + reach : cy;
      const straight = ax + long * ((long > 0 === bendsLeft ? high : low) - ay);
      const farRow = bend < low ? low : bend > high ? high : bend;
      const bent = bx + (farRow < by ? lower : upper) * (farRow - by);
      const from = Math.max(Math.ceil((bendsLeft ? bent : straight) - reach) | 0, 0);
      const to = Math.min(Math.floor((bendsLeft ? straight : bent) + reach) | 0, width - 1);
      for (let at = y * width + from, end = y * width + to; at <= end; at++) if (depths[at] >= nearest) break search;
    }

    const farthest = greater(points[a + 2], greater(points[b + 2], points[c + 2]));
    for (y = y < ay ? y + 1 : y; y <= top && y < cy; y++) {
      const straight = ax + long * (y - ay);
      const bent = bx + (y < by ? lower : upper) * (y - by);
      const from = Math.max(Math.ceil(bendsLeft ? bent : straight) | 0, 0);
      const to = Math.min(Math.floor(bendsLeft ? straight : bent) | 0, width - 1);
      for (let at = y * width + from, end = y * width + to; at <= end; at++)
        if (farthest < depths[at]) depths[at] = farthest;
    }
    return true;
  }
}
