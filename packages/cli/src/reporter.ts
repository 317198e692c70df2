import type { Recording, RecordProgress } from '../../video/src/index.js';

const BAR_CELLS = 24;
const REDRAW_MS = 100;
/** A log gets a line now and then in place of a bar. */
const LOG_LINE_MS = 5000;
const CLEAR_LINE = '\r\x1b[K';

const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
const sizeOf = (bytes: number) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** Tells the user, on standard error, or another program, on standard output, how the work goes. */
export class Reporter {
  style: 'words' | 'quiet' | 'json' = 'words';
  readonly #warned = new Set<string>();
  #shownAt = -Infinity;

  progress(progress: RecordProgress): void {
    const { frames, totalFrames, fraction = 0, secondsLeft } = progress;
    const { isTTY, columns } = process.stderr;
    const pause = isTTY || this.style === 'json' ? REDRAW_MS : LOG_LINE_MS;
    if (frames === 0 || this.style === 'quiet' || performance.now() - this.#shownAt < pause) return;
    this.#shownAt = performance.now();
    if (this.style === 'json') return this.#emit('progress', progress);

    const filled = Math.round(fraction * BAR_CELLS);
    const line = [
      '█'.repeat(filled) + '░'.repeat(BAR_CELLS - filled),
      `${Math.floor(fraction * 100)}%`.padStart(4),
      `frame ${frames}${totalFrames ? ` of ${totalFrames}` : ''}`,
      secondsLeft ? `${clock(Math.ceil(secondsLeft))} left` : '',
    ].join('  ');
    process.stderr.write(isTTY ? CLEAR_LINE + line.slice(0, (columns || 80) - 1) : `${line.trimEnd()}\n`);
  }

  note(message: string): void {
    if (this.style === 'words') this.#say(message);
  }

  warn(message: string): void {
    if (this.#warned.has(message)) return;
    this.#warned.add(message);
    if (this.style === 'json') this.#emit('warning', { message });
    else this.#say(`Warning: ${message}`);
  }

  finish(recording: Recording, output: string): void {
    if (this.style === 'json') return this.#emit('finish', recording);
    const { frames, width, height, fps, codec, bytes } = recording;
    const shape = `${frames} frames of ${width}×${height} at ${Number(fps.toFixed(3))} fps`;
    const took = `in ${process.uptime().toFixed(1)} s`;
    this.note(`Wrote ${output === '-' ? 'standard output' : output}: ${shape}, ${codec}, ${sizeOf(bytes)}, ${took}.`);
  }

  fail(code: string, message: string): void {
    if (this.style === 'json') this.#emit('error', { code, message });
    else this.#say(`renderwright: ${message}`);
  }

  #emit(type: string, fields: object): void {
    process.stdout.write(`${JSON.stringify({ type, ...fields })}\n`);
  }

  #say(message: string): void {
    // A page's words must not steer the terminal.
    const text = message.replace(/(?!\n)\p{Cc}/gu, ' ');
    process.stderr.write(`${process.stderr.isTTY ? CLEAR_LINE : ''}${text}\n`);
  }
}
