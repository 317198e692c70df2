import { expect } from '@open-wc/testing';
import { record } from 'renderwright/video';
import { numberedSource, numberIn, numbersIn, PATCHES, patchesIn, upTo } from '../../../test/support/numbered.js';
import { expectClose } from '../../../test/support/pixels.js';
import { decode, ffmpeg, probe } from '../../../test/support/video.js';

const PAIRS = [
  ['mp4', 'h264', 'mp4'],
  ['mp4', 'vp9', 'mp4'],
  ['mp4', 'av1', 'mp4'],
  ['mov', 'h264', 'mov'],
  ['webm', 'vp9', 'webm'],
  ['webm', 'av1', 'webm'],
  ['fmp4', 'h264', 'mp4'],
  ['fmp4', 'vp9', 'mp4'],
  ['fmp4', 'av1', 'mp4'],
  ['ts', 'h264', 'mpegts'],
  ['annexb', 'h264', 'h264'],
];

/** Plays a file in a `<video>`, seeks to each time, and gives the pictures shown. */
async function picturesAt(blob, times) {
  const video = Object.assign(document.createElement('video'), { muted: true, src: URL.createObjectURL(blob) });
  const event = (type) =>
    new Promise((resolve, reject) => {
      video.addEventListener(type, resolve, { once: true });
      video.onerror = () => reject(new Error(video.error.message));
    });
  await event('loadeddata');
  await video.play();
  video.pause();
  const context = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext('2d');
  const pictures = [];
  for (const time of times) {
    video.currentTime = time;
    await event('seeked');
    context.drawImage(video, 0, 0);
    pictures.push(context.getImageData(0, 0, video.videoWidth, video.videoHeight));
  }
  return { pictures, duration: video.duration };
}

describe('formats and codecs', () => {
  for (const [format, codec, container] of PAIRS) {
    it(`${codec} in ${format} holds every frame, in order and in the page's colours`, async () => {
      const recording = await record({ source: numberedSource(128, 96), format, codec, duration: 2.5 });
      expect(recording).to.include({ frames: 75, width: 128, height: 96, bytes: recording.blob.size, format });
      const found = await probe(recording.blob);
      expect(found.format.format_name).to.contain(container);
      expect(found.video).to.include({ codec_name: codec, color_space: 'bt709', color_range: 'tv' });
      expect(found.video).to.include({
        color_primaries: 'bt709',
        color_transfer: 'iec61966-2-1',
        r_frame_rate: '30/1',
      });
      expect(found.packets.flatMap(({ flags }, index) => (flags[0] === 'K' ? index : []))).to.include.members([0, 60]);

      const { frames, warnings } = await decode(recording.blob, { width: 32, height: 24 });
      expect(warnings).to.equal('');
      expect(frames.map(numberIn)).to.deep.equal(upTo(75));
      expectClose(patchesIn(frames[70]).flat(), PATCHES.flat(), 3);

      if (!['mp4', 'mov', 'webm'].includes(format)) return;
      const { pictures, duration } = await picturesAt(recording.blob, [70.5 / 30, 20.5 / 30]);
      expect(duration).to.be.closeTo(2.5, 0.002);
      expect(pictures.map(numberIn)).to.deep.equal([70, 20]);
    });
  }

  for (const [fps, rate, frames] of [
    [24, '24/1', 24],
    [25, '25/1', 25],
    ['30000/1001', '30000/1001', 30],
    ['29.97', '30000/1001', 30],
    [29.97, '30000/1001', 30],
    [60, '60/1', 60],
  ]) {
    it(`keeps an exact constant rate at ${JSON.stringify(fps)} fps`, async () => {
      const { blob } = await record({ source: numberedSource(), fps, duration: 1 });
      const { video, packets } = await probe(blob);
      expect(video).to.include({ r_frame_rate: rate, avg_frame_rate: rate });
      const [count, seconds] = rate.split('/');
      packets.forEach(({ pts_time }, index) => expect(Number(pts_time)).to.be.closeTo((index * seconds) / count, 1e-6));
      expect(await numbersIn(blob)).to.deep.equal(upTo(frames));
    });
  }

  it('gives an Annex B stream in Baseline, which ffmpeg wraps at its own rate with no encoding', async () => {
    const { blob } = await record({ source: numberedSource(), format: 'annexb', fps: 29.97, duration: 1 });
    expect((await probe(blob)).video).to.include({ profile: 'Constrained Baseline', has_b_frames: 0 });
    const { data } = await ffmpeg(blob, '-i input -c copy -movflags frag_keyframe -f mp4 -'.split(' '));
    expect((await probe(data)).video.r_frame_rate).to.equal('30000/1001');
    expect(await numbersIn(data)).to.deep.equal(upTo(30));
  });

  for (const format of ['mp4', 'webm', 'ts']) {
    it(`tags the transfer of ${format} as bt709 when asked`, async () => {
      const { blob } = await record({ source: numberedSource(), format, transfer: 'bt709', duration: 0.2 });
      expect((await probe(blob)).video.color_transfer).to.equal('bt709');
    });
  }
});
