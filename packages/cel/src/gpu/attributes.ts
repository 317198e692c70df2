import type { Geometry, GeometryArray, Material } from '../../../scene/src/index.js';

/** The attribute locations that every shader uses. Joints and weights take two each, and each set of UVs one. */
export const LOCATIONS = { positions: 0, slots: 1, normals: 2, colors: 3, tangents: 4, joints: 5, weights: 7, uvs: 9 };
export const MAX_UV_SETS = 7;

export interface Attribute {
  readonly array: Exclude<GeometryArray, 'indices'>;
  /** Which set, for UVs. */
  readonly set: number;
  /** Numbers for each vertex. */
  readonly size: number;
}

export const numbersOf = (geometry: Geometry, { array, set }: Omit<Attribute, 'size'>): Float32Array | undefined =>
  array === 'uvs' ? geometry.uvs[set] : geometry[array];

/** The arrays of a geometry that a material has a use for. */
export function attributesOf(geometry: Geometry, material: Material): Attribute[] {
  const arrays = [
    'positions',
    'normals',
    'colors',
    'joints',
    'weights',
    ...(material.normalTexture ? (['tangents'] as const) : []),
  ] as const;
  const sets = new Set(material.textures.map(({ uvSet }) => uvSet).filter((set) => set < MAX_UV_SETS));
  const wanted = [
    ...arrays.map((array) => ({ array, set: 0 })),
    ...[...sets].map((set) => ({ array: 'uvs' as const, set })),
  ];
  return wanted.flatMap((attribute) => {
    const size = (numbersOf(geometry, attribute)?.length ?? 0) / geometry.vertexCount;
    return size > 0 ? [{ ...attribute, size }] : [];
  });
}

export const layoutOf = (attributes: readonly Attribute[]): string =>
  attributes.map(({ array, set, size }) => `${array}${set}:${size}`).join();

/** Uploads an attribute's numbers into a new buffer, and points the bound vertex array at it. */
export function bindAttribute(
  gl: WebGL2RenderingContext,
  { array, set, size }: Omit<Attribute, 'array'> & { array: keyof typeof LOCATIONS },
  numbers: Float32Array,
): WebGLBuffer {
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STATIC_DRAW);
  for (let part = 0; part * 4 < size; part++) {
    const location = LOCATIONS[array] + set + part;
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, Math.min(size, 4), gl.FLOAT, false, size * 4, part * 16);
  }
  return buffer;
}
