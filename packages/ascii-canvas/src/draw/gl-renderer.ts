import { createTexture, GpuResource, type Frame, type Gpu, type Size } from '../../../core/src/index.js';
import { AtlasFollower, type GlyphAtlas } from '../glyphs/atlas.js';
import type { CellFrame } from './compose.js';

/** Slots and colours arrive as normalised bytes: bit tricks in shaders tint colours on some drivers. */
const CELLS = {
  name: 'The glyph shader',
  fragment: `
out vec4 color;
uniform sampler2D slots, foregrounds, backgrounds, atlas;
uniform vec2 corner, cellSize, gridSize;
uniform float tilesInRow;
uniform vec4 margin;

// The bytes of 0xTTRRGGBB, where T is transparency.
vec4 premultiplied(vec4 bytes) { return vec4(bytes.bgr, 1) * (1. - bytes.a); }

void main() {
  vec2 pixel = (gl_FragCoord.xy - corner) * vec2(1, -1);
  vec2 cell = floor(pixel / cellSize);
  if (cell != clamp(cell, vec2(0), gridSize - 1.)) {
    color = premultiplied(margin);
    return;
  }
  ivec2 at = ivec2(cell);
  float slot = dot(round(texelFetch(slots, at, 0).rgb * 255.), vec3(1, 256, 65536));
  float row = floor((slot + .5) / tilesInRow);
  vec4 ink = texelFetch(atlas, ivec2(pixel + (vec2(slot - row * tilesInRow, row) - cell) * cellSize), 0);
  color = ink * premultiplied(texelFetch(foregrounds, at, 0)) + (1. - ink.a) * premultiplied(texelFetch(backgrounds, at, 0));
}`,
};

/** A texture that is made anew when another size is asked for. */
class SizedTexture {
  #size: Size = { width: 0, height: 0 };
  readonly #made = new GpuResource(
    ({ gl }) => ({ texture: createTexture(gl, this.#size, { filter: gl.NEAREST }), follower: new AtlasFollower() }),
    ({ texture }, gl) => gl.deleteTexture(texture),
  );
  readonly free = this.#made.free;

  bind(gpu: Gpu, size: Size) {
    if (size.width !== this.#size.width || size.height !== this.#size.height) this.free();
    this.#size = size;
    const made = this.#made.get(gpu);
    gpu.gl.bindTexture(gpu.gl.TEXTURE_2D, made.texture);
    return made;
  }
}

function upload(gl: WebGL2RenderingContext, x: number, y: number, size: Size, bytes: ArrayBufferView): void {
  gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, size.width, size.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
}

/** Draws all cells in one draw on the shared context. */
export class GlRenderer {
  readonly #planes = [new SizedTexture(), new SizedTexture(), new SizedTexture()];
  readonly #atlas = new SizedTexture();

  /** Returns false, and draws nothing, if the glyphs do not fit in one of this device's textures. */
  draw(frame: Frame, { layout, cells, margin }: CellFrame, atlas: GlyphAtlas): boolean {
    const { gl, gpu } = frame;
    const { cell, cols, rows } = layout;
    const capacity = 2 ** Math.ceil(Math.log2(atlas.tiles.length));
    const tilesInRow = Math.min(Math.ceil(Math.sqrt(capacity * 2)), Math.floor(gpu.maxSize / cell.width));
    const size = { width: tilesInRow * cell.width, height: Math.ceil(capacity / tilesInRow) * cell.height };
    if (Math.max(size.height, cols, rows) > gpu.maxSize) return false;

    frame.bind();
    const { texture, follower } = this.#atlas.bind(gpu, size);
    for (const [slot, { pixels }] of follower.news(atlas)) {
      upload(gl, (slot % tilesInRow) * cell.width, Math.floor(slot / tilesInRow) * cell.height, cell, pixels);
    }
    const planeSize = { width: cols, height: rows };
    const [slots, foregrounds, backgrounds] = this.#planes.map((plane, index) => {
      const made = plane.bind(gpu, planeSize);
      upload(gl, 0, 0, planeSize, new Uint8Array(cells.buffer, index * cols * rows * 4));
      return made.texture;
    });
    frame.drawShader(CELLS, {
      slots,
      foregrounds,
      backgrounds,
      atlas: texture,
      corner: [layout.left, layout.height - layout.top],
      cellSize: [cell.width, cell.height],
      gridSize: [cols, rows],
      tilesInRow,
      margin: [0, 8, 16, 24].map((shift) => ((margin >> shift) & 255) / 255),
    });
    return true;
  }

  release(): void {
    for (const texture of [...this.#planes, this.#atlas]) texture.free();
  }
}
