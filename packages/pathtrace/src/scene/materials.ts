import { linearRgb, parseColor, type ColorInput } from '../../../core/src/index.js';
import type { Material, Mesh, Texture, Vector } from '../../../scene/src/index.js';

/** What a ray must know of a triangle without looking up its material. */
export const FLAGS = { TWO_SIDED: 1, CASTS_NO_SHADOW: 2, CUTOUT: 4, CLEAR: 8, LAMP: 16 };

/** The textures that are traced, with the atlas that each is kept in. */
export const MAPS = [
  { name: 'COLOR_MAP', property: 'colorTexture', atlas: 'colors' },
  { name: 'EMISSIVE_MAP', property: 'emissiveTexture', atlas: 'colors' },
  { name: 'FINISH_MAP', property: 'metallicRoughnessTexture', atlas: 'data' },
  { name: 'NORMAL_MAP', property: 'normalTexture', atlas: 'data' },
  { name: 'TRANSMISSION_MAP', property: 'transmissionTexture', atlas: 'data' },
  { name: 'COAT_MAP', property: 'clearcoatTexture', atlas: 'data' },
  { name: 'COAT_ROUGHNESS_MAP', property: 'clearcoatRoughnessTexture', atlas: 'data' },
] as const;
export type AtlasName = (typeof MAPS)[number]['atlas'];

/** A material is five texels of factors, and then three for each map. */
export const FIRST_MAP_TEXEL = 5;
export const MATERIAL_TEXELS = FIRST_MAP_TEXEL + 3 * MAPS.length;

const lightOf = (color: ColorInput) => linearRgb(parseColor(color, 'A colour'));

export const emissionOf = ({ emissive, emissiveStrength, unlit }: Material): Vector =>
  lightOf(emissive).map((channel) => (unlit ? 0 : channel * emissiveStrength));

export const glows = (material: Material): boolean => emissionOf(material).some(Boolean);

export function flagsOf({ material, castShadow }: Mesh): number {
  const { doubleSided, transmission, alphaMode, unlit, emissiveTexture } = material;
  const set: Record<keyof typeof FLAGS, boolean> = {
    TWO_SIDED: doubleSided,
    CASTS_NO_SHADOW: !castShadow,
    CUTOUT: alphaMode !== 'opaque',
    CLEAR: transmission > 0 && !unlit,
    LAMP: unlit || (glows(material) && !emissiveTexture),
  };
  return Object.entries(FLAGS).reduce((sum, [name, bit]) => sum + (set[name as keyof typeof FLAGS] ? bit : 0), 0);
}

/** The parts of the shader that some materials need. */
export function featuresOf(materials: readonly Material[]): Record<string, boolean> {
  const any = (test: (material: Material) => unknown) => materials.some(test);
  return {
    ...Object.fromEntries(MAPS.map(({ name, property }) => [`HAS_${name}`, any((material) => material[property])])),
    CUTOUTS: any(({ alphaMode }) => alphaMode !== 'opaque'),
    BLENDS: any(({ alphaMode }) => alphaMode === 'blend'),
    GLOSS: any(
      ({ roughness, metallic, metallicRoughnessTexture, transmission, clearcoat }) =>
        roughness < 1 || metallicRoughnessTexture || metallic + transmission + clearcoat > 0,
    ),
    GLASS: any(({ transmission }) => transmission > 0),
    COAT: any(({ clearcoat }) => clearcoat > 0),
  };
}

function mapTexels({ offset, rotation, scale: [u, v], uvSet, wrapU, wrapV, magFilter }: Texture, place: Vector) {
  const [sin, cos] = [Math.sin(rotation), Math.cos(rotation)];
  const modes = [
    wrapU === 'repeat',
    wrapV === 'repeat',
    wrapU === 'mirror',
    wrapV === 'mirror',
    magFilter === 'nearest',
  ];
  const mode = modes.reduce((sum, isSet, bit) => sum + (Number(isSet) << bit), 0);
  return [...place, cos * u, -sin * u, sin * v, cos * v, ...offset, uvSet, mode];
}

/** `placeOf` gives a texture's corner and size in its atlas. */
export function materialTexels(material: Material, placeOf: (texture: Texture, atlas: AtlasName) => Vector): number[] {
  const { color, alphaMode, alphaCutoff, roughness, metallic, transmission, ior, thinWalled, unlit } = material;
  const distance = Math.max(material.attenuationDistance, 1e-9);
  const absorption = lightOf(material.attenuationColor).map((share) => -Math.log(Math.max(share, 1e-6)) / distance);
  return [
    [...lightOf(color), parseColor(color, 'A colour')[3]],
    [...emissionOf(material), alphaMode === 'blend' ? -1 : alphaCutoff],
    // To glTF, an index of 0 is an infinite one.
    [roughness, metallic, transmission, Math.max(ior || 1000, 1.0001)],
    [material.clearcoat, material.clearcoatRoughness, material.normalScale, Number(unlit)],
    [...absorption, Number(thinWalled)],
    ...MAPS.map(({ property, atlas }) => {
      const texture = material[property];
      return texture ? mapTexels(texture, placeOf(texture, atlas)) : Array<number>(12).fill(0);
    }),
  ].flat();
}
