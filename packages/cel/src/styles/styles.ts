import type { ShaderSource } from '../../../core/src/index.js';
import type { Material, SceneView } from '../../../scene/src/index.js';
import { poolFeatures } from '../lights/pools.js';
import type { Group, StorePlan } from '../plan/groups.js';
import { sameItems } from '../plan/same-items.js';
import { definesOf, type Features } from '../shaders/features.js';
import { depthShader, surfaceShader } from '../shaders/surface.js';
import { vertexShader } from '../shaders/vertex.js';
import { surfaceOf, type Surface } from './surface.js';

/** How one store of one group is drawn, for the camera or for a shadow map. */
export interface Style extends Surface {
  readonly shader: ShaderSource;
}

function featuresOf({ members }: Group, { attributes, parts }: StorePlan, all: Features, depthOnly: boolean): Features {
  const sizes = Object.fromEntries(attributes.map(({ array, size }) => [array, size]));
  const { colorMap, emissiveMap, normalMap, EMISSIVE, MASK, BLEND, LIT, FOG } = all;
  const shape = { INFLUENCES: members[0].mesh.activeSkin && sizes.joints, MORPHS: parts[0].morphs.length > 0 };
  const [COLORS, NORMALS] = ['colors' in sizes, 'normals' in sizes];
  if (depthOnly) return MASK || BLEND ? { ...shape, COLORS, colorMap, MASK: true } : shape;
  if (!LIT || !(NORMALS || parts[0].hasTriangles))
    return { ...shape, COLORS, colorMap, emissiveMap, EMISSIVE, MASK, BLEND, FOG };
  return { ...shape, ...all, COLORS, NORMALS, TANGENTS: NORMALS && normalMap !== undefined && 'tangents' in sizes };
}

/** The shaders and uniforms of a scene's materials under a view, which are worked out again only when they change. */
export class Styles {
  #view!: SceneView;
  #lighting: Features = {};
  #causes: unknown[] = [];
  #materials = new WeakMap<Material, { versions: number[]; surface: Surface; styles: WeakMap<StorePlan, Style[]> }>();
  readonly #shaders = new Map<string, ShaderSource>();

  update(view: SceneView): void {
    const { fog, look, pools } = (this.#view = view);
    this.#lighting = { FOG: !!fog, SHADOWS: look.shadows, ...poolFeatures(pools) };
    const causes = [...Object.values(this.#lighting), look.rim, look.highlight, ...look.shadeColor];
    if (!sameItems(causes, this.#causes)) this.#materials = new WeakMap();
    this.#causes = causes;
  }

  of(group: Group, store: StorePlan, depthOnly: boolean): Style {
    const { material } = group;
    const versions = [material, ...material.textures].map(({ version }) => version);
    let known = this.#materials.get(material);
    if (!known || !sameItems(known.versions, versions)) {
      known = { versions, surface: surfaceOf(material, this.#view.look), styles: new WeakMap() };
      this.#materials.set(material, known);
    }
    const styles = known.styles.get(store) ?? [];
    known.styles.set(store, styles);
    return (styles[Number(depthOnly)] ??= this.#make(group, store, known.surface, depthOnly));
  }

  #make(group: Group, store: StorePlan, surface: Surface, depthOnly: boolean): Style {
    const features = featuresOf(group, store, { ...surface.features, ...this.#lighting }, depthOnly);
    const defines = definesOf(features);
    const key = defines + depthOnly;
    if (!this.#shaders.has(key)) {
      const fragment = defines + (depthOnly ? depthShader : surfaceShader)(features);
      this.#shaders.set(key, { name: 'The cel shader', vertex: defines + vertexShader(features), fragment });
    }
    const maps = surface.maps.filter(({ name }) => features[name] !== undefined);
    return { features, maps, uniforms: surface.uniforms, shader: this.#shaders.get(key)! };
  }
}
