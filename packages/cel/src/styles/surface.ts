import { linearRgb, parseColor, type Uniforms } from '../../../core/src/index.js';
import type { Look, Material, Texture } from '../../../scene/src/index.js';
import { isBlended } from '../plan/groups.js';
import { MAPS, type Features } from '../shaders/features.js';

/** How much of a clear material still shows, since cel shading does not refract. */
const GLASS_OPACITY = 0.3;
const GLOSSY_BELOW = 0.5;

/** What a material asks of the shaders, under a look. */
export interface Surface {
  readonly features: Features;
  readonly uniforms: Uniforms;
  readonly maps: readonly ((typeof MAPS)[number] & { texture: Texture })[];
}

/** `KHR_texture_transform`'s matrix, which turns against the clock in a space where v runs down. */
function transformOf({ offset, rotation, scale: [u, v] }: Texture): number[] {
  const [sin, cos] = [Math.sin(rotation), Math.cos(rotation)];
  return [cos * u, -sin * u, sin * v, cos * v, ...offset];
}

export function surfaceOf(material: Material, look: Look): Surface {
  const { unlit, alphaMode, metallic, clearcoat, clearcoatRoughness } = material;
  const color = parseColor(material.color, 'color');
  const emissive = linearRgb(parseColor(material.emissive, 'emissive')).map(
    (channel) => channel * material.emissiveStrength,
  );
  const shadeColor = linearRgb(parseColor(material.shadeColor ?? look.shadeColor, 'shadeColor'));
  const rim = material.rim ?? look.rim;
  const roughness = clearcoat > 0 ? Math.min(material.roughness, clearcoatRoughness) : material.roughness;
  const opacity = (alphaMode === 'opaque' ? 1 : color[3]) * (1 - material.transmission * (1 - GLASS_OPACITY));
  const glows = !unlit && emissive.some((channel) => channel > 0);
  const glossy = !unlit && look.highlight > 0 && (roughness < GLOSSY_BELOW || !!material.metallicRoughnessTexture);

  const wanted = { colorMap: true, emissiveMap: glows, normalMap: !unlit, occlusionMap: !unlit, roughnessMap: glossy };
  const maps = MAPS.flatMap((map) => {
    const texture = material[map.property];
    return texture && wanted[map.name] ? [{ ...map, texture }] : [];
  });
  return {
    maps,
    features: {
      ...Object.fromEntries(maps.map(({ name, texture }) => [name, texture.uvSet])),
      LIT: !unlit,
      MASK: alphaMode === 'mask',
      BLEND: isBlended(material),
      TWO_SIDED: material.doubleSided,
      EMISSIVE: glows,
      SHADE: shadeColor.some((channel) => channel > 0),
      RIM: rim > 0,
      HIGHLIGHT: glossy,
    },
    uniforms: {
      ...Object.fromEntries(maps.map(({ name, texture }) => [`${name}Transform`, transformOf(texture)])),
      baseColor: [...linearRgb(color), opacity],
      alphaCutoff: alphaMode === 'mask' ? material.alphaCutoff : 0.5,
      normalScale: material.normalScale,
      occlusionStrength: material.occlusionStrength,
      finish: [roughness, metallic],
      emissive,
      shadeColor,
      rim,
    },
  };
}
