import { nextTask } from '../../../core/src/index.js';
import { Geometry } from '../data/geometry.js';
import type { Level, Mesh } from '../nodes/mesh.js';

/** A geometry gets levels when all its copies together have this many triangles. */
const WORTHWHILE_TRIANGLES = 40_000;
const FEWEST_TRIANGLES = 32;
const NO_LEVELS: readonly Level[] = [];

const made = /* @__PURE__ */ new WeakMap<Geometry, { levels?: readonly Level[]; done: Promise<void> }>();

async function makeLevels(geometry: Geometry): Promise<Level[]> {
  const { simplifyInWorker } = await import('./simplifier.js');
  // An array may be a view of a whole file, all of which would be sent with it.
  const [normals, tangents, colors] = [geometry.normals, geometry.tangents, geometry.colors].map((list) =>
    list?.slice(),
  );
  const levels = [];
  for (const { shape, error } of await simplifyInWorker({
    positions: geometry.positions.slice(),
    normals,
    tangents,
    colors,
    uvs: geometry.uvs.map((set) => set.slice()),
    indices: geometry.triangles(),
  })) {
    levels.push({ geometry: new Geometry(shape), error });
    await nextTask();
  }
  return levels;
}

function request(geometry: Geometry) {
  if (!made.has(geometry)) {
    // Without levels the picture is still right, only slower.
    const levels = makeLevels(geometry).catch(() => NO_LEVELS);
    made.set(geometry, { done: levels.then((ready) => void (made.get(geometry)!.levels = ready)) });
  }
  return made.get(geometry)!;
}

const trianglesOf = ({ hasTriangles, elementCount, mode }: Geometry) =>
  hasTriangles ? elementCount / (mode === 'triangles' ? 3 : 1) : 0;

const keepsItsShape = ({ geometry, activeSkin }: Mesh) =>
  !activeSkin && geometry.morphs.length === 0 && !geometry.rewritten && geometry.drawCount === undefined;

/** The levels of detail of a list of meshes: their authors', or ones that are made in a worker where they help. */
export class SceneLevels {
  /** How many copies there are of each geometry that should have levels. */
  readonly #wanted = new Map<Geometry, number>();

  constructor(meshes: readonly Mesh[]) {
    for (const mesh of meshes) {
      const { geometry, instances, levels } = mesh;

      if (levels || trianglesOf(geometry) < FEWEST_TRIANGLES || !keepsItsShape(mesh)) continue;
      this.#wanted.set(geometry, (this.#wanted.get(geometry) ?? 0) + (instances?.capacity ?? 1));
    }
    for (const [geometry, copies] of this.#wanted)
      if (copies * trianglesOf(geometry) < WORTHWHILE_TRIANGLES) this.#wanted.delete(geometry);
  }

  /** One promise for each geometry with `fewestCopies` whose levels are not made yet. Asking starts the work. */
  pending(fewestCopies = 1): Promise<void>[] {
    return [...this.#wanted].flatMap(([geometry, copies]) =>
      copies < fewestCopies || request(geometry).levels ? [] : [request(geometry).done],
    );
  }

  /** From the finest to the coarsest, without the full geometry. */
  of(mesh: Mesh): readonly Level[] {
    const automatic = this.#wanted.has(mesh.geometry) && keepsItsShape(mesh);
    return mesh.levels ?? ((automatic && made.get(mesh.geometry)?.levels) || NO_LEVELS);
  }
}
