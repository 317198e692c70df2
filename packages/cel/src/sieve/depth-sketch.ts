/** A point on the picture: x and y in pixels, with pixel centres at whole numbers, and the depth. */
export const POINT_SIZE = 3;
/** Keeps the slope of a level edge finite. */
const TINY = 1e-9;

/** Under this many pixels, a triangle's box is searched sooner than its edges are found. */
const SMALL_WIDTH = 8;

const least = (a: number, b: number, c: number) => (a < b ? (a < c ? a : c) : b < c ? b : c);

/** For each pixel centre, a depth beyond which nothing can show there. */
export class DepthSketch {
  #depths = new Float32Array();
  #width = 0;
  #height = 0;

  clear(width: number, height: number): void {
    if (this.#depths.length < width * height) this.#depths = new Float32Array(width * height);
    this.#depths.fill(Infinity, 0, width * height);
    [this.#width, this.#height] = [width, height];
  }

  /** Whether something at `depth` could show at any centre in a box. */
  showsBox(left: number, bottom: number, right: number, top: number, depth: number): boolean {
    const [depths, width] = [this.#depths, this.#width];
    const from = Math.max(Math.ceil(left) | 0, 0);
    const to = Math.min(Math.floor(right) | 0, width - 1);
    for (let y = Math.min(Math.floor(top) | 0, this.#height - 1); y >= 0 && y >= bottom; y--) {
      for (let at = y * width + from, end = y * width + to; at <= end; at++) if (depths[at] >= depth) return true;
    }
    return false;
  }

  /** Whether a triangle could show at any centre within `reach` of it. If so, it hides what comes behind it. */
  add(points: Float32Array, a: number, b: number, c: number, reach: number): boolean {
    // From the lowest corner to the highest.
    if (points[a + 1] > points[b + 1]) b = a + b - (a = b);
    if (points[b + 1] > points[c + 1]) c = b + c - (b = c);
    if (points[a + 1] > points[b + 1]) b = a + b - (a = b);
    const ay = points[a + 1];
    const cy = points[c + 1];
    const top = Math.min(Math.floor(cy + reach) | 0, this.#height - 1);
    let y = Math.max(Math.ceil(ay - reach) | 0, 0);
    if (y > top) return false;

    const depths = this.#depths;
    const width = this.#width;
    const ax = points[a];
    const bx = points[b];
    const by = points[b + 1];
    const cx = points[c];
    const nearest = least(points[a + 2], points[b + 2], points[c + 2]);
    const left = least(ax, bx, cx) - reach;
    const right = reach - least(-ax, -bx, -cx);
    if (right - left < SMALL_WIDTH && !this.showsBox(left, y, right, top, nearest)) return false;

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

    const farthest = Math.max(points[a + 2], points[b + 2], points[c + 2]);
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
