import { EncodedPacketSink } from 'mediabunny';
import { invalidValue, parseFile, RenderwrightError } from '../../../core/src/index.js';
import { FORMATS } from '../formats.js';
import { allowedFormats, conflict, filenameFor, filenameOf, formatOfFile } from '../options/choose-format.js';
import { readSettings, type Settings } from '../options/settings.js';
import type { Recording } from '../recording.js';
import type { Outlet } from '../sinks/outlet.js';
import { openContainer } from '../writers/container.js';
import { arrange } from './arrange.js';
import { fetchable } from './files.js';
import type { JoinOptions } from './join.js';
import { cutOff, readSegment, withPicture, type Segment } from './segment.js';

async function readSegments({ segments: given }: JoinOptions, ended: AbortSignal): Promise<Segment[]> {
  const files = given instanceof Object && Symbol.iterator in given ? [...given] : [];
  if (files.length === 0) throw invalidValue("The join's segments", given, 'a list of one or more files');
  const segments = [];
  for (const [place, file] of files.entries()) {
    ended.throwIfAborted();
    segments.push(await readSegment(file, place));
  }
  return segments;
}

/** Sound is encoded with a lead-in, so the pieces of several segments would click, and drift from the picture. */
async function chooseSound({ audio, mute }: JoinOptions, segments: Segment[]): Promise<Settings['audio']> {
  if (audio instanceof Object && 'getChannelData' in audio) return audio;
  if (audio) return fetchable(parseFile(audio, "The join's audio"));
  const loud = mute ? undefined : segments.find(({ hasSound }) => hasSound);
  if (!loud || segments.length === 1) return loud && fetchable(loud.file);
  const remedy = 'Give the sound of the whole as audio, or leave it out with mute.';
  throw new RenderwrightError('segment-has-sound', `The sound in ${loud.name} cannot be joined in step. ${remedy}`);
}

async function planJoin(options: JoinOptions, ended: AbortSignal) {
  const asked = readSettings({ range: options.range, format: options.format, filename: filenameOf(options) });
  const segments = arrange(await readSegments(options, ended), asked.range);
  const [{ codec, config, fps, transparent, format: own }] = segments;
  const audio = await chooseSound(options, segments);
  // Without sound, the result is a range in its turn, and can be joined again.
  const settings = { ...asked, codec, audio, alpha: transparent, range: audio ? undefined : asked.range };

  const format = asked.format ?? formatOfFile(asked.filename) ?? own;
  const [name] = allowedFormats({ ...settings, format }, options.sink);
  const { mimeType, audioCodecs, title } = FORMATS[name];
  if (!audioCodecs) throw conflict(`${title} cannot be joined into. Choose mp4, mov, webm, fmp4 or ts.`);
  const size = { width: config.codedWidth!, height: config.codedHeight! };
  const info = {
    ...size,
    format: name,
    mimeType,
    fps,
    codec: config.codec,
    filename: filenameFor(asked, FORMATS[name]),
  };
  const count = segments.reduce((sum, { ticks }) => sum + ticks, 0);
  return { segments, settings, format: FORMATS[name], name, codec, transparent, fps, count, info };
}

/** The soundtrack blames the browser for a codec that is missing, where there may be no browser at all. */
function explainInNode(error: unknown): never {
  if ('AudioDecoder' in globalThis || !(error instanceof RenderwrightError && /this browser/i.test(error.message)))
    throw error;
  const remedy = 'Give M4A, MP3 or WAV for an MP4, and Opus or Vorbis for a WebM.';
  throw new RenderwrightError(error.code, `There is no codec here to convert this sound. ${remedy}`, { cause: error });
}

/** Sends the segments' packets through one container, until the sink has every byte. */
export async function copySegments(options: JoinOptions, outlet: Outlet, ended: AbortSignal): Promise<Recording> {
  const began = performance.now();
  const plan = await planJoin(options, ended);
  const { segments, info, fps, count } = plan;
  await outlet.open(info);
  const container = await openContainer(plan, outlet, ended).catch(explainInNode);

  const totalFrames = segments.reduce((sum, { frames }) => sum + frames, 0);
  const done = { frames: 0, ticks: 0 };
  const report = (state: 'recording' | 'finishing') =>
    options.onProgress?.({
      state,
      frames: done.frames,
      totalFrames,
      fraction: done.frames / totalFrames,
      seconds: done.ticks / fps,
      bytes: outlet.bytes,
      secondsLeft: (((performance.now() - began) / 1000) * (totalFrames - done.frames)) / done.frames,
    });
  for (const segment of segments) {
    const before = { ...done };
    await withPicture(segment, async (track) => {
      for await (const packet of new EncodedPacketSink(track).packets()) {
        ended.throwIfAborted();
        // Counted in frames, since WebM's whole milliseconds would add up to a drift.
        const tick = before.ticks + Math.round((packet.timestamp - segment.start) * fps);
        const span = Math.max(1, Math.round(packet.duration * fps));
        outlet.frames = ++done.frames;
        const timing = { timestamp: tick / fps, duration: span / fps, sequenceNumber: done.frames };
        await container.add(packet.clone(timing), segments[0].config);
        done.ticks = tick + span;
        report('recording');
      }
    });
    if (done.frames - before.frames < segment.frames)
      throw cutOff(segment.name, done.frames - before.frames, segment.frames);
    done.ticks = before.ticks + segment.ticks;
  }
  report('finishing');
  await container.finish();
  await outlet.flush();
  const cost = { ...outlet.clock.times, total: performance.now() - began };
  return { ...info, frames: done.frames, duration: count / fps, bytes: outlet.bytes, renderer: 'copy', cost };
}
