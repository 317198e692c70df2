import type { Gpu, Program, Uniforms } from '../../core/src/index.js';
import { Texture, type Mesh, type SceneContents } from '../../scene/src/index.js';
import { Cache } from './gpu/cache.js';
import { JoinedStore } from './gpu/joined-store.js';
import { programOf } from './gpu/programs.js';
import { SingleStore } from './gpu/single-store.js';
import { Textures } from './gpu/textures.js';
import type { Draw } from './plan/draws.js';
import type { Group, StorePlan } from './plan/groups.js';
import { PLACEMENT_TEXELS } from './plan/placements.js';
import type { Style, Styles } from './styles/styles.js';

/** What a frame on the screen may upload for the first time. The rest waits for the next one. */
const BYTES_A_FRAME = 24 * 2 ** 20;
const TEXTURE_UNITS = 10;

/** Keeps a scene's buffers and textures on the GPU, and makes the calls that draw them. */
export class Painter {
  readonly #gpu: Gpu;
  readonly #stores = new Cache<string, SingleStore | JoinedStore>();
  readonly #textures: Textures;
  #kept: { groups?: readonly Group[]; contents?: SceneContents } = {};
  #uploadedAhead: readonly Group[] | undefined;
  #styles!: Styles;
  readonly #drawn = new WeakSet<Mesh>();
  #bytesLeft = 0;
  /** Whether this frame left something out, to be uploaded in a later one. */
  behind = false;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    this.#textures = new Textures(gpu);
  }

  /** Starts a frame, and frees what has left the scene. */
  begin(contents: SceneContents, groups: readonly Group[], styles: Styles, exact: boolean): void {
    if (groups !== this.#kept.groups)
      this.#stores.keepOnly(new Set(groups.flatMap(({ stores }) => stores.map(({ key }) => key))));
    if (contents !== this.#kept.contents)
      this.#textures.keepOnly([...contents.resources].filter((each) => each instanceof Texture));
    this.#kept = { groups, contents };
    this.#styles = styles;
    this.#bytesLeft = exact ? Infinity : BYTES_A_FRAME;
    this.behind = false;
  }

  /** Makes one missing joined store, and says whether there was one. They are slow to make, and a crowd soon needs all. */
  uploadAhead(groups: readonly Group[]): boolean {
    if (groups === this.#uploadedAhead) return false;
    const missing = groups
      .flatMap(({ stores }) => stores)
      .find(({ key, parts }) => parts.length > 1 && !this.#stores.has(key));
    if (missing) this.#storeOf(missing);
    else this.#uploadedAhead = groups;
    return missing !== undefined;
  }

  /** `eye` is 0 for the camera, and counts from 1 for the shadow maps, which take depth alone. */
  paint(draws: readonly Draw[], eye: number, shared: Uniforms): void {
    const { gl } = this.#gpu;
    let current: { program?: Program; style?: Style; uploads?: number } = {};
    for (const draw of draws) {
      const { group, material, store: plan, pose, mirrored } = draw;
      const style = this.#styles.of(group, plan, eye > 0);
      if (!this.#affords(group, plan, style.maps)) continue;
      const store = this.#storeOf(plan);
      const maps = style.maps.map(({ name, texture, kind }) => ({ [name]: this.#textures.get(texture, kind) }));
      const program = programOf(this.#gpu, style.shader);
      // An upload takes over a texture unit, so the shared textures are bound again after one.
      const uploads = this.#stores.size + this.#textures.uploads;
      const rebinds = program !== current.program || uploads !== current.uploads;
      if (rebinds) program.use(shared);
      if (rebinds || style.uniforms !== current.style?.uniforms) {
        for (const uniforms of [style.uniforms, ...maps]) program.set(uniforms);
      }
      current = { program, style, uploads };
      if (pose && store instanceof SingleStore)
        program.set({ pose, morphs: store.morphs, vertexCount: plan.parts[0].vertexCount });

      gl.frontFace(mirrored ? gl.CW : gl.CCW);
      // The far side of a clear thing goes under its near side.
      const farSideFirst = style.features.BLEND && material.doubleSided && plan.parts[0].hasTriangles;
      gl[farSideFirst || !(material.doubleSided || eye > 0) ? 'enable' : 'disable'](gl.CULL_FACE);
      if (farSideFirst) {
        gl.cullFace(gl.FRONT);
        this.#call(draw, store, program, eye);
        gl.cullFace(gl.BACK);
      }
      this.#call(draw, store, program, eye);
    }
    for (let unit = 0; unit < TEXTURE_UNITS; unit++) gl.bindSampler(unit, null);
    gl.bindVertexArray(null);
    gl.disable(gl.CULL_FACE);
  }

  dispose(): void {
    this.#stores.dispose();
    this.#textures.dispose();
  }

  #storeOf({ key, parts, attributes }: StorePlan): SingleStore | JoinedStore {
    return this.#stores.obtain(key, () =>
      parts.length > 1
        ? new JoinedStore(this.#gpu.gl, parts, attributes)
        : new SingleStore(this.#gpu, parts[0], attributes),
    );
  }

  #call(draw: Draw, store: SingleStore | JoinedStore, program: Program, eye: number): void {
    const { first, sightings, slots, kept } = draw;
    const { parts } = draw.store;
    const startAt = (copy: number) => program.set({ firstPlacement: first + copy * PLACEMENT_TEXELS });
    program.set({ firstPlacement: first, slotCount: parts.length });
    if (store instanceof SingleStore) return store.draw(sightings.length);
    if (slots) return store.draw(eye, slots);
    if (kept) return kept.forEach((side) => store.drawKept(side, (call) => startAt(call * parts.length)));
    const repeats = [...parts.keys()];
    const rest = sightings.length % parts.length;
    const whole = sightings.length - rest;
    if (whole > 0) store.draw(0, repeats, whole / parts.length);
    if (rest === 0) return;
    startAt(whole);
    store.draw(0, repeats, 1, rest / parts.length);
  }

  #affords({ members }: Group, { key, parts, attributes }: StorePlan, maps: Style['maps']): boolean {
    const vertices = this.#stores.has(key) ? 0 : parts.reduce((sum, { vertexCount }) => sum + vertexCount, 0);
    let bytes = vertices * attributes.reduce((sum, { size }) => sum + size * 4, 0);
    for (const { texture, kind } of maps) bytes += this.#textures.missingBytes(texture, kind);
    // What is already on the screen must not blink out when its batch or its material changes.
    const affordable = bytes === 0 || this.#bytesLeft > 0 || members.some(({ mesh }) => this.#drawn.has(mesh));
    if (affordable) for (const { mesh } of members) this.#drawn.add(mesh);
    this.#bytesLeft -= bytes;
    this.behind ||= !affordable;
    return affordable;
  }
}
