import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { record } from 'renderwright/video';
import { expectAborted, numberedSource, numbersIn, spySink, upTo } from '../../../../test/support/numbered.js';
import { rejectionOf } from '../../../../test/support/pixels.js';
import { ffmpeg, isOffered, probe } from '../../../../test/support/video.js';

const FPS = 60;
const BEEP_AT = 0.5;

/** Silence, then a tone from `BEEP_AT` on. */
function beepBuffer(length, sampleRate = 44_100) {
  const buffer = new AudioBuffer({ length: length * sampleRate, sampleRate, numberOfChannels: 2 });
  const wave = (_, at) => (at < BEEP_AT * sampleRate ? 0 : Math.sin((at / sampleRate) * 5000) / 2);
  for (const channel of [0, 1]) buffer.copyToChannel(Float32Array.from({ length: buffer.length }, wave), channel);
  return buffer;
}

/** The same, three seconds long, as ffmpeg saves it. */
async function beepFile(...args) {
  const wave = `aevalsrc=gte(t\\,${BEEP_AT})*sin(t*5000)/2:d=3`;
  return new Blob([(await ffmpeg('', ['-f', 'lavfi', '-i', wave, ...args, 'output'])).data]);
}

/** When the tone starts and the sound ends, in seconds of the picture. */
async function listenTo(blob) {
  const { video, audio } = await probe(blob);
  // Zero is the start of the picture, whatever the container's own times are.
  const onPictureTime = `asetpts=PTS-${video.start_time}/TB,aresample=48000:async=1:first_pts=0:min_comp=0.001:min_hard_comp=0.002`;
  const { data, warnings } = await ffmpeg(
    blob,
    `-copyts -i input -vn -af ${onPictureTime} -ac 1 -f f32le -`.split(' '),
  );
  expect(warnings).to.equal('');
  const samples = new Float32Array(data.buffer);
  const isLoud = (sample) => Math.abs(sample) > 0.2;
  return { audio, toneStart: samples.findIndex(isLoud) / 48_000, toneEnd: samples.findLastIndex(isLoud) / 48_000 };
}

/** The checksum of each packet of sound. */
async function packetsOf(blob) {
  const { data } = await ffmpeg(blob, '-i input -vn -c copy -f framemd5 -'.split(' '));
  return new TextDecoder().decode(data).match(/(?<=^0,[-\d, ]*, )\w{32}/gm);
}

async function expectInStep(options, codec) {
  const { blob } = await record({ source: numberedSource(), fps: FPS, duration: 1, ...options });
  const { audio, toneStart, toneEnd } = await listenTo(blob);
  expect(audio.codec_name).to.equal(codec);
  expect(toneStart, 'start').to.be.closeTo(BEEP_AT, 1 / FPS);
  // ffmpeg decodes the whole last packet, though the file says where in it to stop.
  expect(toneEnd, 'end').to.be.within(1 - 1 / FPS, 1.03);
  if (blob.type === 'video/mp4' && options.format !== 'fmp4') expect(Number(audio.duration)).to.be.closeTo(1, 0.001);
  expect(await numbersIn(blob)).to.deep.equal(upTo(FPS));
  return blob;
}

describe('sound', () => {
  for (const [format, codec] of [
    ['mp4', 'aac'],
    ['mov', 'aac'],
    ['fmp4', 'aac'],
    ['ts', 'aac'],
    ['webm', 'opus'],
  ].filter(isOffered)) {
    it(`from an AudioBuffer is ${codec} in ${format}, in step and cut to the picture`, () =>
      expectInStep({ format, audio: beepBuffer(2) }, codec));
  }

  for (const [format, codec, args] of [
    ['mp4', 'aac', '-c:a aac -f mp4'],
    ['mp4', 'mp3', '-f mp3'],
    ['webm', 'opus', '-c:a libopus -f ogg'],
  ].filter(isOffered)) {
    it(`is copied when ${format} takes ${codec}`, async () => {
      const file = await beepFile(...args.split(' '));
      const copied = await packetsOf(await expectInStep({ format, audio: file }, codec));
      expect(copied.length).to.be.above(35);
      expect((await packetsOf(file)).join()).to.contain(copied.join());
    });
  }

  for (const [format, codec, args] of [
    ['mp4', 'aac', '-ar 22050 -f wav'],
    ['mp4', 'aac', '-ac 6 -f flac'],
    ['webm', 'opus', '-f mp3'],
  ].filter(isOffered)) {
    it(`from a URL (${args}) is encoded for ${format}`, async () => {
      await expectInStep({ format, audio: URL.createObjectURL(await beepFile(...args.split(' '))) }, codec);
    });
  }

  it('that ends early holds no fragment back', async () => {
    const sink = spySink();
    await record({ source: numberedSource(), duration: 7, audio: beepBuffer(1), sink });
    expect(new Set(sink.chunks.map(({ frames }) => frames)).size).to.be.at.least(4);
    expect((await listenTo(sink.blob())).toneEnd).to.be.closeTo(1, 0.03);
  });

  it('ends with the picture when the recording is stopped early', async () => {
    const job = record({ source: numberedSource(64, 48, (index) => index === 29 && job.stop()), audio: beepBuffer(5) });
    const { blob, duration } = await job;
    expect(duration).to.be.below(1.2);
    expect(Number((await probe(blob)).audio.duration)).to.be.closeTo(duration, 0.001);
  });

  for (const format of ['mp4', 'webm'].filter(isOffered)) {
    it(`from Web Audio joins a live ${format}, in step, and leaves the graph playing`, async function () {
      await sendMouse({ type: 'click', position: [1, 1] });
      const context = new AudioContext();
      // Firefox runs no graph on a machine without a sound card.
      await Promise.race([context.resume(), new Promise((resolve) => setTimeout(resolve, 2000))]);
      if (context.state !== 'running') this.skip();
      const [tone, gain] = [new OscillatorNode(context), new GainNode(context)];
      tone.connect(gain);
      let startedAt;
      const source = numberedSource(
        64,
        48,
        (index, time) => time >= 0.5 && !startedAt && tone.start(0, (startedAt = time)),
      );
      const { blob } = await record({ source, live: true, duration: 1.5, format, audio: gain });
      expect(context.state).to.equal('running');
      await context.close();
      const { toneStart, toneEnd } = await listenTo(blob);
      // The sound card's buffers, and a busy machine, come between.
      expect(toneStart).to.be.closeTo(startedAt, 0.3);
      expect(toneEnd).to.be.within(1.1, 1.53);
    });
  }

  it('from a suspended AudioContext is silence, and holds the picture up no more than that', async () => {
    const context = new AudioContext();
    context.suspend();
    const { blob } = await record({ source: numberedSource(), live: true, duration: 0.5, audio: context.createGain() });
    expect(Number((await probe(blob)).audio.duration)).to.be.closeTo(0.5, 0.001);
  });

  it('is left out of a range', async () => {
    const { blob } = await record({ source: numberedSource(), range: [0, 5], audio: beepBuffer(1) });
    expect((await probe(blob)).audio).to.equal(undefined);
  });

  for (const [name, audio, words] of [
    ['a missing file', '/nothing.mp3', 'the server answered 404'],
    ['an error page', new Blob(['<!doctype html>'], { type: 'text/html' }), 'it is a web page'],
    ['an empty file', new Blob(), 'not a sound file'],
    ['a microphone when not live', 'microphone', 'Add live'],
  ]) {
    it(`says what is wrong with ${name}`, async () => {
      const sink = spySink();
      expect((await rejectionOf(record({ source: numberedSource(), audio, sink }))).message).to.contain(words);
      expectAborted(sink);
    });
  }
});
