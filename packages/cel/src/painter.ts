import { setUniforms, type ProgramInfo } from 'twgl.js';
import type { Gpu, Uniforms } from '../../core/src/index.js';
import { Texture, type Look, type Material, type SceneContents } from '../../scene/src/index.js';
import { Cache } from './gpu/cache.js';
import { JoinedStore } from './gpu/joined-store.js';
import { SingleStore } from './gpu/single-store.js';
import { Textures } from './gpu/textures.js';
import type { Draw } from './plan/draws.js';
import type { Group, StorePlan } from './plan/groups.js';
import { PLACEMENT_TEXELS } from './plan/placements.js';
import { definesOf, type Features } from './shaders/features.js';
import { depthShader, surfaceShader } from './shaders/surface.js';
import { vertexShader } from './shaders/vertex.js';
import { surfaceOf, type Surface } from './surface.js';

/** What a frame on the screen may upload for the first time. The rest waits for the next one. */
const BYTES_A_FRAME = 24 * 2 ** 20;
const TEXTURE_UNITS = 10;

/** What all the draws of one eye share. */
export interface Scenery {
  /** 0 for the camera, and from 1 for the shadow maps, which take depth alone. */
  readonly eye: number;
  readonly features: Features;
  readonly uniforms: Uniforms;
}

function featuresOf({ store: { attributes, parts }, pose, group }: Draw, surface: Surface, scenery: Scenery): Features {
  const sizes = Object.fromEntries(attributes.map(({ array, size }) => [array, size]));
  const { colorMap, MASK, BLEND, LIT, normalMap } = surface.features;
  const shape = {
    COLORS: 'colors' in sizes,
    INFLUENCES: group.members[0].mesh.activeSkin && sizes.joints,
    MORPHS: !!pose && parts[0].morphs.length > 0,
  };
  if (scenery.eye > 0) return MASK || BLEND ? { ...shape, colorMap, MASK: true } : { ...shape, COLORS: false };
  const NORMALS = 'normals' in sizes;
  if (!LIT || !(NORMALS || parts[0].hasTriangles)) {
    const { emissiveMap, EMISSIVE } = surface.features;
    return { ...shape, colorMap, emissiveMap, EMISSIVE, MASK, BLEND, FOG: scenery.features.FOG };
  }
  return {
    ...shape,
    ...surface.features,
    ...scenery.features,
    NORMALS,
    TANGENTS: NORMALS && normalMap !== undefined && 'tangents' in sizes,
  };
}

/** Keeps a scene's buffers and textures on the GPU, and makes the calls that draw them. */
export class Painter {
  readonly #gpu: Gpu;
  readonly #stores = new Cache<string, SingleStore | JoinedStore>();
  readonly #textures: Textures;
  readonly #programs = new Map<string, ProgramInfo>();
  readonly #surfaces = new Map<Material, Surface>();
  #kept: { groups?: readonly Group[]; contents?: SceneContents } = {};
  #look!: Look;
  #bytesLeft = 0;
  /** Whether this frame left something out, to be uploaded in a later one. */
  behind = false;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#textures = new Textures(gpu);
  }

  /** Starts a frame, and frees what has left the scene. */
  begin(contents: SceneContents, groups: readonly Group[], look: Look, exact: boolean): void {
    if (groups !== this.#kept.groups)
      this.#stores.keepOnly(new Set(groups.flatMap(({ stores }) => stores.map(({ key }) => key))));
    if (contents !== this.#kept.contents)
      this.#textures.keepOnly([...contents.resources].filter((each) => each instanceof Texture));
    this.#kept = { groups, contents };
    this.#surfaces.clear();
    this.#look = look;
    this.#bytesLeft = exact ? Infinity : BYTES_A_FRAME;
    this.behind = false;
  }

  paint(draws: readonly Draw[], scenery: Scenery): void {
    const { gl } = this.#gpu;
    let current: ProgramInfo | undefined;
    for (const draw of draws) {
      const { material, store: plan, pose, mirrored } = draw;
      const surface = this.#surfaces.get(material) ?? surfaceOf(material, this.#look);
      this.#surfaces.set(material, surface);
      const features = featuresOf(draw, surface, scenery);
      const maps = surface.maps.filter(({ name }) => features[name] !== undefined);
      const uploads = this.#stores.size + this.#textures.uploads;
      const store = this.#affords(plan, maps) && this.#stores.obtain(plan.key, () => this.#createStore(plan));
      if (!store) continue;
      const textures = Object.fromEntries(
        maps.map(({ name, texture, kind }) => [name, this.#textures.get(texture, kind)]),
      );

      const program = this.#programFor(features, scenery.eye > 0);
      // An upload takes over a texture unit, so the shared textures are bound again after one.
      if (program !== current || uploads !== this.#stores.size + this.#textures.uploads) {
        gl.useProgram((current = program).program);
        setUniforms(program, scenery.uniforms);
      }
      const morphs = store instanceof SingleStore ? store.morphs : null;
      for (const uniforms of [surface.uniforms, textures]) setUniforms(program, uniforms);
      if (pose) setUniforms(program, { pose, morphs, vertexCount: plan.parts[0].vertexCount });
      gl.frontFace(mirrored ? gl.CW : gl.CCW);
      if (material.doubleSided || scenery.eye > 0) gl.disable(gl.CULL_FACE);
      else gl.enable(gl.CULL_FACE);
      if (features.BLEND && material.doubleSided) {
        // The far side of a clear thing goes under its near side.
        gl.enable(gl.CULL_FACE);
        gl.cullFace(gl.FRONT);
        if (plan.parts[0].hasTriangles) this.#call(draw, store, program, scenery.eye);
        gl.cullFace(gl.BACK);
      }
      this.#call(draw, store, program, scenery.eye);
    }
    for (let unit = 0; unit < TEXTURE_UNITS; unit++) gl.bindSampler(unit, null);
    gl.bindVertexArray(null);
    gl.disable(gl.CULL_FACE);
  }

  dispose(): void {
    this.#stores.dispose();
    this.#textures.dispose();
  }

  #call(
    { first, sightings, slots, store: { parts } }: Draw,
    store: SingleStore | JoinedStore,
    program: ProgramInfo,
    eye: number,
  ): void {
    setUniforms(program, { firstPlacement: first, slotCount: parts.length });
    if (store instanceof SingleStore) return store.draw(sightings.length);
    if (slots) return store.draw(eye, slots);
    const repeats = [...parts.keys()];
    const rest = sightings.length % parts.length;
    const whole = sightings.length - rest;
    if (whole > 0) store.draw(0, repeats, whole / parts.length);
    if (rest === 0) return;
    setUniforms(program, { firstPlacement: first + whole * PLACEMENT_TEXELS });
    store.draw(0, repeats, 1, rest / parts.length);
  }

  #affords({ key, parts, attributes }: StorePlan, maps: Surface['maps']): boolean {
    const vertices = this.#stores.has(key) ? 0 : parts.reduce((sum, { vertexCount }) => sum + vertexCount, 0);
    let bytes = vertices * attributes.reduce((sum, { size }) => sum + size * 4, 0);
    for (const { texture, kind } of maps) bytes += this.#textures.missingBytes(texture, kind);
    const affordable = bytes === 0 || this.#bytesLeft > 0;
    this.#bytesLeft -= bytes;
    this.behind ||= !affordable;
    return affordable;
  }

  #createStore({ parts, attributes }: StorePlan): SingleStore | JoinedStore {
    return parts.length > 1
      ? new JoinedStore(this.#gpu.gl, parts, attributes)
      : new SingleStore(this.#gpu, parts[0], attributes);
  }

  #programFor(features: Features, depthOnly: boolean): ProgramInfo {
    const defines = definesOf(features);
    const key = defines + depthOnly;
    if (!this.#programs.has(key)) {
      const fragment = defines + (depthOnly ? depthShader : surfaceShader)(features);
      this.#programs.set(
        key,
        this.#gpu.program({ name: 'The cel shader', vertex: defines + vertexShader(features), fragment }),
      );
    }
    return this.#programs.get(key)!;
  }
}
