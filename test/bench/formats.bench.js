// Every format and sink beside its nearest peer, on the WebGL2 sketch of the export benchmark at 720p.
import { registerAacEncoder } from '@mediabunny/aac-encoder';
import { zipSync } from 'fflate';
import * as mediabunny from 'mediabunny';
import { privateFileSink } from 'renderwright/video';
import { Upload } from 'tus-js-client';
import { codecOf, entrant, FPS, withCanvasRecord, withMediabunny, withRenderwright } from './export-entrants.js';
import { triangles } from './export-sketches.js';

const SIZE = { width: 1280, height: 720 };
const bitrate = 8e6;
const { AppendOnlyStreamTarget, MovOutputFormat, Mp4OutputFormat, MpegTsOutputFormat, WebMOutputFormat } = mediabunny;

function pair(title, ours, [peer, theirs], { frames = 45, sketch } = {}) {
  const enter = (run) => entrant(() => triangles(SIZE, sketch), frames, run);
  const renderwright = enter(async (each, count) => withRenderwright(each, count, { bitrate, ...(await ours()) }));
  return { title, contestants: { renderwright, [peer]: enter(theirs) } };
}

/** mediabunny with our codec string and bitrate. */
const bunny = (codec, makeOptions) => [
  'mediabunny',
  async (sketch, frames) => {
    const fullCodecString = await codecOf(sketch, { codec, bitrate });
    return withMediabunny(sketch, frames, { codec, bitrate, fullCodecString, ...(await makeOptions(frames)) });
  },
];

const inContainer = (title, format, codec, makeFormat) =>
  pair(
    title,
    () => ({ format, codec }),
    bunny(codec, () => ({ format: makeFormat() })),
  );

/** What the WebCodecs samples do: each frame of the canvas goes straight to an encoder. */
async function withWebCodecs(sketch, frames) {
  const chunks = [];
  const encoder = new VideoEncoder({ output: (chunk) => chunks.push(chunk), error: reportError });
  encoder.configure({
    ...SIZE,
    codec: await codecOf(sketch, { bitrate }),
    bitrate,
    framerate: FPS,
    avc: { format: 'annexb' },
  });
  for (let index = 0; index < frames; index++) {
    sketch.draw(index / FPS);
    const frame = new VideoFrame(sketch.context.canvas, { timestamp: (index * 1e6) / FPS });
    encoder.encode(frame);
    frame.close();
    if (encoder.encodeQueueSize > 3) await new Promise((resolve) => (encoder.ondequeue = resolve));
  }
  await encoder.flush();
  encoder.close();
}

/** canvas-record takes its PNGs with `toBlob()` too, but then downloads each, with a pause of 100 ms. */
async function withToBlob({ context, draw }, frames) {
  const files = {};
  for (let index = 0; index < frames; index++) {
    draw(index / FPS);
    const png = await new Promise((resolve) => context.canvas.toBlob(resolve));
    files[`${index}.png`] = new Uint8Array(await png.arrayBuffer());
  }
  return new Blob([zipSync(files, { level: 0 })], { type: 'application/zip' });
}

function tone(seconds) {
  const buffer = new AudioBuffer({ length: seconds * 48_000, sampleRate: 48_000, numberOfChannels: 2 });
  for (const channel of [0, 1])
    buffer.getChannelData(channel).forEach((_, at, wave) => (wave[at] = Math.sin(at / 20) / 2));
  return buffer;
}

const addTone = (frames) => (output) => {
  registerAacEncoder();
  const source = new mediabunny.AudioBufferSource({ codec: 'aac', bitrate: 192_000 });
  output.addAudioTrack(source);
  return () => source.add(tone(frames / FPS));
};

const fragmented = () => new Mp4OutputFormat({ fastStart: 'fragmented' });

async function privateFile() {
  const folder = await navigator.storage.getDirectory();
  return (await folder.getFileHandle('peer.mp4', { create: true })).createWritable();
}

/** Records a file, and then uploads it. */
async function withTusClient(...job) {
  const file = await bunny('avc', () => ({ format: fragmented() }))[1](...job);
  await new Promise((onSuccess, onError) => new Upload(file, { endpoint: '/files', onSuccess, onError }).start());
}

export default [
  inContainer('MOV', 'mov', 'avc', () => new MovOutputFormat()),
  inContainer('fragmented MP4', 'fmp4', 'avc', fragmented),
  inContainer('MPEG-TS', 'ts', 'avc', () => new MpegTsOutputFormat()),
  inContainer('VP9 WebM', 'webm', 'vp9', () => new WebMOutputFormat()),
  inContainer('AV1 MP4', 'mp4', 'av1', () => new Mp4OutputFormat()),
  pair(
    'transparent WebM',
    () => ({ alpha: true }),
    bunny('vp9', () => ({ format: new WebMOutputFormat(), alpha: 'keep' })),
    {
      sketch: { clear: true },
    },
  ),
  pair('Annex B', () => ({ format: 'annexb' }), ['WebCodecs', withWebCodecs]),
  pair(
    'GIF',
    () => ({ format: 'gif' }),
    ['canvas-record', (...job) => withCanvasRecord(...job, { extension: 'gif' })],
    { frames: 30 },
  ),
  pair('ZIP of PNGs', () => ({ format: 'png' }), ['toBlob', withToBlob], { frames: 30 }),
  pair(
    'MP4 with AAC',
    () => ({ audio: tone(1.5) }),
    bunny('avc', (frames) => ({ addSound: addTone(frames) })),
  ),
  pair('packet sink', () => ({ sink: { packet() {} } }), ['WebCodecs', withWebCodecs]),
  pair(
    'stream sink',
    () => ({ sink: new WritableStream() }),
    bunny('avc', () => ({ format: fragmented(), target: new AppendOnlyStreamTarget(new WritableStream()) })),
  ),
  pair('upload', () => ({ upload: '/files' }), ['mediabunny and tus-js-client', withTusClient]),
  pair(
    'file sink',
    () => ({ sink: privateFileSink() }),
    bunny('avc', async () => ({ target: new mediabunny.StreamTarget(await privateFile(), { chunked: true }) })),
  ),
];
