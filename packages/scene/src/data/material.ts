import { choiceParser, parseBoolean, parseColor, type ColorInput } from '../../../core/src/index.js';
import {
  instanceOf,
  optional,
  parseAmount,
  parseDistance,
  parseNumber,
  parseOptionalColor,
  parseShare,
  watched,
  Watched,
} from '../watched.js';
import { Texture } from './texture.js';

const ALPHA_MODES = ['opaque', 'mask', 'blend'] as const;
export type AlphaMode = (typeof ALPHA_MODES)[number];

export type MaterialOptions = Partial<Omit<Material, keyof Watched | 'textures'>>;

const parseTexture = optional(instanceOf(Texture, 'a Texture'));

/** What a surface is made of, in glTF's terms. Colours are sRGB-encoded, as in CSS, and read back as four numbers. */
export class Material extends Watched {
  name = '';
  /** The albedo, with the alpha that `alphaMode` uses. */
  @watched(parseColor) color: ColorInput = 0xffffff;
  @watched(parseTexture) colorTexture: Texture | undefined;
  @watched(parseColor) emissive: ColorInput = 0;
  @watched(parseAmount) emissiveStrength = 1;
  @watched(parseTexture) emissiveTexture: Texture | undefined;
  @watched(parseTexture) normalTexture: Texture | undefined;
  @watched(parseNumber) normalScale = 1;
  /** Its red channel dims the ambient light. */
  @watched(parseTexture) occlusionTexture: Texture | undefined;
  @watched(parseShare) occlusionStrength = 1;
  /** Below 0.5, the surface is glossy and takes a highlight. */
  @watched(parseShare) roughness = 1;
  @watched(parseShare) metallic = 0;
  /** Green multiplies `roughness`, and blue `metallic`. */
  @watched(parseTexture) metallicRoughnessTexture: Texture | undefined;
  @watched(choiceParser(ALPHA_MODES)) alphaMode: AlphaMode = 'opaque';
  @watched(parseAmount) alphaCutoff = 0.5;
  @watched(parseBoolean) doubleSided = false;
  /** Shows the colour as it is, whatever the light. */
  @watched(parseBoolean) unlit = false;
  /** How much light passes through, as through glass. */
  @watched(parseShare) transmission = 0;
  /** Its red channel multiplies `transmission`. */
  @watched(parseTexture) transmissionTexture: Texture | undefined;
  @watched(parseAmount) ior = 1.5;
  /** Whether glass is a sheet, which does not bend light, and not the skin of a solid. */
  @watched(parseBoolean) thinWalled = false;
  /** What white light becomes after `attenuationDistance`, in the scene's units, inside solid glass. */
  @watched(parseColor) attenuationColor: ColorInput = 0xffffff;
  @watched(parseDistance) attenuationDistance = Infinity;
  @watched(parseShare) clearcoat = 0;
  /** Its red channel multiplies `clearcoat`. */
  @watched(parseTexture) clearcoatTexture: Texture | undefined;
  @watched(parseShare) clearcoatRoughness = 0;
  /** Its green channel multiplies `clearcoatRoughness`. */
  @watched(parseTexture) clearcoatRoughnessTexture: Texture | undefined;
  /** Takes the place of the look's `shadeColor`. */
  @watched(parseOptionalColor) shadeColor: ColorInput | undefined;
  /** Takes the place of the look's `rim`. */
  @watched(optional(parseAmount)) rim: number | undefined;
  /** Multiplies the width of the look's outline. */
  @watched(parseAmount) outline = 1;
  /** How far each instance is made lighter or darker by its seed. */
  @watched(parseShare) variation = 0;

  constructor(options: MaterialOptions = {}) {
    super();
    this.configure(options);
  }

  /** The textures that it has. */
  get textures(): Texture[] {
    const slots = [
      this.colorTexture,
      this.emissiveTexture,
      this.normalTexture,
      this.occlusionTexture,
      this.metallicRoughnessTexture,
      this.transmissionTexture,
      this.clearcoatTexture,
      this.clearcoatRoughnessTexture,
    ];
    return slots.filter((texture) => texture !== undefined);
  }
}
