// Each function here is sent to the page as text, so it may use nothing from outside itself.
import type { FrameSource } from '../../../core/src/index.js';
import type { Recording, RecordOptions, RecordProgress } from '../../../video/src/index.js';

export type Notice = { progress: RecordProgress } | { busy: true } | { warning: string } | { fault: string };

declare global {
  var renderwrightCli: { modulesRun: number; recording: boolean; tell(notice: Notice): void };
}

export interface Order {
  /** What replaces the settings of the page's recorder. Null removes one. */
  readonly settings: { [Name in keyof RecordOptions]?: RecordOptions[Name] | null };
  readonly selector: string | undefined;
  readonly attributes: [name: string, value: string][];
  readonly sink: { url: string; seekable: boolean };
}

type Recorder = HTMLElement & RecordOptions & { state: string; start(): Promise<Recording>; cancel(): void };

/** Runs before the page's own scripts, and passes on what goes wrong. `binding` names the way back to Node. */
export function watchPage(binding: string): void {
  const send = (globalThis as unknown as Record<string, (json: string) => void>)[binding];
  const tell = (notice: Notice) => send(JSON.stringify(notice));
  globalThis.renderwrightCli = { modulesRun: 0, recording: false, tell };
  if (self !== top) return;
  const onError = ({ target, message, filename, lineno, error }: ErrorEvent) => {
    const local = (url: string) => url.replace(location.origin, '');
    if (target instanceof HTMLScriptElement) {
      const words = `The page could not load ${target.src ? local(target.src) : 'a module'}, or something it imports.`;
      tell(target.type === 'module' ? { fault: words } : { warning: words });
    } else if (target === window && (lineno > 0 || error)) {
      const words = `The page's script failed${lineno ? ` at ${local(filename)}:${lineno}` : ''}: ${message}`;
      tell(renderwrightCli.recording ? { warning: words } : { fault: words });
    } else if (message && (target as Partial<Element>).localName !== 'rw-recorder') tell({ warning: message });
  };
  addEventListener('error', onError, true);
  addEventListener('unhandledrejection', ({ reason }) => tell({ warning: `In the page: ${String(reason)}` }));
}

/** Resolves once every module of the page has run to its end. */
export async function awaitModules(): Promise<void> {
  const external = Array.from(document.querySelectorAll<HTMLScriptElement>('script[type=module][src]'));
  await Promise.all(external.map(({ src }) => import(src)));
  const inline = document.querySelectorAll('script[data-marked]').length;
  while (renderwrightCli.modulesRun < inline) await new Promise((resolve) => setTimeout(resolve, 10));
}

export async function recordPage({ settings, selector, attributes, sink }: Order) {
  const refusal = (code: string, message: string) => Object.assign(new Error(message), { code });

  async function findRecorder(): Promise<Recorder> {
    const kinds = selector ? [selector] : ['rw-recorder', 'rw-viewport, rw-ascii-canvas'];
    const found = kinds.map((kind) => document.querySelector<HTMLElement>(kind)).find(Boolean);
    if (!found && selector) throw refusal('not-found', `Nothing on the page matches --selector "${selector}".`);
    if (!found) throw refusal('not-found', 'The page has no <rw-recorder> and no picture element. Give --selector.');
    // The copy of the SDK that the page uses, if it can be told, so that they share one context.
    const sdk = performance.getEntriesByType('resource').flatMap(({ name }) => /^.*\/dist\/cdn\//.exec(name) ?? []);
    const load = (name: string) => import(`${sdk[0] ?? '/dist/cdn/'}${name}.js`);
    if (found.matches(':not(:defined)')) await load('renderwright');
    if (!customElements.get('rw-recorder')) await load('recorder');
    if (found.localName === 'rw-recorder') return found as Recorder;
    const own = found.id && document.querySelector<Recorder>(`rw-recorder[for="${CSS.escape(found.id)}"]`);
    return own || (Object.assign(document.createElement('rw-recorder'), { source: found }) as Recorder);
  }

  async function write({ data, offset }: { data: Uint8Array<ArrayBuffer>; offset: number }): Promise<void> {
    const response = await fetch(`${sink.url}?offset=${offset}`, { method: 'PUT', body: new Blob([data]) });
    if (!response.ok) throw new Error(await response.text());
  }

  /** A sketch that runs through the frames before its range makes no progress, and yet has not stalled. */
  function watchFrames(source: Partial<FrameSource>): void {
    const prepare = source.prepare?.bind(source);
    let toldAt = 0;
    if (!prepare) return;
    source.prepare = (moment) => {
      if (moment.exact && performance.now() - toldAt > 250) {
        toldAt = performance.now();
        renderwrightCli.tell({ busy: true });
      }
      return prepare(moment);
    };
  }

  try {
    const recorder = await findRecorder();
    while (recorder.inert) await new Promise((resolve) => setTimeout(resolve, 10));
    // A recording that the page began goes to the page, and start() would give that one.
    if (!['idle', 'finished', 'cancelled', 'failed'].includes(recorder.state)) {
      const own = recorder.start();
      recorder.cancel();
      await own.catch(() => {});
    }
    const picture = recorder.source ?? document.getElementById(recorder.for?.trim().replace(/^#/, '') ?? '');
    for (const [name, value] of attributes) {
      if (!(picture instanceof Element)) throw refusal('usage', '--set needs a picture that is an element.');
      const { observedAttributes: known = [name] } = picture.constructor as { observedAttributes?: string[] };
      if (!known.includes(name)) throw refusal('usage', `<${picture.localName}> has no attribute "${name}" to --set.`);
      picture.setAttribute(name, value);
      const { error } = picture as { error?: Error };
      if (error?.message.includes(`> ${name} `)) throw error;
    }

    // One side alone keeps the shape that the page gave its recording.
    const shape = Number(recorder.width) / Number(recorder.height);
    const other = (side: number) => (side ? Math.max(1, Math.round(side)) : null);
    const { width, height } = settings;
    const size = (width ?? height) && { width: other(Number(height) * shape), height: other(Number(width) / shape) };
    Object.assign(recorder, size, settings, { upload: null, headless: true, sink: { ...sink, write } });
    if (settings.audio && recorder.range) {
      throw refusal('usage', `The page's recorder has a range, which has no sound. Add --duration, or remove --audio.`);
    }
    recorder.addEventListener('progress', (event: Event) => {
      renderwrightCli.tell({ progress: (event as CustomEvent<RecordProgress>).detail });
    });
    if (picture) watchFrames(picture as Partial<FrameSource>);
    renderwrightCli.recording = true;
    return { recording: await recorder.start() };
  } catch (error) {
    const { code, message } = error as Error & { code?: unknown };
    return { code: typeof code === 'string' ? code : 'page-failed', message };
  }
}
