import { mat4 } from 'gl-matrix';
import { identity, type Matrix, type Mesh, type Vector } from '../../../scene/src/index.js';

/** One place at which a mesh is drawn. */
export interface Copy {
  /** To the scene's space, less the tracer's origin. */
  readonly matrix: Matrix;
  readonly tint: Vector;
}

export const WHITE: Vector = [1, 1, 1, 1];

export const instancesOf = ({ activeSkin, instances }: Mesh): Mesh['instances'] => (activeSkin ? undefined : instances);

export const copyCount = (mesh: Mesh): number => instancesOf(mesh)?.count ?? 1;

export const isTinted = (mesh: Mesh): boolean => {
  const instances = instancesOf(mesh);
  return !!instances && (!!instances.colors || mesh.material.variation > 0);
};

function tintOf({ instances, material }: Mesh, copy: number): Vector {
  const tint = new Float32Array(4);
  instances!.writeTint(copy, material.variation, tint);
  return [...tint];
}

export function copiesOf(mesh: Mesh, origin: Vector): Copy[] {
  const world = mesh.activeSkin ? identity() : mesh.worldMatrix.slice();
  for (let axis = 0; axis < 3; axis++) world[12 + axis] -= origin[axis];
  const instances = instancesOf(mesh);
  if (!instances) return [{ matrix: world, tint: WHITE }];
  return Array.from({ length: instances.count }, (_, copy) => ({
    matrix: mat4.multiply(identity(), world, instances.matrices.subarray(copy * 16, copy * 16 + 16)) as Matrix,
    tint: isTinted(mesh) ? tintOf(mesh, copy) : WHITE,
  }));
}
