import { vec3 } from 'gl-matrix';
import type { Length } from '../../../element/src/index.js';
import { Camera } from '../../../scene/src/index.js';
import { NOTHING_FRAMED, type Framing } from './framing.js';
import { parseOrbit, parsePoint, type OrbitValues } from './values.js';

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;
const clamp = (value: number, min = -Infinity, max = Infinity) => Math.min(Math.max(value, min), max);

/** The element's settings for the camera. */
export interface OrbitSettings {
  readonly cameraOrbit: string;
  readonly minCameraOrbit: string;
  readonly maxCameraOrbit: string;
  readonly cameraTarget: string | ArrayLike<number>;
  readonly fieldOfView: number;
}

/** Where the camera stands. Angles are in degrees, and the radius is for a picture that is at least square. */
export type Stand = Record<'theta' | 'phi' | 'radius' | 'x' | 'y' | 'z' | 'fieldOfView', number>;

const PARTS = ['theta', 'phi', 'radius', 'x', 'y', 'z', 'fieldOfView'] as const;
const HOME = { theta: 0, phi: 75, radius: { value: 1.05, relative: true } };
/** How far the visitor may go, where the page sets no limit. Radii are shares of the fitting distance. */
const REACH = { phi: [22.5, 157.5], radius: [0.1, 3] };
/** Of the distance to the target. A nearer plane would make close surfaces flicker once the camera is inside the scene. */
const NEAR_SHARE = 0.01;
/** A glide ends this close to its goal, in degrees or in hundredths of the radius. */
const ARRIVED = 0.01;

const withinHalfTurn = (degrees: number) => degrees - 360 * Math.round(degrees / 360);

/** A camera that circles a target: where the page put it, moved by the visitor, and gliding between the two. */
export class Orbit {
  framing: Framing = NOTHING_FRAMED;
  readonly #settings: OrbitSettings;
  /** What the visitor has changed. */
  #moved: Partial<Stand> = {};
  #shown: Stand | undefined;
  #glidedAt: number | undefined;

  constructor(settings: OrbitSettings) {
    this.#settings = settings;
  }

  get goal(): Stand {
    return this.#limited({ ...this.#home(), ...this.#moved });
  }

  /** What the screen has, on its way to the goal. */
  get shown(): Stand {
    return this.#shown ?? this.goal;
  }

  get gliding(): boolean {
    return this.#glidedAt !== undefined;
  }

  /** Gives parts of the camera back to the page, by default all. */
  reset(parts: readonly (keyof Stand)[] = PARTS): void {
    for (const part of parts) delete this.#moved[part];
    // The short way round, however often the visitor has circled, unless that is past a limit.
    const isFree = (this.#read('minCameraOrbit').theta ?? this.#read('maxCameraOrbit').theta) === undefined;
    if (this.#shown && isFree)
      this.#shown.theta = this.goal.theta + withinHalfTurn(this.#shown.theta - this.goal.theta);
  }

  /** Turns what is shown and leaves the goal, so that it glides back the short way. */
  displace(theta: number): void {
    this.#shown = { ...this.shown, theta: this.shown.theta + withinHalfTurn(theta) };
  }

  /** Ends any glide. */
  jump(): void {
    this.#shown = this.#glidedAt = undefined;
  }

  turn(theta: number, phi: number): void {
    const { goal } = this;
    this.#move('theta', goal.theta + theta);
    this.#move('phi', goal.phi + phi, REACH.phi);
  }

  /** Multiplies the distance. */
  zoom(factor: number): void {
    const reach = REACH.radius.map((share) => share * this.#fittingDistance);
    this.#move('radius', this.goal.radius * factor, reach);
  }

  /** Slides the target across the picture, by shares of the picture's height, but never far from the model. */
  pan(right: number, up: number, spin: number): void {
    const { goal } = this;
    const { worldMatrix } = this.cameraAt(goal, 1, spin);
    const height = 2 * goal.radius * Math.tan(radians(goal.fieldOfView / 2));
    const { bounds, radius } = this.framing;
    for (const [axis, part] of (['x', 'y', 'z'] as const).entries()) {
      const step = (worldMatrix[axis] * right + worldMatrix[4 + axis] * up) * height;
      this.#move(part, goal[part] + step, [bounds.center[axis] - radius, bounds.center[axis] + radius]);
    }
  }

  /** Moves what is shown towards the goal. `decay` is the time in which it covers 63% of the way, as `now` in ms. */
  glide(now: number, decay: number): Stand {
    const { goal, shown } = this;
    const remains = decay > 0 ? Math.exp(-(now - (this.#glidedAt ?? now - 1000 / 60)) / decay) : 0;
    const next = { ...goal };
    for (const part of PARTS) next[part] += (shown[part] - goal[part]) * remains;
    const unitOf = (part: keyof Stand) => (part.length === 1 || part === 'radius' ? goal.radius / 100 : 1);
    const arrived = PARTS.every((part) => Math.abs(next[part] - goal[part]) <= ARRIVED * unitOf(part));
    this.#glidedAt = arrived ? undefined : now;
    return (this.#shown = arrived ? goal : next);
  }

  /** A radius that the page gives as a share grows in a tall picture, so that the model still fits across it. */
  distanceOf({ radius, fieldOfView }: Stand, aspect: number): number {
    if (aspect >= 1 || this.#read('cameraOrbit').radius?.relative === false) return radius;
    const half = radians(fieldOfView / 2);
    return (radius * Math.sin(half)) / Math.sin(Math.atan(Math.tan(half) * aspect));
  }

  /** `spin` is added to the stand's theta. */
  cameraAt(stand: Stand, aspect: number, spin: number): Camera {
    const { x, y, z, phi, theta, fieldOfView } = stand;
    const distance = this.distanceOf(stand, aspect);
    const near = distance * NEAR_SHARE || undefined;
    const camera = new Camera({ fieldOfView, near, rotation: [phi - 90, theta + spin, 0] });
    const position = [x, y, z];
    vec3.scaleAndAdd(position, position, camera.worldDirection, -distance);
    camera.position = position;
    return camera;
  }

  get #fittingDistance(): number {
    return this.framing.radius / Math.sin(radians(this.#settings.fieldOfView / 2));
  }

  #read(setting: 'cameraOrbit' | 'minCameraOrbit' | 'maxCameraOrbit'): OrbitValues {
    return parseOrbit(this.#settings[setting], setting);
  }

  #metres(length: Length | undefined): number | undefined {
    return length && length.value * (length.relative ? this.#fittingDistance : 1);
  }

  #limits(setting: 'minCameraOrbit' | 'maxCameraOrbit'): Partial<Stand> {
    const { radius, ...angles } = this.#read(setting);
    return { ...angles, radius: this.#metres(radius) };
  }

  #home(): Stand {
    const { cameraTarget, fieldOfView } = this.#settings;
    const { theta = HOME.theta, phi = HOME.phi, radius = HOME.radius } = this.#read('cameraOrbit');
    const { center } = this.framing.bounds;
    const [x, y, z] = parsePoint(cameraTarget, 'cameraTarget').map((given, axis) => given ?? center[axis]);
    return { theta, phi, radius: this.#metres(radius)!, x, y, z, fieldOfView };
  }

  #limited(stand: Stand): Stand {
    const [min, max] = [this.#limits('minCameraOrbit'), this.#limits('maxCameraOrbit')];
    for (const part of PARTS) stand[part] = clamp(stand[part], min[part], max[part]);
    return stand;
  }

  /** The default reach gives way to the page's limits, and to where the page put the camera. */
  #move(part: keyof Stand, to: number, [low, high]: number[] = [-Infinity, Infinity]): void {
    const home = this.#home()[part];
    const min = this.#limits('minCameraOrbit')[part] ?? Math.min(low, home);
    const max = this.#limits('maxCameraOrbit')[part] ?? Math.max(high, home);
    this.#moved[part] = clamp(to, min, max);
  }
}
