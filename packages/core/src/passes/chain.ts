import { asError, RenderwrightError } from '../errors.js';
import type { Frame } from '../frame/frame.js';
import type { FrameSource, Moment, Pixels } from '../frame/source.js';
import type { Size } from '../gpu/targets.js';
import { stageOf, STAGES, type AnyPass, type PassUse, type View } from './definition.js';
import { PassInstance } from './instance.js';
import { resolveParams } from './params.js';
import { PassFault, runChain, startsHdr, type ChainRun } from './run.js';

/** What a chain draws. It has a `source`, or a `view` and a pass of the `light` stage. */
export interface ChainSettings {
  readonly source?: FrameSource;
  readonly view?: View;
  readonly passes: readonly PassUse[];
  /** The height at which widths count in single pixels. By default the source's own, or else the frame's. */
  readonly shownHeight?: number;
  /** Hears of a pass that cannot run, and the rest still draws. Without it, the frame fails. */
  readonly onError?: (error: unknown) => void;
}

const explainFault = ({ name }: AnyPass, thrown: unknown) =>
  asError(thrown, 'pass-failed', `The "${name}" pass failed`);

/** A source with passes over it, which is a source itself. The settings are asked for anew at each frame. */
export class PassChain implements FrameSource {
  readonly fills = true;
  readonly #settings: () => ChainSettings;
  #instances: PassInstance[] = [];
  #run: ChainRun | undefined;
  #onError: ChainSettings['onError'];

  constructor(settings: () => ChainSettings) {
    this.#settings = settings;
  }

  get inputs(): FrameSource[] {
    const { source } = this.#settings();
    return source ? [source] : [];
  }

  get size(): Size | undefined {
    return this.#settings().source?.size;
  }

  get duration(): number | undefined {
    return this.#settings().source?.duration;
  }

  get hdr(): boolean {
    return this.#run !== undefined && startsHdr(this.#run);
  }

  get now(): number | undefined {
    return this.#settings().source?.now;
  }

  async ready(): Promise<void> {
    await this.#settings().source?.ready?.();
  }

  subscribe(changed: () => void): () => void {
    return this.#settings().source?.subscribe?.(changed) ?? (() => {});
  }

  hold(): () => void {
    return this.#settings().source?.hold?.() ?? (() => {});
  }

  async prepare(moment: Moment): Promise<void> {
    const { source, view, passes, onError, ...settings } = this.#settings();
    this.#onError = onError;
    const instances = this.#instantiate(this.#order(this.#expand(passes), view));
    await source?.ready?.();
    const shownHeight = settings.shownHeight ?? source?.size?.height ?? moment.height;
    const settingsAt = ({ values }: PassInstance, { height }: Size) =>
      ({ params: values, pixelScale: height / shownHeight, view }) as Parameters<PassInstance['prepare']>[1];

    const layOut = () => {
      // Sizes run backwards, since a pass may have all before it drawn smaller.
      const sizes = new Map<PassInstance, Size>();
      let size: Size = { width: moment.width, height: moment.height };
      for (const instance of run.instances.toReversed()) {
        sizes.set(instance, size);
        try {
          size = instance.pass.inputSize?.(size, settingsAt(instance, size)) ?? size;
        } catch (thrown) {
          this.#drop(run, new PassFault(instance, thrown));
        }
      }
      return { sourceSize: size, sizes };
    };
    const run: ChainRun = { source, view, instances, layOut };
    const { sourceSize, sizes } = layOut();

    await source?.prepare?.({ ...moment, ...sourceSize });
    moment.signal.throwIfAborted();
    for (const instance of run.instances) {
      const own = sizes.get(instance)!;
      await instance.prepare({ ...moment, ...own }, settingsAt(instance, own)).catch((thrown: unknown) => {
        moment.signal.throwIfAborted();
        this.#drop(run, new PassFault(instance, thrown));
      });
    }
    moment.signal.throwIfAborted();
    this.#run = run;
  }

  draw(frame: Frame): void {
    const run = this.#run;
    if (!run) throw new RenderwrightError('not-prepared', 'A source with passes must be prepared before it is drawn.');
    for (;;) {
      try {
        return runChain(frame, run);
      } catch (thrown) {
        if (!(thrown instanceof PassFault) || frame.gl.isContextLost()) throw thrown;
        this.#drop(run, thrown);
      }
    }
  }

  pixels(moment: Moment): Pixels | undefined {
    return this.#run?.instances.length === 0 ? this.#run.source?.pixels?.(moment) : undefined;
  }

  release(): void {
    this.#instantiate([]);
    this.#run = undefined;
    this.#settings().source?.release?.();
  }

  #report(error: unknown): void {
    if (!this.#onError) throw error;
    this.#onError(error);
  }

  #drop(run: ChainRun, { instance, cause }: PassFault): void {
    this.#report(explainFault(instance.pass, cause));
    run.instances = run.instances.filter((each) => each !== instance);
  }

  #expand(uses: readonly PassUse[]): Required<PassUse>[] {
    return uses.flatMap(({ pass, params: given }) => {
      const params = resolveParams(pass, given, (error) => this.#report(error));
      try {
        return pass.parts ? this.#expand(pass.parts(params)) : [{ pass, params }];
      } catch (thrown) {
        this.#report(explainFault(pass, thrown));
        return [];
      }
    });
  }

  /** Sorts by stage. The last pass of the `light` stage takes the place of any before it, unless it fails. */
  #order(uses: Required<PassUse>[], view: View | undefined): Required<PassUse>[] {
    const [light, scene, image, output] = STAGES.map((stage) => uses.filter(({ pass }) => stageOf(pass) === stage));
    if (view) return [...light, ...scene, ...image, ...output];
    for (const { pass } of [...light, ...scene]) {
      const message = `The "${pass.name}" pass works on a 3D scene, and this picture has none. Remove the pass.`;
      this.#report(new RenderwrightError('invalid-pass', message));
    }
    return [...image, ...output];
  }

  /** Keeps each pass's state for as long as the pass stays in the chain. */
  #instantiate(uses: Required<PassUse>[]): PassInstance[] {
    const spare = new Set(this.#instances);
    const reuse = (pass: AnyPass) => [...spare].find((each) => each.pass === pass && spare.delete(each));
    this.#instances = uses.map(({ pass, params }) =>
      Object.assign(reuse(pass) ?? new PassInstance(pass), { values: params }),
    );
    for (const instance of spare) instance.release();
    return this.#instances;
  }
}
