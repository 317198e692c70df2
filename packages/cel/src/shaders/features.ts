/** A material's textures: each one's name in the shaders, its property, and whether it holds sRGB colour. */
export const MAPS = [
  { name: 'colorMap', property: 'colorTexture', kind: 'color' },
  { name: 'emissiveMap', property: 'emissiveTexture', kind: 'color' },
  { name: 'normalMap', property: 'normalTexture', kind: 'data' },
  { name: 'occlusionMap', property: 'occlusionTexture', kind: 'data' },
  { name: 'roughnessMap', property: 'metallicRoughnessTexture', kind: 'data' },
] as const;

export type MapName = (typeof MAPS)[number]['name'];

/** What a shader is built with. Each is a `#define`, and a map's value is its set of UVs. Software pays for every line. */
export type Features = Partial<
  Record<
    | MapName
    | 'NORMALS'
    | 'TANGENTS'
    | 'COLORS'
    | 'INFLUENCES'
    | 'MORPHS'
    | 'MASK'
    | 'BLEND'
    | 'LIT'
    | 'TWO_SIDED'
    | 'EMISSIVE'
    | 'SHADE'
    | 'RIM'
    | 'HIGHLIGHT'
    | 'SHADOWS'
    | 'FOG'
    | 'POOLS'
    | 'SPOTS'
    | 'ATTENUATION'
    | 'POOL_PAGES',
    number | boolean
  >
>;

/** The `#define` lines of the features that are on. A map is `HAS_colorMap`, with its set of UVs as the value. */
export const definesOf = (features: Features): string =>
  Object.entries(features)
    .map(([name, value]) =>
      value === undefined || value === false
        ? ''
        : `#define ${name.endsWith('Map') ? 'HAS_' : ''}${name} ${Number(value)}\n`,
    )
    .join('');

export const mapsIn = (features: Features) => MAPS.filter(({ name }) => features[name] !== undefined);
