import { listOf, messageOf, nextTask, RenderwrightError, untilAborted, type Size } from '../../../core/src/index.js';
import { FORMATS, type FormatName } from '../formats.js';
import type { Settings } from '../options/settings.js';
import { isWebKitGtk } from '../webkit-gtk.js';
import { CODECS, type CodecName } from './codecs.js';
import { Encoder } from './encoder.js';
import { encodingFor, type Encoding } from './encoding.js';

const TRIAL_LIMIT_MS = 30_000;

/** The configurations that have passed, for each encoder class: a polyfill may replace it. */
const passed = /* @__PURE__ */ new WeakMap<object, Set<string>>();

/** Whether the browser has the encoder. Some claim one that then fails, so this throws unless a frame comes out. */
async function tryEncoding(encoding: Encoding): Promise<boolean> {
  if (isWebKitGtk() && encoding.codec !== 'h264') return false;
  const key = JSON.stringify(encoding.config);
  if (passed.get(VideoEncoder)?.has(key)) return true;
  await nextTask(); // Starting the browser's codecs is slow, and must not lengthen the task that asked.
  // WebKitGTK crashes in isConfigSupported() unless this has started its media framework.
  globalThis.document?.createElement('video').canPlayType('video/mp4');
  if (!(await VideoEncoder.isConfigSupported(encoding.config)).supported) return false;
  const encoder = new Encoder(encoding, () => {});
  try {
    const blank = new Uint8Array(encoding.config.width * encoding.config.height * 1.5);
    const trial = encoder.add(blank, { index: 0, span: 1 }).then(() => encoder.finish());
    await untilAborted(trial, AbortSignal.timeout(TRIAL_LIMIT_MS));
  } finally {
    encoder.close();
  }
  passed.set(VideoEncoder, (passed.get(VideoEncoder) ?? new Set()).add(key));
  return true;
}

function refuseWithoutWebCodecs(): void {
  if (typeof VideoEncoder !== 'undefined') return;
  const remedy =
    globalThis.isSecureContext === false
      ? 'Browsers offer it only to secure pages: serve this one over https, or from localhost'
      : 'Use a current Chrome, Edge, Firefox or Safari, or choose format="gif"';
  throw new RenderwrightError(
    'no-webcodecs',
    `This browser gives the page no WebCodecs, which video needs. ${remedy}.`,
  );
}

function remedyFor({ width, height }: Size, tried: CodecName[]): string {
  if (isWebKitGtk() && !tried.includes('h264'))
    return 'Choose H.264 in format="mp4", or format="png" for transparency.';
  const other = tried.includes('vp9') ? 'another codec or format' : 'format="webm"';
  if (Math.min(width, height) < 16) return `Choose 16×16 or more, or ${other}.`;
  return width * height > 3840 * 2160 ? `Choose 3840×2160 or less, or ${other}.` : `Choose another size, or ${other}.`;
}

/** The first of `formats`, with the first of its codecs, that this browser really encodes. */
export async function chooseEncoding(formats: FormatName[], settings: Settings, size: Size, fps: number) {
  refuseWithoutWebCodecs();
  const only = settings.alpha ? 'vp9' : settings.codec;
  // Each codec is tried once, in the last format that takes it: VP9 and AV1 play in more places as WebM.
  const homes = new Map(formats.flatMap((name) => FORMATS[name].codecs.map((codec) => [codec, name] as const)));
  const candidates = [...homes].filter(([codec]) => codec === (only ?? codec));
  let cause: unknown;
  for (const [codec, name] of candidates) {
    const encoding = encodingFor(codec, settings, size, fps);
    try {
      if (await tryEncoding(encoding)) return { name, encoding };
    } catch (thrown) {
      cause ??= thrown instanceof RenderwrightError ? (thrown.cause ?? thrown) : thrown;
    }
  }
  const tried = candidates.map(([codec]) => codec);
  const what = `${listOf(tried.map((codec) => CODECS[codec].title))} at ${size.width}×${size.height}`;
  const why = cause ? `: ${messageOf(cause)}` : '.';
  throw new RenderwrightError('no-encoder', `This browser cannot encode ${what}${why} ${remedyFor(size, tried)}`, {
    cause,
  });
}
