import { mat4, quat, vec3 } from 'gl-matrix';
import { invalidValue, parseBoolean, RenderwrightError, splitList, vectorParser } from '../../../core/src/index.js';
import { Bounds, identity, type Matrix } from '../bounds.js';
import { parseNumber, parseVector, Watched, type Vector } from '../watched.js';

export interface NodeOptions {
  name?: string;
  position?: ArrayLike<number>;
  /** A quaternion, or three angles in degrees about x, y and z, applied in that order. */
  rotation?: ArrayLike<number>;
  scale?: ArrayLike<number> | number;
  matrix?: ArrayLike<number>;
  hidden?: boolean;
  children?: readonly SceneNode[];
}

const parseQuaternion = vectorParser(4);

/** A place in the scene, which carries its children with it. Y is up, and a node faces its −Z. */
export class SceneNode extends Watched {
  name = '';
  #hidden = false;
  #parent: SceneNode | undefined;
  readonly #children = new Set<SceneNode>();
  readonly #pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
  /** A matrix that was given whole, which may hold a shear. */
  #givenMatrix: Matrix | undefined;
  readonly #world = identity();
  #worldIsStale = true;
  #worldVersion = 0;

  constructor({ children = [], ...options }: NodeOptions = {}) {
    super();
    this.configure(options);
    for (const child of children) this.add(child);
  }

  /** Hides it and all beneath it, lights too. */
  get hidden(): boolean {
    return this.#hidden;
  }

  set hidden(given: boolean) {
    if (parseBoolean(given, 'hidden') === this.#hidden) return;
    this.#hidden = !this.#hidden;
    this.changed(this);
  }

  get parent(): SceneNode | undefined {
    return this.#parent;
  }

  get children(): readonly SceneNode[] {
    return [...this.#children];
  }

  get position(): Vector {
    return Object.freeze([...this.#pose.position]);
  }

  set position(position: ArrayLike<number>) {
    this.setPart('position', parseVector(position, 'position'));
  }

  /** A quaternion. It can be set to three angles in degrees about x, y and z, applied in that order. */
  get rotation(): Vector {
    return Object.freeze([...this.#pose.rotation]);
  }

  set rotation(rotation: ArrayLike<number>) {
    const quaternion = [0, 0, 0, 1];
    if (splitList(rotation).length === 3)
      quat.fromEuler(quaternion, ...(parseVector(rotation, 'rotation') as [number, number, number]));
    else quat.normalize(quaternion, parseQuaternion(rotation, 'rotation'));
    this.setPart('rotation', quaternion);
  }

  get scale(): Vector {
    return Object.freeze([...this.#pose.scale]);
  }

  set scale(scale: ArrayLike<number> | number) {
    const even = splitList(scale).length === 1;
    this.setPart('scale', even ? Array<number>(3).fill(parseNumber(scale, 'scale')) : parseVector(scale, 'scale'));
  }

  /** A copy of its transform within its parent. */
  get matrix(): Matrix {
    const { position, rotation, scale } = this.#pose;
    return (
      this.#givenMatrix?.slice() ?? (mat4.fromRotationTranslationScale(identity(), rotation, position, scale) as Matrix)
    );
  }

  set matrix(given: ArrayLike<number>) {
    const matrix = (this.#givenMatrix = Float64Array.from(vectorParser(16)(given, 'matrix')));
    Object.assign(this.#pose, partsOf(matrix));
    this.#moved();
  }

  /** Its transform within the scene. It is always up to date, and must not be written to. */
  get worldMatrix(): Matrix {
    if (this.#worldIsStale) {
      if (this.#parent) mat4.multiply(this.#world, this.#parent.worldMatrix, this.matrix);
      else this.#world.set(this.matrix);
      this.#worldIsStale = false;
      this.#worldVersion++;
    }
    return this.#world;
  }

  /** Grows whenever `worldMatrix` may have changed. */
  get worldVersion(): number {
    return this.worldMatrix && this.#worldVersion;
  }

  get worldPosition(): Vector {
    return [...this.worldMatrix.subarray(12, 15)];
  }

  /** The way that it faces in the scene, of length 1. */
  get worldDirection(): Vector {
    const back = [...this.worldMatrix.subarray(8, 11)];
    return back.map((part) => -part / (Math.hypot(...back) || 1));
  }

  /** The box around the meshes shown in and beneath it, in the scene's space, as posed now. */
  get bounds(): Bounds {
    const bounds = new Bounds();
    for (const { ownBounds } of this.shown()) if (ownBounds) bounds.add(ownBounds);
    return bounds;
  }

  /** Like `bounds`, but with every model as it stands at rest, so that it holds still while they move. */
  get restBounds(): Bounds {
    const bounds = new Bounds();
    if (this.hidden) return bounds;
    for (const child of this.#children) bounds.add(child.restBounds);
    return bounds.add(this.ownBounds ?? new Bounds());
  }

  /** The box around what it draws itself, in the scene's space. */
  get ownBounds(): Bounds | undefined {
    return undefined;
  }

  /** Takes nodes as children, from any other parent. */
  add(...nodes: SceneNode[]): this {
    for (const node of nodes) {
      if (!(node instanceof SceneNode))
        throw invalidValue('A child', node, 'a node, such as a Mesh or an awaited loadModel()');
      if (node.contains(this)) {
        throw new RenderwrightError('node-cycle', `The node "${node.name}" cannot be put inside itself.`);
      }
      if (node.#parent === this) continue;
      node.detach();
      this.#children.add(node);
      node.#parent = this;
      node.#moved(true);
    }
    return this;
  }

  /** Takes the given children away. */
  remove(...nodes: SceneNode[]): this {
    for (const node of nodes) {
      if (!this.#children.delete(node)) continue;
      node.#parent = undefined;
      node.#moved();
      this.changed(node, true);
    }
    return this;
  }

  /** Takes it from its parent. */
  detach(): this {
    this.#parent?.remove(this);
    return this;
  }

  contains(node: SceneNode | undefined): boolean {
    while (node && node !== this) node = node.#parent;
    return node === this;
  }

  /** Itself and all beneath it, parents first. */
  descendants(): SceneNode[] {
    return this.#gather(() => true);
  }

  /** Those of its `descendants` that are not hidden, nor inside a hidden one. */
  shown(): SceneNode[] {
    return this.#gather((node) => !node.hidden);
  }

  /** The first node with this name, in or beneath it. */
  find(name: string): SceneNode | undefined {
    return this.descendants().find((node) => node.name === name);
  }

  /** Turns it to face a point of the scene. */
  lookAt(point: ArrayLike<number>, up: ArrayLike<number> = [0, 1, 0]): this {
    const target = parseVector(point, 'The point to look at');
    const fromWorld = this.#parent && (mat4.invert(identity(), this.#parent.worldMatrix) as Matrix | null);
    const top = parseVector(up, 'up');
    if (fromWorld) {
      vec3.transformMat4(target, target, fromWorld);
      vec3.transformMat4(top, top, fromWorld.fill(0, 12, 15));
    }
    const facing = (upwards: number[]) => mat4.targetTo(identity(), this.#pose.position, target, upwards) as Matrix;
    // Looking straight along `up` leaves no sideways direction.
    const matrix = [top, [0, 0, -1], [0, 1, 0]].map(facing).find(([x, y, z]) => x || y || z);
    if (matrix) this.rotation = partsOf(matrix).rotation;
    return this;
  }

  /** @internal Sets a part of the transform to values that are known to be good. */
  setPart(part: 'position' | 'rotation' | 'scale', values: ArrayLike<number>): void {
    const held = this.#pose[part];
    if (held.every((value, at) => value === values[at])) return;
    for (let at = 0; at < held.length; at++) held[at] = values[at];
    this.#givenMatrix = undefined;
    this.#moved();
  }

  /** `placed` is a node that was moved, hidden or shown, or else `regrouped`: added or removed. */
  protected override changed(placed?: SceneNode, regrouped?: boolean): void {
    super.changed();
    this.#parent?.changed(placed, regrouped);
  }

  #gather(enters: (node: SceneNode) => boolean, found: SceneNode[] = []): SceneNode[] {
    if (!enters(this)) return found;
    found.push(this);
    for (const child of this.#children) child.#gather(enters, found);
    return found;
  }

  #moved(regrouped?: boolean): void {
    this.#expireWorld();
    this.changed(this, regrouped);
  }

  #expireWorld(): void {
    if (this.#worldIsStale) return;
    this.#worldIsStale = true;
    for (const child of this.#children) child.#expireWorld();
  }
}

/** A matrix with each of its axes divided by a scale. */
export const unscaled = (matrix: Matrix, scale = mat4.getScaling([0, 0, 0], matrix)): Matrix =>
  matrix.map((value, at) => (at < 12 ? value / scale[at >> 2] : value));

function partsOf(matrix: Matrix): Record<'position' | 'rotation' | 'scale', number[]> {
  const scale = mat4.getScaling([0, 0, 0], matrix) as number[];
  if (mat4.determinant(matrix) < 0) scale[0] *= -1;
  // gl-matrix finds the wrong rotation under an uneven scale, so it is given none.
  const rotation = mat4.getRotation([0, 0, 0, 1], unscaled(matrix, scale)) as number[];
  return {
    position: [...matrix.subarray(12, 15)],
    rotation: rotation.every(Number.isFinite) ? rotation : [0, 0, 0, 1],
    scale,
  };
}
