// Writes glTF for tests, byte by byte, so that they can also write what no exporter would.
const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};

/** A square from −1 to 1 that faces +z, as two triangles. */
export const SQUARE = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0];
export const SQUARE_UVS = [0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0];

export const bytesOf = ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength);

export class GltfWriter {
  json = { asset: { version: '2.0' }, scenes: [{ nodes: [] }] };
  #parts = [];
  #length = 0;

  /** Adds an item to one of the file's lists, and gives its index. */
  add(list, item) {
    return (this.json[list] ??= []).push(item) - 1;
  }

  view(array, more = {}) {
    const { byteLength } = array;
    const index = this.add('bufferViews', { buffer: 0, byteOffset: this.#length, byteLength, ...more });
    this.#parts.push(array, new Uint8Array(-byteLength & 3));
    this.#length += byteLength + (-byteLength & 3);
    return index;
  }

  /** A plain array is written as floats. */
  accessor(type, numbers, more = {}) {
    const array = Array.isArray(numbers) ? new Float32Array(numbers) : numbers;
    const count = array.length / (type === 'MAT4' ? 16 : Number(type[3]) || 1);
    const componentType = COMPONENT_TYPES[array.constructor.name];
    return this.add('accessors', { bufferView: this.view(array), componentType, type, count, ...more });
  }

  /** A node at the top of the scene. */
  node(node) {
    this.json.scenes[0].nodes.push(this.add('nodes', node));
    return this.json.nodes.length - 1;
  }

  /** A node with a mesh of one primitive, by default the square. */
  shape({ positions = SQUARE, attributes, material, primitive, ...node } = {}) {
    const only = { attributes: { POSITION: this.accessor('VEC3', positions), ...attributes }, ...primitive };
    if (material) only.material = this.add('materials', material);
    return this.node({ mesh: this.add('meshes', { primitives: [only] }), ...node });
  }

  /** `image` is the bytes of a file, or its URI. Gives what a material refers to it by. */
  texture(image, { sampler, extension } = {}) {
    const source = this.add('images', typeof image === 'string' ? { uri: image } : { bufferView: this.view(image) });
    const texture = extension ? { extensions: { [extension]: { source } } } : { source };
    return { index: this.add('textures', { ...texture, sampler: sampler && this.add('samplers', sampler) }) };
  }

  /** A clip of one channel. */
  clip(name, node, path, times, values, interpolation) {
    const output = this.accessor({ rotation: 'VEC4', weights: 'SCALAR' }[path] ?? 'VEC3', values);
    const samplers = [{ input: this.accessor('SCALAR', times), output, interpolation }];
    this.add('animations', { name, samplers, channels: [{ sampler: 0, target: { node, path } }] });
  }

  get binary() {
    return new Blob(this.#parts);
  }

  /** The text of a .gltf whose buffer is at `uri`. */
  text(uri) {
    return JSON.stringify({ ...this.json, buffers: [{ byteLength: this.#length, uri }, ...(this.json.buffers ?? [])] });
  }

  glb(name = 'test.glb') {
    const text = new TextEncoder().encode(this.text());
    const padding = ' '.repeat(-text.length & 3);
    const textLength = text.length + padding.length;
    const header = Uint32Array.of(0x46546c67, 2, 28 + textLength + this.#length, textLength, 0x4e4f534a);
    return new File([header, text, padding, Uint32Array.of(this.#length, 0x004e4942), ...this.#parts], name);
  }
}

/** A .glb, as `write` fills it in. */
export function glbOf(write) {
  const gltf = new GltfWriter();
  write(gltf);
  return gltf.glb();
}

/** A material that shows a linear colour as it is. */
export const unlit = (baseColorFactor = [1, 1, 1, 1], baseColorTexture, more = {}) => ({
  pbrMetallicRoughness: { baseColorFactor, baseColorTexture },
  extensions: { KHR_materials_unlit: {} },
  ...more,
});

/** An image file of four quarters: red and lime above blue and white. */
export async function quartersImage(type = 'image/png') {
  const context = new OffscreenCanvas(16, 16).getContext('2d');
  for (const [index, color] of ['red', 'lime', 'blue', 'white'].entries()) {
    context.fillStyle = color;
    context.fillRect((index % 2) * 8, (index >> 1) * 8, 8, 8);
  }
  return new Uint8Array(await (await context.canvas.convertToBlob({ type, quality: 1 })).arrayBuffer());
}

/** The same quarters as KTX2: four UASTC blocks of the mode that holds one solid colour. */
export function quartersKtx2() {
  const blocks = [0xff0000ff, 0xff00ff00, 0xffff0000, 0xffffffff].flatMap((rgba) => [
    (rgba << 5) | 0x17,
    rgba >>> 27,
    0,
    0,
  ]);
  const identifier = [0x58544bab, 0xbb303220, 0x0a1a0a0d];
  const header = [0, 1, 8, 8, 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 0, 0];
  const level = [160, 0, 64, 0, 64, 0];
  const format = [44, 0, 0x00280002, 0x000201a6, 0x0303, 16, 0, 0x007f0000, 0, 0, 0xffffffff];
  return bytesOf(Uint32Array.of(...identifier, ...header, ...level, ...format, 0, 0, 0, ...blocks));
}
