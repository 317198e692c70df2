import type { Bounds } from '../bounds.js';
import { parseFog, parseSky, type Fog, type Sky } from '../look.js';
import { watched, type Watched } from '../watched.js';
import { KeyLight, Pool } from './lights.js';
import { Mesh } from './mesh.js';
import { Model } from './model.js';
import { SceneNode, type NodeOptions } from './node.js';
import { Volume } from './volume.js';

/** What a scene shows, as flat lists. */
export interface SceneContents {
  readonly meshes: readonly Mesh[];
  /** The hidden ones too. */
  readonly allMeshes: readonly Mesh[];
  readonly pools: readonly Pool[];
  readonly volumes: readonly Volume[];
  readonly key: KeyLight | undefined;
  readonly bounds: Bounds;
  /** The geometries, materials, textures and instances of every mesh, hidden ones too. */
  readonly resources: ReadonlySet<Watched>;
}

type Collected = SceneContents & { version: number; models: Model[] };

function resourcesOf(meshes: Mesh[]): Set<Watched> {
  const resources = new Set<Watched>();
  for (const node of meshes) {
    if (!resources.has(node.material)) for (const texture of node.material.textures) resources.add(texture);
    resources.add(node.geometry).add(node.material);
    if (node.instances) resources.add(node.instances);
    for (const { geometry } of node.levels ?? []) resources.add(geometry);
  }
  return resources;
}

/** The root of the nodes. `subscribe` hears of any change to them, or to their geometries, materials and textures. */
export class Scene extends SceneNode {
  @watched(parseFog) fog: Fog | undefined;
  @watched(parseSky) sky: Sky | undefined;
  /** @internal Hears which node was moved, hidden or shown, and whether it was added or removed. */
  onPlace: ((node: SceneNode, regrouped?: boolean) => void) | undefined;
  #contents: Collected | undefined;
  #subscribers = 0;
  readonly #watching = new Map<Watched, () => void>();
  #resourceVersions = 0;

  constructor({ children, ...options }: NodeOptions & Partial<Pick<Scene, 'fog' | 'sky'>> = {}) {
    super({ children });
    this.configure(options);
  }

  /** It is the same object for as long as nothing changes. */
  get contents(): SceneContents {
    return this.#collect();
  }

  override get bounds(): Bounds {
    return this.contents.bounds;
  }

  override subscribe(changed: () => void): () => void {
    const stop = super.subscribe(changed);
    let subscribed = true;
    this.#subscribers++;
    this.#watch(this.contents.resources);
    return () => {
      stop();
      if (subscribed && --this.#subscribers === 0) this.#watch(new Set());
      subscribed = false;
    };
  }

  /** Ends a frame's poses: a model's next `pose` starts a new blend. `viewScene` calls it. */
  settle(): void {
    for (const model of this.#collect().models) model.settle();
  }

  protected override changed(placed?: SceneNode, regrouped?: boolean): void {
    if (placed) this.onPlace?.(placed, regrouped);
    super.changed(placed, regrouped);
  }

  #collect(): Collected {
    const known = this.#contents;
    if (known?.version === this.version && versionSum(known.resources) === this.#resourceVersions) return known;
    const all = this.descendants();
    const shown = this.shown();
    const allMeshes = all.filter((node) => node instanceof Mesh);
    const resources = resourcesOf(allMeshes);
    this.#resourceVersions = versionSum(resources);
    if (this.#subscribers > 0) this.#watch(resources);
    return (this.#contents = {
      version: this.version,
      meshes: shown.filter((node) => node instanceof Mesh),
      allMeshes,
      pools: shown.filter((node) => node instanceof Pool),
      volumes: shown.filter((node) => node instanceof Volume),
      key: shown.find((node) => node instanceof KeyLight),
      models: all.filter((node) => node instanceof Model),
      bounds: super.bounds,
      resources,
    });
  }

  /** Only a scene that someone listens to listens in turn, so that a shared material keeps no other scene alive. */
  #watch(resources: ReadonlySet<Watched>): void {
    for (const [resource, stop] of this.#watching)
      if (!resources.has(resource) && this.#watching.delete(resource)) stop();
    for (const resource of resources) {
      if (!this.#watching.has(resource))
        this.#watching.set(
          resource,
          resource.subscribe(() => this.changed()),
        );
    }
  }
}

function versionSum(resources: ReadonlySet<Watched>): number {
  let sum = 0;
  for (const { version } of resources) sum += version;
  return sum;
}
