import { expect } from '@open-wc/testing';
import { join, record } from 'renderwright/video';
import { expectAborted, numberedSource, numbersIn, spySink, upTo } from '../../../../test/support/numbered.js';
import { ffmpeg, isOffered, probe } from '../../../../test/support/video.js';

const part = async (range, options) =>
  (await record({ source: numberedSource(), fps: 30, range, format: 'mp4', ...options })).blob;

const tone = (seconds) => {
  const buffer = new AudioBuffer({ length: seconds * 48_000, sampleRate: 48_000 });
  buffer.getChannelData(0).forEach((_, at, samples) => (samples[at] = Math.sin(at / 8) / 2));
  return buffer;
};

async function expectRefused(options, code, words) {
  const sink = spySink();
  const error = await join({ ...options, sink }).catch((thrown) => thrown);
  expect(error.message).to.match(words);
  expect(error.code).to.equal(code);
  expectAborted(sink);
}

describe('join()', () => {
  for (const format of ['mp4', 'webm', 'fmp4'].filter(isOffered)) {
    it(`puts ranges of ${format} in order, at an exact rate, with sound cut to their length`, async () => {
      const options = { format, fps: 29.97 };
      const segments = [await part([11, 12], options), await part([12, 20], options), await part([0, 11], options)];
      const joined = await join({ segments, audio: tone(2) });
      expect(joined).to.include({ frames: 20, width: 64, height: 48, fps: 30_000 / 1001 });
      expect(await numbersIn(joined.blob)).to.eql(upTo(20));
      const { packets, audio, format: file } = await probe(joined.blob);
      packets.forEach(({ pts_time }, index) => expect(Number(pts_time)).to.be.closeTo(index * (1001 / 30_000), 0.0006));
      expect(audio.codec_name).to.equal(format === 'webm' ? 'opus' : 'aac');
      expect(Number(file.duration)).to.be.closeTo(0.667, 0.03);
    });
  }

  it('reads URLs, and writes another container to a sink that cannot seek', async () => {
    const segments = [await part([0, 5]), await part([5, 9])].map((blob) => URL.createObjectURL(blob));
    for (const format of ['ts', 'mp4', 'mov']) {
      const sink = spySink();
      await join({ segments, format, sink });
      expect(await numbersIn(sink.blob())).to.eql(upTo(9));
    }
  });

  it("takes the format from the file's name, or else from the segments", async function () {
    if (!isOffered('webm')) this.skip();
    const segments = [await part([0, 2], { format: 'webm' })];
    expect(await join({ segments, filename: 'film' })).to.include({ format: 'webm', filename: 'film.webm' });
    const sink = { write() {}, filename: 'film.mov' };
    expect(await join({ segments: [await part([0, 2])], sink })).to.include({ format: 'mov', filename: 'film.mov' });
  });

  it("keeps the given order of another encoder's files, with their B-frames", async () => {
    const encode = async (range) => {
      const args = '-i input -map_metadata -1 -c:v libx264 -bf 3 -b_strategy 0 -sc_threshold 0 -f mp4 output';
      return new Blob([(await ffmpeg(await part(range), args.split(' '))).data]);
    };
    const { blob } = await join({ segments: [await encode([20, 30]), await encode([0, 10])] });
    expect(await numbersIn(blob)).to.eql([...upTo(30, 20), ...upTo(10)]);
  });

  it('makes a range of ranges, which can be joined in its turn', async () => {
    const later = await join({ segments: [await part([4, 6]), await part([6, 8])], range: [4, 8] });
    expect(await numbersIn((await join({ segments: [later.blob, await part([0, 4])] })).blob)).to.eql(upTo(8));
  });

  it('refuses segments that overlap, leave a gap or are too few', async () => {
    const [a, b, c] = [await part([0, 5]), await part([3, 8]), await part([8, 9])];
    await expectRefused({ segments: [a, b] }, 'segments-overlap', /segment 1 and segment 2 both have frames 3 to 4/);
    await expectRefused({ segments: [a, a] }, 'segments-overlap', /frames 0 to 4/);
    await expectRefused({ segments: [a, new File([c], 'c.mp4')] }, 'segments-gap', /frames 5 to 7, before "c.mp4"/);
    await expectRefused({ segments: [b, c] }, 'segments-gap', /frames 0 to 2/);
    await expectRefused({ segments: [a], range: [0, 9] }, 'wrong-frames', /is 5 .* should be 9/);
    await expectRefused({ segments: [] }, 'invalid-value', /one or more files/);
  });

  it('refuses segments that were encoded differently', async () => {
    const first = await part([0, 3]);
    const differences = [
      [{ width: 32, height: 24 }, /size: segment 1 has 64×48, and segment 2 has 32×24/],
      [{ fps: 25 }, /frame rate: .*30 fps.*25 fps/],
      [{ codec: 'vp9' }, /codec: .*H.264.*VP9/],
      [{ transfer: 'bt709' }, /colour tags/],
      [{ bitrate: '40M' }, /codec settings/],
      [{ range: undefined, duration: 0.1 }, /segment 1 is a range of frames and segment 2 is not/],
    ];
    for (const [options, words] of differences.filter(isOffered)) {
      await expectRefused({ segments: [first, await part([3, 6], options)] }, 'segments-differ', words);
    }
  });

  it('refuses a segment that is cut off, or is no video', async () => {
    const whole = await part([0, 20]);
    await expectRefused({ segments: [whole.slice(0, -30)] }, 'invalid-segment', /of its 20 frames/);
    await expectRefused({ segments: [new Blob(['<!doctype html>'])] }, 'invalid-segment', /not an MP4/);
    await expectRefused({ segments: ['/lost.mp4'] }, 'invalid-segment', /"\/lost.mp4".*404/);
  });

  it("never drops the segments' own sound unless it is told to", async () => {
    const loud = await part(undefined, { duration: 0.2, audio: tone(1) });
    expect((await probe((await join({ segments: [loud] })).blob)).audio.codec_name).to.equal('aac');
    await expectRefused({ segments: [loud, loud] }, 'segment-has-sound', /Give the sound of the whole as audio/);
    const { audio, packets } = await probe((await join({ segments: [loud, loud], mute: true })).blob);
    expect([audio, packets.length]).to.eql([undefined, 12]);
  });

  it('aborts its sink on a cancel', async () => {
    const cancelling = new AbortController();
    const sink = spySink({ write: () => cancelling.abort() });
    const error = await join({ segments: [await part([0, 5])], sink, signal: cancelling.signal }).catch((it) => it);
    expect(error).to.equal(cancelling.signal.reason);
    expectAborted(sink);
  });
});
