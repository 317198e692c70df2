import { listOf, RenderwrightError } from '../../../core/src/index.js';
import { CODECS } from '../encoding/codecs.js';
import { FORMATS, type Format, type FormatName } from '../formats.js';
import type { Sink, SinkInput } from '../sinks/sink.js';
import type { RecordOptions } from './options.js';
import type { Settings } from './settings.js';

export const conflict = (message: string) => new RenderwrightError('conflicting-options', message);

const names = () => Object.keys(FORMATS) as FormatName[];

export const formatOfFile = (filename = '') =>
  names().find((name) => name !== 'packets' && filename.trim().toLowerCase().endsWith(`.${FORMATS[name].extension}`));

/** The name that a sink insists on, or else the one asked for, or else that of a file's handle. */
export const filenameOf = ({ sink, filename }: Pick<RecordOptions, 'sink' | 'filename'>): string | undefined =>
  (sink as Sink | undefined)?.filename ??
  filename ??
  (sink instanceof Object && 'getFile' in sink ? sink.name : undefined);

/** What the settings ask for that a format cannot hold. */
function lackOf({ codecs, takesAlpha, audioCodecs }: Format, { codec, alpha, audio, range }: Settings) {
  if (codec && !codecs.includes(codec)) return CODECS[codec].title;
  if (alpha && !takesAlpha) return 'transparency';
  return audio && !range && !audioCodecs ? 'sound' : undefined;
}

/** The formats that may be used, best first. There are several only when none was asked for. */
export function allowedFormats(settings: Settings, sink: SinkInput | undefined): FormatName[] {
  const wantsPackets = sink instanceof Object && 'packet' in sink;
  if (wantsPackets !== (settings.format === 'packets') && settings.format) {
    throw conflict('A sink with a packet() method, and no other, gets the format "packets". Remove the format.');
  }
  if (settings.alpha && settings.codec && settings.codec !== 'vp9') {
    throw conflict(
      `Players show no transparency in ${CODECS[settings.codec].title}. Choose codec="vp9", or remove alpha.`,
    );
  }
  const asked = wantsPackets ? 'packets' : (settings.format ?? formatOfFile(settings.filename));
  const fits = (name: FormatName) => !lackOf(FORMATS[name], settings);
  if (!asked) return (settings.codec === 'vp9' ? (['webm'] as const) : (['mp4', 'webm'] as const)).filter(fits);
  if (fits(asked)) return [asked];
  const others = listOf(names().flatMap((name) => (name !== 'packets' && fits(name) ? `"${name}"` : [])));
  throw conflict(
    `${FORMATS[asked].title} cannot hold ${lackOf(FORMATS[asked], settings)}. Choose the format ${others}.`,
  );
}

export function filenameFor({ filename = '' }: Settings, { extension }: Format): string {
  const stem = formatOfFile(filename) ? filename.trim().replace(/\.\w+$/, '') : filename.trim();
  return `${stem || 'recording'}.${extension}`;
}
