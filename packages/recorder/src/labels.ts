export const DEFAULT_LABELS = {
  group: 'Video recorder',
  record: 'Record',
  again: 'Record again',
  stop: 'Stop',
  cancel: 'Cancel',
  download: 'Download',
  progress: 'Recording progress',
  preview: 'The finished recording',
  live: 'Live',
  waiting: 'Waiting for another recording',
  preparing: 'Preparing',
  recording: 'Recording',
  finishing: 'Finishing',
  finished: 'Finished',
  uploaded: 'Uploaded',
  cancelled: 'Cancelled',
  timeLeft: '{time} left',
  estimate: 'Takes {low} to {high}',
  atLeast: 'Takes at least {low}',
  software: 'no graphics card',
};

/** Every word that `<rw-recorder>` shows, apart from errors. A name in braces stands for a value. */
export type RecorderLabels = typeof DEFAULT_LABELS;

export const fill = (label: string, values: Record<string, string>): string =>
  label.replace(/\{(\w+)\}/g, (whole, name: string) => values[name] ?? whole);

/** Writes times and sizes in the page's language. */
export class Units {
  readonly #locale: string | undefined;
  readonly #formats = new Map<string, Intl.NumberFormat>();

  constructor(language: string | undefined) {
    try {
      [this.#locale] = Intl.getCanonicalLocales(language);
    } catch {
      // A page's `lang` may be anything. The browser's own language stands in.
    }
  }

  time(seconds: number): string {
    if (seconds < 90) return this.#amount(seconds, 'second');
    return seconds < 5400 ? this.#amount(seconds / 60, 'minute') : this.#amount(seconds / 3600, 'hour');
  }

  bytes(count: number): string {
    if (count < 1e6) return this.#amount(count / 1e3, 'kilobyte');
    return count < 1e9 ? this.#amount(count / 1e6, 'megabyte') : this.#amount(count / 1e9, 'gigabyte');
  }

  percent(fraction: number): string {
    return this.#amount(Math.floor(fraction * 100), 'percent');
  }

  #amount(number: number, unit: string): string {
    const format = this.#formats.get(unit) ?? new Intl.NumberFormat(this.#locale, { style: 'unit', unit });
    this.#formats.set(unit, format);
    return format.format(number < 10 ? Math.round(number * 10) / 10 : Math.round(number));
  }
}

/** A running time, as a stopwatch shows it. */
export const stopwatch = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
