import { quat } from 'gl-matrix';
import { nameOfFile, parseText, vectorParser, type FileInput, type Moment } from '../../core/src/index.js';
import { setting, type FrameHook, type OpenedFile } from '../../element/src/index.js';
import { checkModelSize, loadModel, type Model } from '../../scene/src/index.js';
import { CameraElement, parseMilliseconds, pointOf } from './camera-element.js';
import { frameAsPosed, NOTHING_FRAMED, type Framing } from './camera/framing.js';
import { SceneFramer } from './camera/scene-framer.js';
import { parseOrientation } from './camera/values.js';
import { ClipPlayer } from './clip-player.js';

/** The part of `<rw-viewport>` that loads the model of `src`, frames it and plays its clips. */
export abstract class ModelElement extends CameraElement {
  /** The clip to play, by name or number. By default, the first. */
  @setting(parseText) animationName?: string;
  /** Milliseconds in which the screen fades from one clip to the next. */
  @setting(parseMilliseconds, 300) animationCrossfadeDuration!: number;
  /** The set of materials to use, of those that the file offers. */
  @setting(parseText) variantName?: string;
  /** Turns the model: roll about z, then pitch about x, then yaw about y. */
  @setting(parseOrientation, '0deg 0deg 0deg') orientation!: string;
  /** Scales the model along x, y and z. */
  @setting(vectorParser(3), '1 1 1') scale!: string | ArrayLike<number>;

  #files: Iterable<File> = [];
  #model: Model | undefined;
  #player: ClipPlayer | undefined;
  readonly #framer = new SceneFramer(this.scene);
  readonly #hooks = new Set<FrameHook>();
  #moment: Moment | undefined;
  #stopWatchingScene = () => {};

  constructor() {
    super();
    this.scene.onPlace = (node, regrouped) => {
      if (!this.scripted && !this.#model) this.#framer.place(node, regrouped);
    };
    // The first hook, so that the page's own can pose over it.
    super.onFrame((_, moment) => this.#beginFrame(moment));
  }

  /** @internal Hears how much of the files that a .gltf names has arrived. */
  protected abstract progressed(fraction: number): void;

  /** The buffers and textures of a .gltf that `src` gives as a File. Set them first. */
  get files(): Iterable<File> {
    return this.#files;
  }

  // A plain field would overwrite a value that was set before the element was defined.
  set files(files: Iterable<File>) {
    this.#files = files;
  }

  /** What `src` loaded. */
  get model(): Model | undefined {
    return this.#model;
  }

  /** The names that `animation-name` can take. */
  get availableAnimations(): string[] {
    return this.#model?.availableAnimations ?? [];
  }

  /** The names that `variant-name` can take. */
  get availableVariants(): string[] {
    return this.#model?.availableVariants ?? [];
  }

  /** The place in the clip, in seconds. Setting it ends a fade between clips. */
  override get currentTime(): number {
    return super.currentTime;
  }

  override set currentTime(seconds: number) {
    super.currentTime = seconds;
    this.#player?.endFade();
    this.turnTo(this.now);
  }

  /** `<model-viewer>`'s name for `playbackRate`. */
  get timeScale(): number {
    return this.playbackRate;
  }

  set timeScale(rate: number) {
    this.playbackRate = rate;
  }

  /** The size of what is framed. */
  getDimensions(): { x: number; y: number; z: number } {
    return pointOf(this.orbit.framing.bounds.size);
  }

  /** The middle of what is framed. */
  getBoundingBoxCenter(): { x: number; y: number; z: number } {
    return pointOf(this.orbit.framing.bounds.center);
  }

  /** Frames the whole scene as it stands now. */
  updateFraming(): void {
    this.#frame(this.#framer.frameAll());
    this.pictureChanged();
  }

  override onFrame(hook: FrameHook): () => void {
    const remove = super.onFrame(hook);
    this.#hooks.add(hook);
    this.#framer.forgetOpening();
    return () => {
      remove();
      if (this.#hooks.delete(hook)) this.#framer.forgetOpening();
    };
  }

  override subscribe(changed: () => void): () => void {
    const stops = [super.subscribe(changed), this.#watchScene()];
    return () => stops.forEach((stop) => stop());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stopWatchingScene = this.#watchScene();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopWatchingScene();
  }

  protected override get contentDuration(): number | undefined {
    return this.#player ? this.#player.clip?.duration || undefined : super.contentDuration;
  }

  protected override checkFileSize(bytes: number, input: FileInput): void {
    checkModelSize(bytes, input);
  }

  protected async openFile({ blob, url, input, signal }: OpenedFile): Promise<void> {
    const file = /^".*"$/.test(nameOfFile(input)) ? new File([blob], nameOfFile(input).slice(1, -1)) : blob;
    const onProgress = (fraction: number) => this.progressed(fraction);
    const model = await loadModel(file, {
      baseUrl: url,
      files: input instanceof Blob ? this.files : [],
      signal,
      onProgress,
    });
    signal.throwIfAborted();
    this.scene.add((this.#model = model));
    this.#place(model);
    this.#frameModel(model);
    this.#player = new ClipPlayer(model);
    this.#chooseClip();
    if (this.#moment) this.#pose(this.#moment); // A hook may have set `src`, for its own frame.
    this.#chooseVariant();
    this.problems.set('model', ...model.warnings);
  }

  protected closeFile(): void {
    if (!this.#model) return;
    this.#model.detach();
    this.#model = this.#player = undefined;
    this.orbit.reset();
    this.#framer.place(this.scene, true);
    this.#frame(NOTHING_FRAMED);
    for (const topic of ['model', 'clip', 'variant']) this.problems.set(topic);
  }

  /** @internal The page's hooks have run. */
  protected endScript(): void {
    if (!this.#model) this.#frame(this.#framer.afterHooks(this.#hooks.size > 0));
    this.#moment = undefined;
  }

  protected override settingChanged(key: string): void {
    if (this.#model && (key === 'orientation' || key === 'scale')) {
      this.#place(this.#model);
      if (!this.scripted) this.#frameModel(this.#model);
    }
    if (key === 'variantName') this.#chooseVariant();
    if (key === 'animationName') this.#switchClip();
    super.settingChanged(key);
  }

  /** Only while it is shown, so that a material shared with another scene does not keep the element alive. */
  #watchScene(): () => void {
    return this.scene.subscribe(() => this.pictureChanged());
  }

  #place(model: Model): void {
    const [roll, pitch, yaw] = parseOrientation(this.orientation, 'orientation');
    model.rotation = quat.fromEuler([0, 0, 0, 1], pitch, yaw, roll, 'yxz');
    model.scale = vectorParser(3)(this.scale, 'scale');
  }

  #frameModel(model: Model): void {
    if (model.clips.length > 0) model.rest();
    this.#frame(frameAsPosed(model));
  }

  #frame(framing: Framing | undefined): void {
    if (!framing || framing === this.orbit.framing) return;
    this.orbit.framing = framing;
    this.orbit.jump();
  }

  async #beginFrame(moment: Moment): Promise<void> {
    if (!this.#model) this.#frame(this.#framer.beforeHooks());
    this.#moment = moment;
    if (!this.#model && !this.media && this.#framer.needsOpening && moment.time !== 0) {
      for (const hook of [...this.#hooks]) await hook(0, { ...moment, time: 0, index: 0 });
      moment.signal.throwIfAborted();
      this.#framer.afterHooks();
    }
    this.scene.settle(); // No weighted pose is left over from a frame that was dropped.
    if (this.paused) this.#player?.endFade();
    this.#pose(moment);
  }

  #pose({ time, exact }: Moment): void {
    this.#player?.pose(this.loop ? time : Math.min(time, this.duration || Infinity), exact);
  }

  #chooseClip(): void {
    this.problems.attempt('clip', () => this.#player?.choose(this.animationName));
  }

  #chooseVariant(): void {
    this.problems.attempt('variant', () => this.#model && (this.#model.variant = this.variantName));
  }

  /** The page's choice starts the clip from its beginning. A hook's choice leaves the time to the hook. */
  #switchClip(): void {
    const [player, from, at] = [this.#player, this.#player?.clip, this.now];
    this.#chooseClip();
    if (!player || !from || player.clip === from) return;
    if (this.scripted) return this.#pose(this.#moment!);
    this.clock.seek(0);
    player.fadeFrom(from, at, this.animationCrossfadeDuration / 1000, this.loop);
  }
}
