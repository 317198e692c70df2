import { expect } from '@open-wc/testing';
import { restart, shutdown } from 'renderwright/core';
import { canvasSource, check, estimate, record } from 'renderwright/video';
import { drawNumber, numberedOnGpu, numberedSource, numbersIn, spySink, upTo } from '../../../test/support/numbered.js';
import { ffmpeg, isOffered, probe } from '../../../test/support/video.js';
import { defaultBitrate, levelFor } from './encoding/codecs.js';

const checked = (options) => check({ source: numberedSource(), ...options });

describe('check()', () => {
  it('says what the file would be, and touches neither the sink nor the sketch', async () => {
    const sink = spySink();
    const result = await checked({ source: numberedSource(101, 48, expect.fail), sink });
    expect(result).to.include({ ok: true, width: 102, format: 'mp4', filename: 'recording.mp4', duration: 5 });
    expect(sink.calls).to.deep.equal([]);
  });

  for (const [given, expected] of [
    [{ format: ' WebM ' }, { format: 'webm' }],
    [{ format: 'video/mp4', codec: 'H.264' }, { codec: 'avc1.42e01e' }],
    [{ format: 'MPEG-TS' }, { filename: 'recording.ts' }],
    [{ filename: 'Loop.GIF' }, { format: 'gif', filename: 'Loop.gif' }],
    [{ filename: 'take 1.5.mp4', format: 'webm' }, { filename: 'take 1.5.webm' }],
    [{ codec: 'vp9' }, { format: 'webm' }],
    [
      { fps: '23.98 fps', duration: '1001ms' },
      { fps: 24_000 / 1001, duration: 24 / (24_000 / 1001) },
    ],
    [
      { width: '64px', bitrate: '12 Mbps' },
      { width: 64, codec: 'avc1.42e01f' },
    ],
  ].filter(isOffered)) {
    it(`reads ${JSON.stringify(given)} as meant`, async () => expect(await checked(given)).to.include(expected));
  }

  it('refuses what WebKitGTK claims and gets wrong, and says what works there', async () => {
    const value = 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/605.1.15 (KHTML, like Gecko) Safari/605.1.15';
    const audio = new Blob([(await ffmpeg('', '-f lavfi -i sine=d=1 -f ogg output'.split(' '))).data]);
    Object.defineProperty(navigator, 'userAgent', { value, configurable: true });
    const checks = [{ format: 'webm' }, { codec: 'av1' }, { audio }, {}].map(checked);
    const [webm, av1, ogg, usual] = await Promise.all(checks).finally(() => delete navigator.userAgent);
    for (const { reason } of [webm, av1]) expect(reason).to.match(/cannot encode .*AV1.*Choose H.264/);
    expect(ogg.reason).to.match(/cannot decode vorbis. Give a WAV/);
    expect(usual).to.include({ ok: true, format: 'mp4' });
  });

  for (const [given, words] of [
    [{ source: undefined }, "The recording's source must be a picture element"],
    [{ source: undefined, for: 'nobody' }, 'the id of an element on the page, but it is "nobody"'],
    [{ fps: 0 }, "The recording's fps must be a number from 0.01 to 240, but it is 0."],
    [{ fps: '29,97' }, 'with a decimal point'],
    [{ fps: '30/0' }, 'a fraction such as'],
    [{ width: 1e6 }, 'from 1 to 16384'],
    [{ duration: -1 }, 'above 0'],
    [{ bitrate: 8 }, 'from 10000'],
    [{ format: 'avi' }, '"mp4", "mov", "webm"'],
    [{ format: 'constructor' }, '"mp4", "mov", "webm"'],
    [{ format: 'webm', codec: 'h264' }, 'WebM cannot hold H.264. Choose the format "mp4"'],
    [{ format: 'mp4', alpha: true }, 'MP4 cannot hold transparency. Choose the format "webm", "gif" or "png".'],
    [{ format: 'gif', audio: 'a.mp3' }, 'GIF cannot hold sound'],
    [{ audio: new Blob(['words']) }, 'not a sound file'],
    [{ range: [5, 5] }, 'the first frame and the one after the last'],
    [{ range: [0, 40], duration: 1 }, 'has only 30 frames'],
    [{ range: [0, 40], live: true }, 'Remove range, or live'],
    [{ sink: {} }, 'an object with a write() method'],
    [{ sink: spySink(), upload: '/files' }, 'Remove sink, or upload'],
    [{ codec: 'h264', width: 16_000, height: 16_000 }, 'cannot encode H.264 at 16000×16000'],
  ]) {
    it(`refuses with "${words}"`, async () => {
      const { ok, reason } = await checked(given);
      expect(ok).to.equal(false);
      expect(reason).to.contain(words);
    });
  }

  it('refuses a picture that needs WebGL2 where there is none, but not a 2D canvas', async () => {
    shutdown();
    const results = await Promise.all([check({ source: numberedOnGpu() }), checked()]).finally(restart);
    expect(results.map(({ ok }) => ok)).to.deep.equal([false, true]);
  });
});

describe('the H.264 level', () => {
  it('follows size, rate and bitrate', () => {
    const level = (width, height, fps, bitrate = 5e6) => levelFor('h264', { width, height }, fps, bitrate);
    expect([level(1280, 720, 30), level(1280, 720, 60), level(1280, 720, 30, 30e6)]).to.deep.equal([31, 32, 41]);
    expect([level(1920, 1080, 30), level(1920, 1080, 60), level(3840, 2160, 30), level(3840, 2160, 60)]).to.deep.equal([
      40, 42, 51, 52,
    ]);
    expect(level(1280, 720, 30, defaultBitrate('h264', { width: 1280, height: 720 }, 30))).to.equal(31);
  });

  it('is in the file', async () => {
    const { blob } = await record({ source: numberedSource(1280, 720), fps: 60, bitrate: '4M', range: [0, 2] });
    expect((await probe(blob)).video.level).to.be.at.least(32);
  });
});

describe('estimate()', () => {
  it('times frames from all over the recording, gives a range within 2 to 1, and names a software renderer', async () => {
    const seen = [];
    const sink = spySink();
    const result = await estimate({ source: numberedOnGpu(({ index }) => seen.push(index)), duration: 3600, sink });
    expect(result.high / result.low).to.be.within(1.1, 2);
    expect(result).to.include({ software: /swiftshader|llvmpipe/i.test(result.renderer), complete: true });
    expect(seen.length).to.be.below(20_000);
    expect(Math.max(...seen)).to.be.within(90_000, 107_999);
    expect(sink.calls).to.deep.equal([]);
  });

  it('does not disturb a sketch that keeps state, and says that it left its time out', async () => {
    const context = new OffscreenCanvas(64, 48).getContext('2d');
    let steps = 0;
    const options = { source: canvasSource(context.canvas, () => drawNumber(context, steps++)), duration: 0.5 };
    expect((await estimate(options)).complete).to.equal(false);
    expect(await numbersIn((await record(options)).blob)).to.deep.equal(upTo(15));
    expect((await estimate({ ...options, stateless: true })).complete).to.equal(true);
    expect(steps).to.be.above(15);
  });
});
