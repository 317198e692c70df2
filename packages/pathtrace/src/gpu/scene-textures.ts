import { mat4 } from 'gl-matrix';
import { createTexture, linearRgb, parseColor, type Frame, type Gpu, type Uniforms } from '../../../core/src/index.js';
import {
  Pool,
  toVolumeTexture,
  VolumeTexture,
  type SceneView,
  type Vector,
  type Volume,
} from '../../../scene/src/index.js';
import { REFLECTANCE_SIDE, reflectanceTable } from '../reflectance.js';
import { sobolPoints } from '../sampling.js';
import { MAPS, materialTexels, type AtlasName } from '../scene/materials.js';
import { Table } from '../scene/table.js';
import type { TracedScene } from '../scene/traced-scene.js';
import { poolTexels } from '../view.js';
import { Atlas } from './atlas.js';
import type { Canvas } from './canvas.js';
import { TableTextures } from './table-textures.js';

/** All the textures that the path shader reads of a scene. */
export class SceneTextures {
  readonly tables: TableTextures;
  readonly #gl: WebGL2RenderingContext;
  readonly #atlases: Record<AtlasName, Atlas>;
  readonly #reflectances: WebGLTexture;
  readonly #points = new Table();
  readonly #materials = new Table();
  readonly #pools = new Table();
  #smoke: { volume: Volume; copy: VolumeTexture } | undefined;
  #sceneVersion = -1;

  constructor(gpu: Gpu) {
    const gl = (this.#gl = gpu.gl);
    const side = REFLECTANCE_SIDE;
    this.tables = new TableTextures(gpu);
    this.#atlases = { colors: new Atlas(gpu, gl.SRGB8_ALPHA8), data: new Atlas(gpu, gl.RGBA8) };
    this.#points.assign(sobolPoints());
    this.#reflectances = createTexture(gl, { width: side, height: side }, { storage: gl.R16F });
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, side, side, gl.RED, gl.FLOAT, reflectanceTable());
  }

  /** Uploads what has changed. */
  uniformsFor(frame: Frame, canvas: Canvas, scene: TracedScene, { pools }: SceneView): Uniforms {
    if (this.#sceneVersion !== scene.version) this.#takeMaterials(frame, canvas, scene);
    this.#sceneVersion = scene.version;
    this.#pools.assign(poolTexels(pools, scene.origin));
    const { triangles, trees, emitters, bakedTriangles } = scene;
    const tables = {
      nodes: trees.nodes,
      placements: trees.placements,
      corners: triangles.corners,
      normals: triangles.normals,
      uvs: triangles.uvs,
      tints: triangles.tints,
      emitters: emitters.table,
      materials: this.#materials,
      pools: this.#pools,
      points: this.#points,
    };
    return {
      ...Object.fromEntries(Object.entries(tables).map(([name, table]) => [name, this.tables.get(table)])),
      links: this.tables.get(trees.links, { scalars: true }),
      colorsAtlas: this.#atlases.colors.texture,
      dataAtlas: this.#atlases.data.texture,
      reflectances: this.#reflectances,
      emitterCount: emitters.count,
      emitterPower: emitters.power || 1,
      bakedTriangles,
    };
  }

  /** Undefined without a volume, or if its box is flat. */
  smokeUniforms(volume: Volume | undefined, origin: Vector): Uniforms | undefined {
    if (this.#smoke?.volume !== volume) {
      this.#smoke?.copy.dispose();
      this.#smoke = volume && { volume, copy: new VolumeTexture(this.#gl, volume) };
    }
    const toVolume = volume && toVolumeTexture(volume);
    if (!toVolume) return undefined;
    const { texture, occupied, extinction } = this.#smoke!.copy.catchUp();
    return {
      volume: texture,
      toVolume: [...mat4.translate(toVolume, toVolume, [...origin])],
      volumeLow: occupied.empty ? [0, 0, 0] : occupied.min,
      volumeHigh: occupied.empty ? [0, 0, 0] : occupied.max,
      volumeCells: volume.cells,
      smokeColor: linearRgb(parseColor(volume.color, 'color')),
      extinction,
      emission: volume.emission,
      fireHasPool: volume.shown().some((node) => node instanceof Pool),
    };
  }

  dispose(): void {
    for (const part of [this.tables, ...Object.values(this.#atlases), this.#smoke?.copy]) part?.dispose();
    this.#gl.deleteTexture(this.#reflectances);
  }

  #takeMaterials(frame: Frame, canvas: Canvas, { materials }: TracedScene): void {
    for (const [name, atlas] of Object.entries(this.#atlases)) {
      const maps = MAPS.filter((map) => map.atlas === name);
      const textures = materials.flatMap((material) => maps.flatMap(({ property }) => material[property] ?? []));
      atlas.hold(frame, canvas, textures);
    }
    this.#materials.assign(
      materials.flatMap((material) =>
        materialTexels(material, (texture, atlas) => this.#atlases[atlas].placeOf(texture)),
      ),
    );
  }
}
