import { SceneLevels, type Mesh, type SceneContents } from '../../../scene/src/index.js';
import { isBlended, isRigid, planGroups, type Group } from './groups.js';
import { sameItems } from './same-items.js';

/** How a scene's meshes are grouped into draws. Moving and hiding them leaves the groups as they are. */
export class Plan {
  groups: readonly Group[] = [];
  shown: ReadonlySet<Mesh> = new Set();
  /** What the groups were made from. */
  contents: SceneContents | undefined;
  #levels = new SceneLevels([]);
  #levelsToCome = 0;
  #signature: unknown[] = [];

  /** The levels that are not made yet, for geometries with `fewestCopies`. */
  pending(fewestCopies: number): Promise<void>[] {
    return this.#levels.pending(fewestCopies);
  }

  /** Catches up with a scene, and with the levels that have been made since the last time. */
  update(contents: SceneContents, withLevels: boolean): void {
    const { allMeshes, meshes } = contents;
    const changed = contents !== this.contents;
    if (changed) {
      this.contents = contents;
      this.#levels = new SceneLevels(allMeshes);
      this.shown = new Set(meshes);
    }
    const pending = withLevels ? this.#levels.pending().length : -1;
    if (!changed && pending === this.#levelsToCome) return;
    this.#levelsToCome = pending;

    const signature = [];
    for (const mesh of allMeshes) {
      const { geometry, material, instances, activeSkin } = mesh;
      const levels = this.#levels.of(mesh);
      signature.push(mesh, geometry, isRigid(geometry), instances, activeSkin, levels);
      signature.push(material, isBlended(material), !material.normalTexture);
      for (const { uvSet } of material.textures) signature.push(uvSet);
      for (const level of mesh.levels ?? []) signature.push(isRigid(level.geometry));
    }
    if (sameItems(signature, this.#signature)) return;
    this.#signature = signature;
    this.groups = planGroups(allMeshes, this.#levels);
  }
}
