import { spawn, type ChildProcess } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { RenderwrightError, untilAborted } from '../../../core/src/index.js';
import { Connection } from './connection.js';

const SWITCHES = [
  '--headless',
  // Unlike a port, a pipe is closed to other programs, and the browser quits when this process dies.
  '--remote-debugging-pipe',
  '--no-startup-window',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-extensions',
  '--disable-breakpad',
  '--disable-dev-shm-usage',
  // Unseen, Chrome would still draw its toolbar and load the pages of its address bar, which slows the start by half.
  '--kiosk',
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup',
  '--password-store=basic',
  '--use-mock-keychain',
  '--force-color-profile=srgb',
  '--autoplay-policy=no-user-gesture-required',
  '--mute-audio',
  '--enable-unsafe-webgpu',
];

const QUIT_WAIT_MS = 10_000;

interface Evaluated {
  result: { value: unknown };
  exceptionDetails?: { text: string; exception?: { description?: string } };
}

/** The text of a call, to be run in a page. The function must use nothing from outside itself. */
export const callOf = <Args extends unknown[]>(code: (...args: Args) => unknown, ...args: Args): string =>
  `(${String(code)})(...${JSON.stringify(args)})`;

/** A headless Chrome with one tab and a profile of its own. */
export class Browser {
  readonly events: Connection;
  readonly #process: ChildProcess;
  readonly #profile = mkdtempSync(join(tmpdir(), 'renderwright-browser-'));
  readonly #exited: Promise<unknown>;
  readonly #ended: AbortSignal;
  #session: string | undefined;

  /** Every call rejects once `signal` aborts, or the browser or its tab dies. */
  constructor(path: string, switches: string[], signal: AbortSignal) {
    // Chrome's sandbox refuses to run as root.
    const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    const child = spawn(path, [...SWITCHES, ...asRoot, ...switches, `--user-data-dir=${this.#profile}`], {
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      detached: process.platform !== 'win32',
    });
    this.#process = child;
    this.events = new Connection(child.stdio[3] as Writable, child.stdio[4] as Readable);

    const dying = new AbortController();
    this.#ended = AbortSignal.any([signal, dying.signal]);
    let lastWords = '';
    child.stderr!.on('data', (text) => (lastWords = `${lastWords}${text}`.slice(-600)));
    this.#exited = new Promise<void>((resolve) => {
      const end = (cause: unknown) => {
        const [code, fault] = this.#session ? ['browser-lost', 'quit'] : ['no-browser', `"${path}" did not start`];
        dying.abort(new RenderwrightError(code, `The browser ${fault} (${String(cause)}).\n${lastWords}`));
        resolve();
      };
      child.on('error', end).on('exit', (status, by) => end(by ?? `exit code ${status}`));
    });
    this.events.on('Inspector.targetCrashed', () => {
      dying.abort(new RenderwrightError('browser-lost', 'The page crashed. It may have run out of memory.'));
    });
  }

  async openTab(): Promise<void> {
    const { targetId } = await this.send<{ targetId: string }>('Target.createTarget', { url: 'about:blank' });
    const attached = await this.send<{ sessionId: string }>('Target.attachToTarget', { targetId, flatten: true });
    this.#session = attached.sessionId;
  }

  /** Goes to the tab, once there is one. */
  send<Result>(method: string, params?: object): Promise<Result> {
    return untilAborted(this.events.send<Result>(method, params, this.#session), this.#ended);
  }

  next(event: string): Promise<unknown> {
    return untilAborted(new Promise((resolve) => this.events.once(event, resolve)), this.#ended);
  }

  async evaluate<Args extends unknown[], Result>(code: (...args: Args) => Result, ...args: Args) {
    const request = { expression: callOf(code, ...args), awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails: thrown } = await this.send<Evaluated>('Runtime.evaluate', request);
    if (thrown) throw new Error(thrown.exception?.description ?? thrown.text);
    return result.value as Awaited<Result>;
  }

  /** Ends the browser with all its processes. It is first given a moment to remove its own temporary files. */
  async close(): Promise<void> {
    const { pid, stdio } = this.#process;
    void this.events.send('Browser.close').catch(() => {});
    await untilAborted(this.#exited, AbortSignal.timeout(QUIT_WAIT_MS)).catch(() => {});
    try {
      if (pid) process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
    } catch {
      // It has gone already.
    }
    await this.#exited;
    for (const pipe of stdio) pipe?.destroy();
    await rm(this.#profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
