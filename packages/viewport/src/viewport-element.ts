import { vec3 } from 'gl-matrix';
import { html, nothing, type CSSResultGroup } from 'lit';
import { cel, warmUp } from '../../cel/src/index.js';
import {
  choiceParser,
  numberParser,
  parseText,
  pathOfFile,
  sharedGpu,
  untilIdle,
  type Moment,
  type Presented,
} from '../../core/src/index.js';
import {
  PictureElement,
  setting,
  type Listen,
  type Picture,
  type PictureEventMap,
  type PoolValues,
} from '../../element/src/index.js';
import { DEFAULT_KEY, viewScene, type SceneView } from '../../scene/src/index.js';
import { pointOf } from './camera-element.js';
import { radians } from './camera/orbit.js';
import { Hotspots } from './layers/hotspots.js';
import { ModelElement } from './model-element.js';
import { pickScene, type Hit } from './pick.js';
import { Pacer, QUALITIES, type Quality } from './quality/pacer.js';
import { viewportStyles } from './styles.js';

/** How much of the progress of a .gltf its JSON stands for. Its buffers and textures are the rest. */
const SHARE_OF_JSON = 0.1;

export interface ViewportEventMap extends PictureEventMap {
  'camera-change': CustomEvent<{ source: 'user-interaction' | 'none' }>;
  'slow-frames': CustomEvent<{ fps: number }>;
}

/**
 * Shows a glTF model, or a scene that you build, cel-shaded.
 *
 * @tag rw-viewport
 * @slot - `<rw-pool>` and `<rw-pass>` children, and anything to show over the picture.
 * @slot poster - Shown in place of the `poster` image while the model loads.
 * @slot hotspot-* - Follows its `data-position`, in the scene or on the node named by `data-node`.
 * @fires slow-frames - With `quality="rich"`, frames have stayed slow. `detail.fps` says how slow.
 * @csspart poster - The poster image.
 * @csspart progress - The bar that shows how much has loaded.
 */
export class ViewportElement extends ModelElement {
  static override styles: CSSResultGroup = [PictureElement.styles, viewportStyles];

  declare addEventListener: Listen<ViewportEventMap>;
  declare removeEventListener: Listen<ViewportEventMap>;

  /** An image to show until the model does. */
  @setting(parseText) poster?: string;
  /** `eager` loads at once. `auto` and `lazy` wait until the element is in view or its picture is asked for. */
  @setting(choiceParser(['auto', 'lazy', 'eager']), 'auto') loading!: 'auto' | 'lazy' | 'eager';
  /** The screen's resolution: `rich` is full, `balanced` is capped, and `smooth` adapts to keep the display's rate. */
  @setting(choiceParser(QUALITIES), 'rich') quality!: Quality;

  readonly #hotspots = new Hotspots(this, (errors) => this.problems.set('hotspots', ...errors));
  readonly #pacer = new Pacer({
    slow: (fps) => this.dispatchEvent(new CustomEvent('slow-frames', { detail: { fps } })),
    sharpen: () => this.screen.invalidate(),
  });
  #composed: SceneView | undefined;
  #shownTime: number | undefined;
  /** Whether the screen has shown anything that could take the poster's place. */
  #revealed = false;
  /** Of the screen's last frame: whether it asked for another, and whether anything has changed since. */
  #wantsRedraw = false;
  #changed = false;
  #lastFrameDone: Promise<void> | undefined;
  #progress = 0;

  constructor() {
    super();
    this.addEventListener('progress', (event) => event.target === this && this.#heard(event));
  }

  /** What lies under a point of the window, such as a click's `clientX` and `clientY`. */
  pick(clientX: number, clientY: number): Hit | null {
    const { left, top, width, height } = this.screen.canvas.getBoundingClientRect();
    const x = (2 * (numberParser()(clientX, "pick()'s x") - left)) / width - 1;
    const y = 1 - (2 * (numberParser()(clientY, "pick()'s y") - top)) / height;
    if (!(Math.abs(x) <= 1 && Math.abs(y) <= 1)) return null;
    const aspect = this.screen.canvas.clientWidth / this.screen.canvas.clientHeight;
    return pickScene(this.scene, this.cameraFor(aspect).camera, aspect, x, y);
  }

  /** `pick()`, in the form that `<model-viewer>` has. As text, the two suit a hotspot's attributes. */
  positionAndNormalFromPoint(clientX: number, clientY: number) {
    const hit = this.pick(clientX, clientY);
    return hit && { position: pointOf(hit.position), normal: pointOf(hit.normal) };
  }

  protected override get defersLoading(): boolean {
    return this.loading !== 'eager' && !(this.loading === 'auto' && this.#seemsInView);
  }

  protected compose(moment: Moment, pools: readonly PoolValues[]): Picture {
    this.endScript();
    this.#composed = undefined;
    if (this.media) return { source: this.media };
    if (!moment.exact) this.advanceCamera();
    // The scene is left posed for that other time, and `pick()` should find what the screen shows.
    else if (moment.time !== this.#shownTime) this.screen.invalidate();

    const aspect = moment.width / moment.height;
    const { camera, theta } = this.cameraFor(aspect, moment);
    const options = this.lookOptions(pools, this.orbit.framing.bounds);
    if (theta && !this.scene.contents.key) {
      // The default key stays over the viewer's shoulder, so that no side of a model is dark.
      options.key!.direction ??= vec3.rotateY([0, 0, 0], DEFAULT_KEY.direction, [0, 0, 0], radians(theta));
    }
    // The floor stays where the scene was framed, when what stands on it is lifted.
    const groundLevel = Math.min(this.orbit.framing.bounds.min[1], this.scene.restBounds.min[1]);
    this.#composed = viewScene(this.scene, { ...options, camera, aspect, groundLevel });
    return { view: this.#composed, passes: [{ pass: cel }] };
  }

  protected override async presentPicture(moment: Moment): Promise<Presented | undefined> {
    const refines = this.#wantsRedraw && !this.#changed && !this.orbiting && moment.time === this.#shownTime;
    this.#changed = false;
    const size = this.#pacer.sizeFor(moment, this.quality, refines);
    const presented = await this.#pacer.time(async () => {
      await this.#lastFrameDone;
      moment = { ...moment, time: this.now }; // The clock may have run on, or been set, meanwhile.
      return super.presentPicture({ ...moment, ...size });
    });
    if (!presented) return undefined;
    // A software renderer can fall frames behind, and the next call that needs an answer would hold the page until then.
    this.#lastFrameDone = sharedGpu().then(
      ({ gl, software }) => (software ? untilIdle(gl) : undefined),
      () => {},
    );
    this.#wantsRedraw = presented.wantsRedraw;
    if (!this.#revealed && (this.model || this.media || !this.scene.bounds.empty)) {
      this.#revealed = true;
      this.requestUpdate();
    }
    this.#shownTime = moment.time;
    this.#hotspots.follow(this.#composed);
    return presented;
  }

  /** @internal */
  protected override needsFrame(): void {
    if (#changed in this) this.#changed = true;
    super.needsFrame();
  }

  /** @internal Starts the context while the model downloads. If there can be none, the first frame says so. */
  protected override demandChanged(): void {
    super.demandChanged();
    if (this.inView && this.#shownTime === undefined) sharedGpu().then(warmUp, () => {});
  }

  /** @internal */
  protected progressed(fraction: number): void {
    // A file of unknown length, or one that was not downloaded, has yet to say that it is whole.
    if (!this.#isSplit && (fraction < 1 || this.#progress === 1)) return;
    const detail = { totalProgress: SHARE_OF_JSON + fraction * (1 - SHARE_OF_JSON) };
    this.dispatchEvent(Object.assign(new ProgressEvent('progress'), { detail }));
  }

  protected override closeFile(): void {
    super.closeFile();
    this.#progress = 0;
    this.#revealed = false;
    this.#composed = this.#shownTime = undefined;
    this.#hotspots.follow(undefined);
    this.#pacer.reset();
  }

  protected override renderLayers(): unknown {
    const waits = !this.#revealed || this.problems.has('frame');
    const image = this.poster ? html`<img part="poster" src=${this.poster} alt="">` : nothing;
    const bar = html`<div part="progress" role="progressbar" aria-label="Loading"
      aria-valuenow=${Math.round(this.#progress * 100)} .style=${`scale: ${Math.max(this.#progress, 0.03)} 1`}></div>`;
    return html`${super.renderLayers()}<slot name="poster" ?hidden=${!waits}>${image}</slot>${
      this.state === 'starting' ? bar : nothing
    }${this.#hotspots.render()}<slot class="over"></slot>`;
  }

  /** The browser says what is in view only after the next paint, which is time that a download can use. */
  get #seemsInView(): boolean {
    if (this.screen.visible !== undefined || !this.src) return false;
    const { top, left, bottom, right } = this.getBoundingClientRect();
    return bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
  }

  get #isSplit(): boolean {
    return /\.gltf$/i.test(pathOfFile(this.src ?? ''));
  }

  /** It is the first listener, so the page's own hear the corrected share. */
  #heard({ detail, loaded }: ViewportEventMap['progress']): void {
    if (loaded && this.#isSplit) detail.totalProgress *= SHARE_OF_JSON;
    this.#progress = detail.totalProgress;
    this.requestUpdate();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'rw-viewport': ViewportElement;
  }
}
