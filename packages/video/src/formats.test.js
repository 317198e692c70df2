import { expect } from '@open-wc/testing';
import { videoSource } from 'renderwright/core';
import { canvasSource, check, join, record } from 'renderwright/video';
import {
  numberedOnGpu,
  numberedSource,
  numberIn,
  numbersIn,
  PATCHES,
  patchesIn,
  upTo,
} from '../../../test/support/numbered.js';
import { expectClose, momentOf, pixelAt, rejectionOf } from '../../../test/support/pixels.js';
import { decode, ffmpeg, isOffered, probe } from '../../../test/support/video.js';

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
].filter(isOffered);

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
    // It also waits for the picture, which can come after the seeked event.
    await videoSource(video).prepare(momentOf({ time }));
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

  // Firefox starts its decoder again where they differ, and a seek at that moment fails.
  for (const [format, codec] of PAIRS.filter(([format, codec]) => codec === 'av1' && format !== 'webm')) {
    it(`av1 in ${format} has the level and chroma of its stream in its header, joined too`, async () => {
      const headerOf = (bytes) => /61763143(\w{6})/.exec(new Uint8Array(bytes).toHex())[1];
      const { blob } = await record({ source: numberedSource(128, 96), format, codec, duration: 0.2 });
      const bare = await ffmpeg(blob, '-i input -c copy -f ivf output'.split(' '));
      const fromStream = await ffmpeg(new Blob([bare.data]), '-i input -c copy -f mp4 output'.split(' '));
      for (const file of [blob, (await join({ segments: [blob] })).blob])
        expect(headerOf(await file.arrayBuffer())).to.equal(headerOf(fromStream.data));
    });
  }

  it('a video that fails in a seek is reported with the time', async () => {
    const { blob } = await record({ source: numberedSource(), duration: 1 });
    const video = Object.assign(document.createElement('video'), { src: URL.createObjectURL(blob) });
    video.addEventListener('seeking', () => video.dispatchEvent(new Event('error')), { once: true });
    const { code, message } = await rejectionOf(videoSource(video).prepare(momentOf({ time: 0.5 })));
    expect(code).to.equal('load-failed');
    expect(message).to.contain('at 0.50 s');
  });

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

  it('offers HEVC where the browser has it, and otherwise says so', async () => {
    const options = { source: numberedSource(256, 192), codec: 'hevc', duration: 0.5 };
    const { ok, reason } = await check(options);
    if (ok) expect(await numbersIn((await record(options)).blob)).to.deep.equal(upTo(15));
    else expect(reason).to.contain('cannot encode HEVC at 256×192');
  });

  for (const [width, height, fileWidth = width, fileHeight = height] of [
    [16, 16],
    [1366, 768],
    [1080, 1920],
    [1920, 945, 1920, 946],
    [101, 75, 102, 76],
  ]) {
    it(`records ${width}×${height} from memory and from the GPU, and reports the file's true size`, async () => {
      for (const source of [numberedSource(width, height), numberedOnGpu()]) {
        const recording = await record({ source, width, height, duration: 0.1, convert: 'gpu' });
        expect(recording).to.include({ width: fileWidth, height: fileHeight });
        expect((await probe(recording.blob)).video).to.include({ width: fileWidth, height: fileHeight });
        expect(await numbersIn(recording.blob)).to.deep.equal(upTo(3));
      }
    });
  }

  it('keeps transparency in WebM, with no dark edge, and otherwise lays the picture over the matte', async function () {
    if (!isOffered('webm')) this.skip();
    const context = new OffscreenCanvas(64, 48).getContext('2d');
    const source = canvasSource(context.canvas, (time, index) => {
      context.clearRect(0, 0, 64, 48);
      context.fillStyle = 'rgb(255 176 64)';
      context.fillRect(0, 0, 17, 48);
      context.fillStyle = `rgb(50 80 220 / ${index < 62 ? 1 : 0.5})`;
      context.fillRect(48, 0, 16, 48);
    });
    const lastOf = async (options) => {
      const { blob } = await record({ source, duration: 2.2, ...options });
      return { blob, frame: (await decode(blob, { only: [65] })).frames[0] };
    };
    const { blob, frame } = await lastOf({ alpha: true });
    expect(blob.type).to.equal('video/webm');
    expectClose(pixelAt(frame, 16, 20), [255, 176, 64, 255], 12);
    expectClose(pixelAt(frame, 56, 20), [50, 80, 220, 128], 4);
    expect(pixelAt(frame, 32, 20)[3]).to.be.below(3);
    const [shown] = (await picturesAt(blob, [65.5 / 30])).pictures;
    expectClose(
      [8, 32, 56].map((x) => pixelAt(shown, x, 20)[3]),
      [255, 0, 128],
      4,
    );

    const flat = (await lastOf({ matte: 'white' })).frame;
    expectClose(pixelAt(flat, 32, 20), [255, 255, 255, 255], 3);
    expectClose(pixelAt(flat, 56, 20), [152, 167, 237, 255], 3);
  });

  for (const format of ['mp4', 'webm', 'ts'].filter(isOffered)) {
    it(`tags the transfer of ${format} as bt709 when asked`, async () => {
      const { blob } = await record({ source: numberedSource(), format, transfer: 'bt709', duration: 0.2 });
      expect((await probe(blob)).video.color_transfer).to.equal('bt709');
    });
  }
});
