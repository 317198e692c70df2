import { messageOf, RenderwrightError, toEncoded } from '../../../core/src/index.js';
import { Material } from '../data/material.js';
import { Texture, type TextureImage, type Wrap } from '../data/texture.js';
import { once, type GltfFile } from './file.js';
import { readImage } from './images.js';
import { itemOf, Refusal } from './refusals.js';
import type { MaterialJson, TextureInfo } from './schema.js';

const WRAPS: Record<number, Wrap | undefined> = { 33071: 'clamp', 33648: 'mirror' };
const [NEAREST, LINEAR, NEAREST_MIPMAP_NEAREST, NEAREST_MIPMAP_LINEAR] = [9728, 9729, 9984, 9986];

/** Exporters write factors a little outside their range. */
const share = (factor: number) => Math.min(1, Math.max(0, factor));

/** glTF's colours are linear, and the scene's are sRGB-encoded. */
export const encodedColor = ([r, g, b, alpha = 1]: number[]): number[] =>
  [toEncoded(r), toEncoded(g), toEncoded(b), alpha].map(share);

function textureReader(file: GltfFile): (info: TextureInfo | undefined) => Promise<Texture | undefined> {
  const imageAt = once((index: number) => readImage(file, index));

  /** The first of a texture's images that can be read. A model shows without one, but not past a limit. */
  const imageOf = once(async (index: number): Promise<TextureImage | undefined> => {
    const { source, extensions = {} } = itemOf(file.json.textures, index, 'texture');
    const { EXT_texture_webp: webp, EXT_texture_avif: avif, KHR_texture_basisu: ktx2 } = extensions;
    let fault: unknown;
    for (const choice of [webp?.source, avif?.source, source, ktx2?.source]) {
      try {
        if (choice !== undefined) return await imageAt(choice);
      } catch (thrown) {
        file.resources.signal.throwIfAborted();
        if (thrown instanceof Refusal) throw thrown;
        fault ??= thrown;
      }
    }
    if (fault && !file.warnings.some(({ cause }) => cause === fault)) {
      const message = `The model is shown without one of its textures. ${messageOf(fault)}`;
      file.warnings.push(new RenderwrightError('missing-texture', message, { cause: fault }));
    }
    return undefined;
  });

  return async (info) => {
    const image = info && (await imageOf(info.index));
    if (!image) return undefined;
    const { sampler } = file.json.textures![info.index];
    const { wrapS = 0, wrapT = 0, magFilter, minFilter = 0 } = file.json.samplers?.[sampler ?? -1] ?? {};
    const { texCoord = info.texCoord, offset, rotation, scale } = info.extensions?.KHR_texture_transform ?? {};
    return new Texture({
      image,
      wrapU: WRAPS[wrapS],
      wrapV: WRAPS[wrapT],
      magFilter: magFilter === NEAREST ? 'nearest' : 'linear',
      minFilter: [NEAREST, NEAREST_MIPMAP_NEAREST, NEAREST_MIPMAP_LINEAR].includes(minFilter) ? 'nearest' : 'linear',
      mipmaps: ![NEAREST, LINEAR].includes(minFilter),
      uvSet: texCoord,
      offset,
      rotation,
      scale,
    });
  };
}

/** The older specular-glossiness workflow, in the terms of the newer. */
function surfaceOf({ pbrMetallicRoughness = {}, extensions }: MaterialJson): typeof pbrMetallicRoughness {
  const older = extensions?.KHR_materials_pbrSpecularGlossiness;
  if (!older) return pbrMetallicRoughness;
  const { diffuseFactor: baseColorFactor, diffuseTexture: baseColorTexture, glossinessFactor = 1 } = older;
  return { baseColorFactor, baseColorTexture, metallicFactor: 0, roughnessFactor: 1 - glossinessFactor };
}

/** Gives the material with an index, or the default one. */
export function materialReader(file: GltfFile): (index: number | undefined) => Promise<Material> {
  const readTexture = textureReader(file);
  return once(async (index) => {
    const json = index === undefined ? {} : itemOf(file.json.materials, index, 'material');
    const { extensions = {}, emissiveFactor = [0, 0, 0] } = json;
    const surface = surfaceOf(json);
    const {
      KHR_materials_transmission: glass,
      KHR_materials_volume: solid,
      KHR_materials_clearcoat: coat,
    } = extensions;
    const slots = Object.entries({
      colorTexture: surface.baseColorTexture,
      metallicRoughnessTexture: surface.metallicRoughnessTexture,
      emissiveTexture: json.emissiveTexture,
      normalTexture: json.normalTexture,
      occlusionTexture: json.occlusionTexture,
      transmissionTexture: glass?.transmissionTexture,
      clearcoatTexture: coat?.clearcoatTexture,
      clearcoatRoughnessTexture: coat?.clearcoatRoughnessTexture,
    });
    const textures = Object.fromEntries(
      await Promise.all(slots.map(async ([slot, info]) => [slot, await readTexture(info)] as const)),
    );
    // Without its texture, a factor of white would make the whole surface glow.
    const glow = json.emissiveTexture && !textures.emissiveTexture ? [0, 0, 0] : emissiveFactor;
    const excess = Math.max(1, ...glow);
    return new Material({
      ...textures,
      name: json.name,
      color: encodedColor(surface.baseColorFactor ?? [1, 1, 1]),
      metallic: share(surface.metallicFactor ?? 1),
      roughness: share(surface.roughnessFactor ?? 1),
      emissive: encodedColor(glow.map((channel) => channel / excess)),
      emissiveStrength: (extensions.KHR_materials_emissive_strength?.emissiveStrength ?? 1) * excess,
      normalScale: json.normalTexture?.scale,
      occlusionStrength: share(json.occlusionTexture?.strength ?? 1),
      alphaMode: json.alphaMode === 'MASK' ? 'mask' : json.alphaMode === 'BLEND' ? 'blend' : 'opaque',
      alphaCutoff: json.alphaCutoff,
      doubleSided: json.doubleSided,
      unlit: extensions.KHR_materials_unlit !== undefined,
      transmission: share(glass?.transmissionFactor ?? 0),
      thinWalled: glass && !solid?.thicknessFactor,
      attenuationColor: encodedColor(solid?.attenuationColor ?? [1, 1, 1]),
      attenuationDistance: solid?.attenuationDistance,
      ior: extensions.KHR_materials_ior?.ior,
      clearcoat: share(coat?.clearcoatFactor ?? 0),
      clearcoatRoughness: share(coat?.clearcoatRoughnessFactor ?? 0),
    });
  });
}
