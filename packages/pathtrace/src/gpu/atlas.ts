import { createTexture, type Frame, type Gpu, type Size } from '../../../core/src/index.js';
import type { Texture, Vector } from '../../../scene/src/index.js';
import { areSame } from '../scene/traced-scene.js';
import type { Canvas } from './canvas.js';

const LONGEST_SIDE = 8192;

/** Draws an image with a border of one texel, which holds what filtering would find beyond each edge. */
const COPY = {
  name: "The path tracer's atlas shader",
  fragment: `
out vec4 color;
uniform sampler2D image;
uniform vec4 place;
void main() { color = texture(image, (gl_FragCoord.xy - place.xy) / place.zw); }`,
};

/** What textures that share a place have in common. */
interface Slot extends Size {
  readonly image: Texture['image'];
  readonly repeatsU: boolean;
  readonly repeatsV: boolean;
}

function slotOf({ image, wrapU, wrapV }: Texture): Slot {
  const [width, height] =
    'naturalWidth' in image ? [image.naturalWidth, image.naturalHeight] : [image.width, image.height];
  return { image, width, height, repeatsU: wrapU === 'repeat', repeatsV: wrapV === 'repeat' };
}

const areAlike = (a: Slot, b: Slot) => areSame(Object.values(a), Object.values(b));

/** Puts slots on shelves, with the largest images halved as often as it takes. */
function pack(slots: readonly Slot[], side: number): Size & { places: Vector[] } {
  for (let longest = side - 2; ; longest = 2 ** Math.ceil(Math.log2(longest) - 1)) {
    const places = slots.map(({ width, height }) => {
      const scale = Math.min(1, longest / Math.max(width, height));
      return [0, 0, ...[width, height].map((length) => Math.max(1, Math.round(length * scale)))];
    });
    let [x, y, width, height] = [0, 0, 1, 1];
    for (const place of places.toSorted((a, b) => b[3] - a[3])) {
      if (x + place[2] + 2 > side) [x, y] = [0, height];
      [place[0], place[1]] = [x + 1, y + 1];
      width = Math.max(width, (x += place[2] + 2));
      height = Math.max(height, y + place[3] + 2);
    }
    if (height <= side) return { width, height, places };
  }
}

/** Many images in one texture, since a ray may meet any of them. */
export class Atlas {
  texture: WebGLTexture | null = null;
  readonly #gpu: Gpu;
  readonly #storage: GLenum;
  #slots: Slot[] = [];
  #places: Vector[] = [];
  #versions: number[] = [];

  constructor(gpu: Gpu, storage: GLenum) {
    this.#gpu = gpu;
    this.#storage = storage;
  }

  /** A texture's corner and size, in texels. */
  placeOf(texture: Texture): Vector {
    const wanted = slotOf(texture);
    return this.#places[this.#slots.findIndex((slot) => areAlike(slot, wanted))];
  }

  /** Comes to hold these textures as they are now, and no others. */
  hold(frame: Frame, canvas: Canvas, textures: readonly Texture[]): void {
    const all = textures.map(slotOf);
    const distinct = textures.filter((_, index) => all.findIndex((slot) => areAlike(slot, all[index])) === index);
    const slots = distinct.map(slotOf);
    if (slots.length !== this.#slots.length || !slots.every((slot, at) => areAlike(slot, this.#slots[at]))) {
      const { gl, maxSize } = this.#gpu;
      for (const slot of slots) this.#gpu.checkSize(slot, 'A texture');
      const { places, ...size } = pack(slots, Math.min(LONGEST_SIDE, maxSize));
      this.dispose();
      this.texture = createTexture(gl, size, { storage: this.#storage });
      [this.#slots, this.#places, this.#versions] = [slots, places, []];
    }
    for (const [at, { imageVersion }] of distinct.entries()) {
      if (this.#versions[at] !== imageVersion) this.#copy(frame, canvas, slots[at], this.#places[at]);
      this.#versions[at] = imageVersion;
    }
  }

  dispose(): void {
    this.#gpu.gl.deleteTexture(this.texture);
  }

  #copy(frame: Frame, canvas: Canvas, slot: Slot, place: Vector): void {
    const { gl } = this.#gpu;
    const { image, width, height, repeatsU, repeatsV } = slot;
    const shrinks = place[2] < width || place[3] < height;
    const levels = shrinks ? 1 + Math.floor(Math.log2(Math.max(width, height))) : 1;
    const whole = createTexture(gl, slot, { storage: this.#storage, levels });
    try {
      if ('data' in image)
        gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, image.data);
      else gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, image);
      if (shrinks) gl.generateMipmap(gl.TEXTURE_2D);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      if (repeatsU) gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.REPEAT);
      if (repeatsV) gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.REPEAT);
      canvas.bind([this.texture]);
      gl.viewport(place[0] - 1, place[1] - 1, place[2] + 2, place[3] + 2);
      frame.drawShader(COPY, { image: whole, place });
    } finally {
      gl.deleteTexture(whole);
    }
  }
}
