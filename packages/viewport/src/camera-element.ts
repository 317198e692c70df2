import { html, nothing } from 'lit';
import {
  choiceParser,
  invalidValue,
  listOf,
  numberParser,
  parseBoolean,
  parseText,
  type Frame,
  type Moment,
  type Parser,
} from '../../core/src/index.js';
import { setting } from '../../element/src/index.js';
import { Camera, Scene, type SceneNode } from '../../scene/src/index.js';
import { Controls, type Moves } from './camera/controls.js';
import { Orbit, radians, type Stand } from './camera/orbit.js';
import { Turntable } from './camera/turntable.js';
import * as values from './camera/values.js';
import { LookElement } from './look-element.js';

export const parseMilliseconds = numberParser({ min: 0, units: { ms: 1, s: 1000 } });
const parseCamera: Parser<string | Camera> = (value, name) =>
  value instanceof Camera ? value : parseText(value, name);
const prefersStillness = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** The parts of the camera that the visitor loses when the page sets a setting. */
const TAKEN_BACK: Record<string, (keyof Stand)[] | undefined> = {
  cameraOrbit: ['theta', 'phi', 'radius'],
  cameraTarget: ['x', 'y', 'z'],
  fieldOfView: ['fieldOfView'],
};

/** Numbers that, as text, can be given back to the setting that they came from. */
const withText = <T extends object>(numbers: T, text: string): T =>
  Object.defineProperty(numbers, 'toString', { value: () => text });

export const pointOf = ([x, y, z]: readonly number[]) => withText({ x, y, z }, `${x}m ${y}m ${z}m`);

/**
 * The part of `<rw-viewport>` that has the scene, and the camera with its controls.
 *
 * @fires camera-change - The camera has moved. `detail.source` is `user-interaction` or `none`.
 * @csspart controls - What takes the focus and the pointer, with `camera-controls`.
 */
export abstract class CameraElement extends LookElement {
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', delegatesFocus: true };

  /** Lets the visitor orbit, pan and zoom, by mouse, touch and keyboard. */
  @setting(parseBoolean, false) cameraControls!: boolean;
  /** Takes zooming out of the controls. */
  @setting(parseBoolean, false) disableZoom!: boolean;
  /** Takes panning out of the controls. */
  @setting(parseBoolean, false) disablePan!: boolean;
  /** Which drags of a finger scroll the page: `pan-y`, `pan-x` or `none`. */
  @setting(choiceParser(['pan-y', 'pan-x', 'none']), 'pan-y') touchAction!: string;
  /** The angle round the target, the angle down from above, and the distance. */
  @setting(values.parseOrbit, '0deg 75deg 105%') cameraOrbit!: string;
  /** The least of each part of `camera-orbit`. */
  @setting(values.parseOrbit, 'auto auto auto') minCameraOrbit!: string;
  /** The most of each part of `camera-orbit`. */
  @setting(values.parseOrbit, 'auto auto auto') maxCameraOrbit!: string;
  /** The point that the camera circles. By default, the middle of the model. */
  @setting(values.parsePoint, 'auto auto auto') cameraTarget!: string | ArrayLike<number>;
  /** Degrees from the bottom of the picture to its top. */
  @setting(values.parseFieldOfView, values.DEFAULT_FIELD_OF_VIEW) fieldOfView!: number;
  /** Milliseconds in which the screen's camera covers most of the way to a new place. */
  @setting(parseMilliseconds, 50) interpolationDecay!: number;
  /** A camera of the scene, or its name, to look through in place of the orbit. */
  @setting(parseCamera) camera?: string | Camera;
  /** Turns the model round, unless the visitor has asked for reduced motion. */
  @setting(parseBoolean, false) autoRotate!: boolean;
  /** Milliseconds for which `auto-rotate` rests after the visitor has moved the camera. */
  @setting(parseMilliseconds, 3000) autoRotateDelay!: number;
  /** The speed of `auto-rotate`, in degrees. */
  @setting(values.parseTurnRate, values.DEFAULT_DEGREES_PER_SECOND) rotationPerSecond!: number;

  /** All that is drawn: the model of `src`, and whatever you add. */
  readonly scene = new Scene();

  /** @internal */
  protected readonly orbit = new Orbit(this);
  readonly #turntable = new Turntable();
  readonly #controls = new Controls(this, () => (this.#steerable && !this.held ? this.#moves : undefined));
  #mover: 'user-interaction' | 'none' = 'none';
  #announced = '';
  #stopWatchingCamera: (() => void) | undefined;

  readonly #moves: Moves = {
    turn: (theta, phi) => this.#byVisitor(() => this.orbit.turn(theta, phi)),
    zoom: (factor) => this.#byVisitor(() => this.orbit.zoom(factor)),
    pan: (right, up) => this.#byVisitor(() => this.orbit.pan(right, up, this.#spinAt())),
    reset: () => this.#byVisitor(() => this.orbit.reset()),
  };

  /** The names that `camera` can take. */
  get availableCameras(): string[] {
    return this.#cameras.map(({ name }) => name);
  }

  /** Where the orbit is on the screen, in radians and the scene's units. */
  getCameraOrbit(): { theta: number; phi: number; radius: number } {
    const { shown } = this.orbit;
    const [theta, phi] = [radians(shown.theta), radians(shown.phi)];
    const radius = this.orbit.distanceOf(shown, this.size.width / this.size.height);
    return withText({ theta, phi, radius }, `${theta}rad ${phi}rad ${radius}m`);
  }

  getCameraTarget(): { x: number; y: number; z: number } {
    const { x, y, z } = this.orbit.shown;
    return pointOf([x, y, z]);
  }

  /** In degrees. */
  getFieldOfView(): number {
    return this.orbit.shown.fieldOfView;
  }

  /** Puts the camera where it is heading, with no glide. */
  jumpCameraToGoal(): void {
    this.orbit.jump();
    this.pictureChanged();
  }

  override draw(frame: Frame): void {
    super.draw(frame);
    if (!frame.exact && this.orbiting) frame.requestRedraw();
  }

  /** @internal Whether the screen's camera moves by itself. */
  protected get orbiting(): boolean {
    return !this.media && !this.camera && (this.orbit.gliding || this.#turning);
  }

  /** @internal Moves the screen's camera on, for a frame that is not exact. */
  protected advanceCamera(): void {
    const now = performance.now();
    if (this.#controls.dragging) this.#turntable.touch(now);
    if (this.#turning) this.#turntable.advance(now, this.autoRotateDelay, this.rotationPerSecond);
    const stand = JSON.stringify(this.orbit.glide(now, prefersStillness() ? 0 : this.interpolationDecay));
    const detail = { source: this.#mover };
    if (stand !== this.#announced)
      queueMicrotask(() => this.dispatchEvent(new CustomEvent('camera-change', { detail })));
    this.#announced = stand;
  }

  /** @internal Turns the screen's model as far as an exact frame at that time has it. */
  protected turnTo(time: number): void {
    if (this.autoRotate) this.#turntable.degrees = this.rotationPerSecond * time;
  }

  /** @internal The camera for a moment, or as the screen has it. `theta` is set if it is the orbit's. */
  protected cameraFor(aspect: number, moment?: Moment): { camera: Camera; theta?: number } {
    const chosen = this.#chosenCamera();
    if (moment) this.#watchCamera(chosen);
    if (chosen) return { camera: chosen };
    const stand = moment?.exact ? this.orbit.goal : this.orbit.shown;
    const spin = this.#spinAt(moment);
    return { camera: this.orbit.cameraAt(stand, aspect, spin), theta: stand.theta + spin };
  }

  /** @internal Even the value that a setting already has takes the camera back, as a "reset view" button expects. */
  override writeSetting(...[declared, given]: Parameters<LookElement['writeSetting']>): void {
    super.writeSetting(declared, given);
    const parts = TAKEN_BACK[declared.key];
    if (!parts) return;
    this.orbit.reset(parts);
    this.#mover = 'none';
    if (this.scripted) this.orbit.jump();
    this.pictureChanged();
  }

  protected override settingChanged(key: string): void {
    if (key === 'autoRotate') {
      // Staying where it has got to would make later exact frames depend on the wall clock.
      if (this.#turntable.degrees && !this.scripted) this.orbit.displace(-this.#turntable.degrees);
      this.#turntable.degrees = 0;
    }
    super.settingChanged(key);
  }

  protected override releaseGpu(): void {
    super.releaseGpu();
    this.#watchCamera(undefined);
  }

  protected override renderLayers(): unknown {
    if (!this.#steerable) return nothing;
    const label = `${this.alt ? `${this.alt}. ` : ''}Arrow keys turn the view${this.disableZoom ? '' : ', and plus and minus zoom'}.`;
    return html`<div part="controls" role="application" aria-roledescription="3D view" aria-label=${label} tabindex="0"
      .style=${`touch-action: ${this.touchAction}`}></div>`;
  }

  get #steerable(): boolean {
    return this.cameraControls && !this.camera && !this.media;
  }

  get #turning(): boolean {
    return this.autoRotate && !prefersStillness();
  }

  get #cameras(): Camera[] {
    return this.scene.descendants().filter((node) => node instanceof Camera);
  }

  #spinAt(moment?: Moment): number {
    return -(moment?.exact && this.autoRotate ? this.rotationPerSecond * moment.time : this.#turntable.degrees);
  }

  /** The scene tells of its own cameras only. Another is heard through the topmost node that carries it. */
  #watchCamera(node: SceneNode | undefined): void {
    while (node?.parent) node = node.parent;
    this.#stopWatchingCamera?.();
    this.#stopWatchingCamera = node === this.scene ? undefined : node?.subscribe(() => this.pictureChanged());
  }

  /** A file names both a camera and its node, and either will do. */
  #chosenCamera(): Camera | undefined {
    const { camera } = this;
    const isNamed = ({ name, parent }: Camera) => name === camera || parent?.name === camera;
    const chosen = camera instanceof Camera ? camera : camera ? this.#cameras.find(isNamed) : undefined;
    if (chosen || !camera) this.problems.set('chosen camera');
    else {
      const names = listOf(this.availableCameras.map((name) => `"${name}"`)) || 'a camera of the scene, which has none';
      this.problems.set('chosen camera', invalidValue(`<${this.localName}> camera`, camera, names));
    }
    return chosen;
  }

  #byVisitor(move: () => void): void {
    move();
    this.#mover = 'user-interaction';
    this.#turntable.touch(performance.now());
    this.pictureChanged();
  }
}
