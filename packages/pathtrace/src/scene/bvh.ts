import { areaOf, emptyBox, growBox, Splitter } from './split.js';

/** A tree is built anew when refits have made it this many times as costly to trace. */
const WORN_OUT = 1.6;

/** A node is its box, then either its first child and the axis that parts its children, or `−1 − item` and a second item. */
export const NODE_FLOATS = 8;

/**
 * A bounding volume hierarchy that is walked without a stack, which shaders keep badly. A ray that meets a node goes on
 * to the child on its near side. One that misses it, or is done with a leaf, follows the link for its octant.
 */
export class Bvh {
  nodes = new Float32Array();
  /** Eight for each node, by the signs of a ray's direction: the node to go on to, or −1 at the end. */
  links = new Float32Array();
  /** How often it has been built. */
  builds = 0;
  readonly #pairs: boolean;
  #items = -1;
  #costWhenBuilt = 0;

  /** With `pairs`, a leaf may have two items. */
  constructor({ pairs }: { pairs: boolean }) {
    this.#pairs = pairs;
  }

  /** Takes the items' boxes as they are now, of which there is at least one, and refits if that will do. */
  fit(boxes: Float32Array): void {
    if (boxes.length / 6 === this.#items && this.#refit(boxes) <= this.#costWhenBuilt * WORN_OUT) return;
    this.#items = boxes.length / 6;
    this.#build(boxes);
    this.#link();
    this.#costWhenBuilt = this.#refit(boxes);
    this.builds++;
  }

  #build(boxes: Float32Array): void {
    const splitter = new Splitter(boxes);
    const { order } = splitter;
    const nodes = new Float32Array(2 * order.length * NODE_FLOATS);
    let count = 1;
    for (const waiting = [0, 0, order.length]; waiting.length > 0;) {
      const [end, first, at] = [waiting.pop()!, waiting.pop()!, waiting.pop()! * NODE_FLOATS];
      if (end - first === 1 || (end - first === 2 && this.#pairs && splitter.arePair(first))) {
        nodes[at + 6] = -1 - order[first];
        nodes[at + 7] = order[end - 1];
        continue;
      }
      const middle = splitter.split(first, end);
      nodes[at + 6] = count;
      nodes[at + 7] = splitter.axis;
      waiting.push(count + 1, middle, end, count, first, middle);
      count += 2;
    }
    this.nodes = nodes.slice(0, count * NODE_FLOATS);
  }

  #link(): void {
    const { nodes } = this;
    const links = (this.links = new Float32Array(nodes.length).fill(-1, 0, 8));
    for (let at = 0; at < nodes.length; at += NODE_FLOATS) {
      const child = nodes[at + 6];
      for (let octant = 0; child > 0 && octant < 8; octant++) {
        const backwards = (octant >> nodes[at + 7]) & 1;
        const far = child + 1 - backwards;
        links[(child + backwards) * 8 + octant] = far;
        links[far * 8 + octant] = links[at + octant];
      }
    }
  }

  /** Children come after their parents, so one sweep backwards does it. Gives how many boxes a ray can expect to meet. */
  #refit(boxes: Float32Array): number {
    const { nodes } = this;
    let area = 0;
    for (let at = nodes.length - NODE_FLOATS; at >= 0; at -= NODE_FLOATS) {
      const child = nodes[at + 6];
      emptyBox(nodes, at);
      if (child > 0) {
        growBox(nodes, at, nodes, child * NODE_FLOATS);
        growBox(nodes, at, nodes, (child + 1) * NODE_FLOATS);
      } else {
        growBox(nodes, at, boxes, (-1 - child) * 6);
        growBox(nodes, at, boxes, nodes[at + 7] * 6);
      }
      area += areaOf(nodes, at);
    }
    return area / (areaOf(nodes, 0) || 1);
  }
}
