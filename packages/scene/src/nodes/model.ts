import { invalidValue, listOf } from '../../../core/src/index.js';
import type { Clip } from '../animation/clip.js';
import { Poser, type Layer } from '../animation/poser.js';
import { Bounds } from '../bounds.js';
import type { Material } from '../data/material.js';
import { optional, parseAmount, parseNumber } from '../watched.js';
import type { Mesh } from './mesh.js';
import { SceneNode, type NodeOptions } from './node.js';

export interface ModelOptions extends NodeOptions {
  clips?: readonly Clip[];
  /** For each name, the meshes whose material it replaces. */
  variants?: ReadonlyMap<string, ReadonlyMap<Mesh, Material>>;
  warnings?: readonly Error[];
}

const oneOf = (names: readonly string[], kind: string) =>
  names.length > 0 ? listOf(names.map((name) => `"${name}"`)) : `one of the model's ${kind}, of which it has none`;

/** Nodes with their clips and material variants, as from one file. */
export class Model extends SceneNode {
  readonly clips: readonly Clip[];
  /** What was wrong with the file but did not stop it from showing, such as a missing texture. */
  readonly warnings: readonly Error[];
  readonly #poser: Poser;
  readonly #variants: NonNullable<ModelOptions['variants']>;
  readonly #ownMaterials = new Map<Mesh, Material>();
  readonly #atRest: Bounds;
  #variant: string | undefined;
  #layers: Layer[] = [];

  constructor({ clips = [], variants = new Map(), warnings = [], children, ...options }: ModelOptions = {}) {
    super({ children });
    this.#atRest = this.bounds;
    this.configure(options);
    this.clips = clips;
    this.warnings = warnings;
    this.#variants = variants;
    this.#poser = new Poser(clips);
  }

  override get restBounds(): Bounds {
    return this.hidden || this.clips.length === 0 ? super.restBounds : new Bounds().add(this.#atRest, this.worldMatrix);
  }

  get availableAnimations(): string[] {
    return this.clips.map(({ name }) => name);
  }

  get availableVariants(): string[] {
    return [...this.#variants.keys()];
  }

  /** The set of materials in use. Undefined for the model's own. */
  get variant(): string | undefined {
    return this.#variant;
  }

  set variant(name: string | undefined) {
    const materials = name ? this.#variants.get(name) : [];
    if (!materials) throw invalidValue('The variant', name, oneOf(this.availableVariants, 'variants'));
    if (name === this.#variant) return;
    for (const [mesh, own] of this.#ownMaterials) mesh.material = own;
    this.#ownMaterials.clear();
    for (const [mesh, material] of materials) {
      this.#ownMaterials.set(mesh, mesh.material);
      mesh.material = material;
    }
    this.#variant = name || undefined;
  }

  /** A clip by its name or its place. Throws an error that lists the names. */
  clip(name: string | number): Clip {
    const clip = typeof name === 'number' ? this.clips[name] : this.clips.find((each) => each.name === name);
    if (clip) return clip;
    throw invalidValue('The animation', name, oneOf(this.availableAnimations, 'animations'));
  }

  /**
   * Stands the model as a clip has it at `time`, in seconds: it waits before 0 and repeats after the end. Calls with a
   * `weight` blend within one frame. A call with none starts afresh, and takes what later weights leave of 1.
   */
  pose(name: string | number, time: number, weight?: number): void {
    const clip = this.clip(name);
    const seconds = parseNumber(time, "A pose's time");
    const layer = {
      clip,
      time: seconds > clip.duration ? seconds % clip.duration || 0 : seconds,
      weight: optional(parseAmount)(weight, "A pose's weight"),
    };
    const isRepeat = (other: Layer) => other.clip === clip && other.weight !== undefined;
    this.#layers = layer.weight === undefined ? [layer] : [...this.#layers.filter((other) => !isRepeat(other)), layer];
    this.#poser.apply(this.#layers);
  }

  /** Puts back all that `pose` has moved. */
  rest(): void {
    this.#poser.apply((this.#layers = []));
  }

  /** @internal */
  settle(): void {
    this.#layers = [];
  }
}
