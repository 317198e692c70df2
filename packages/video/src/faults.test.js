import { expect, fixture, html } from '@open-wc/testing';
import { nextTask, restart } from 'renderwright/core';
import { canvasSource, check, record } from 'renderwright/video';
import '../../../test/support/media-picture.js';
import {
  expectAborted,
  numberedOnGpu,
  numberedSource,
  numbersIn,
  spySink,
  upTo,
} from '../../../test/support/numbered.js';
import { expectClose, pixelAt, rejectionOf } from '../../../test/support/pixels.js';
import { decode, isOffered } from '../../../test/support/video.js';

const RealEncoder = VideoEncoder;
const never = () => new Promise(() => {});

/** Has `meddle` see each frame on its way to the browser's encoder. It returns true to keep the frame from it. */
function meddleWithEncoder(meddle) {
  window.VideoEncoder = class extends RealEncoder {
    constructor(callbacks) {
      super(callbacks);
      this.fail = (error) => {
        this.close();
        queueMicrotask(() => callbacks.error(error));
        return true;
      };
    }
    configure(config) {
      super.configure((this.config = config));
    }
    encode(frame, options) {
      if (!meddle(this, Math.round(frame.timestamp * 30e-6))) super.encode(frame, options);
    }
  };
}

async function failureOf(options, sink = spySink()) {
  const error = await rejectionOf(record({ source: numberedSource(), duration: 5, sink, ...options }));
  expectAborted(sink);
  expect(sink.reason).to.equal(error);
  return error;
}

afterEach(() => (window.VideoEncoder = RealEncoder));

describe('a sink', () => {
  for (const format of ['mp4', 'annexb', 'gif', 'png']) {
    it(`that throws while it takes ${format} ends the recording in its own words`, async () => {
      const error = await failureOf(
        { format },
        spySink({ write: ({ frames }) => frames > 9 && Promise.reject(new Error('tape ran out')) }),
      );
      expect(error).to.include({ code: 'sink-failed', message: 'The recording could not be saved: tape ran out.' });
    });
  }

  it('that fails on the very last bytes, or runs out of space, is never called done', async () => {
    const full = () => Promise.reject(new DOMException('', 'QuotaExceededError'));
    for (const hooks of [
      { open: full },
      { flush: full },
      { seekable: true, write: ({ frames }) => frames === 150 && full() },
    ]) {
      expect((await failureOf({}, spySink(hooks))).message).to.contain('ran out of storage space');
    }
  });

  it('that fails to close fails the recording, and one that fails to abort hides nothing', async () => {
    const sink = spySink({ close: () => Promise.reject(new Error('no lid')), abort: () => null.abort() });
    expect((await rejectionOf(record({ source: numberedSource(), duration: 0.2, sink }))).message).to.contain('no lid');
  });

  it('that stalls stops the drawing, and the file is whole when it goes on', async () => {
    let [drawn, aheadAtMost] = [0, 0];
    const source = numberedSource(64, 48, () => drawn++);
    async function write({ frames }) {
      if (frames !== 70) return;
      await new Promise((resolve) => setTimeout(resolve, 300));
      aheadAtMost = drawn - frames;
    }
    const sink = spySink({ write });
    await record({ source, format: 'annexb', duration: 8, sink });
    expect(aheadAtMost, 'with those that the encoder holds back').to.be.within(1, 50);
    expect(await numbersIn(sink.blob())).to.deep.equal(upTo(240));
  });
});

describe('a cancel', () => {
  const STAGES = {
    'before the start': (cancel) => (cancel(), {}),
    'while the source loads': (cancel) => ({ source: { draw() {}, ready: () => (cancel(), never()) } }),
    'in the trial encode': (cancel) => (meddleWithEncoder(() => cancel()), {}),
    'while the sink opens': (cancel) => ({ hooks: { open: () => (cancel(), never()) } }),
    'while a frame is drawn': (cancel) => ({
      source: numberedSource(64, 48, (index) => index === 9 && (cancel(), never())),
    }),
    'while the sink is stalled': (cancel) => ({ hooks: { write: ({ frames }) => frames > 9 && (cancel(), never()) } }),
    'after the last frame': (cancel) => ({ onProgress: ({ state }) => state === 'finishing' && cancel() }),
    'after the last byte': (cancel) => ({ hooks: { flush: cancel } }),
    'of a live recording': (cancel) => ({ live: true, onProgress: ({ frames }) => frames === 2 && cancel() }),
  };
  for (const [stage, arrange] of Object.entries(STAGES)) {
    it(`${stage} aborts the sink, and the next recording is whole`, async () => {
      const cancelling = new AbortController();
      const { hooks, ...options } = arrange(() => cancelling.abort());
      const error = await failureOf({ ...options, signal: cancelling.signal }, spySink(hooks));
      expect(error).to.equal(cancelling.signal.reason);
      expect((await record({ source: numberedSource(), duration: 0.1 })).frames).to.equal(3);
    });
  }

  it('comes too late once the sink is closing', async () => {
    const cancelling = new AbortController();
    const sink = spySink({ close: () => cancelling.abort() });
    await record({ source: numberedSource(), duration: 0.2, sink, signal: cancelling.signal });
    expect(sink.calls).to.not.include('abort');
  });

  it('lets go of the source and closes the encoder', async () => {
    const [encoders, cancelling] = [new Set(), new AbortController()];
    let holds = 0;
    meddleWithEncoder((encoder, index) => (encoders.add(encoder), index === 9 && cancelling.abort()));
    await failureOf({
      source: { ...numberedOnGpu(), hold: () => (holds++, () => holds--) },
      signal: cancelling.signal,
    });
    expect(holds).to.equal(0);
    expect([...encoders].map(({ state }) => state)).to.deep.equal(['closed', 'closed']);
  });
});

describe('a source', () => {
  it('whose callback throws is named with the frame', async () => {
    const error = await failureOf({
      source: numberedSource(64, 48, (index) => index === 70 && Promise.reject(new Error('no ink'))),
    });
    expect(error.message).to.equal("The canvas's draw callback failed at frame 70: no ink.");
  });

  it('that is removed midway fails the recording', async () => {
    const source = await fixture(
      html`<rw-media .source=${numberedOnGpu()} style="width: 64px; height: 48px"></rw-media>`,
    );
    const error = await failureOf({ source, onProgress: ({ frames }) => frames === 20 && source.remove() });
    expect(error.code).to.equal('source-removed');
  });

  it('that is too small is not scaled up, live or not', async () => {
    for (const live of [false, true]) expect((await failureOf({ width: 640, live })).code).to.equal('source-too-small');
  });

  it('loses no frame with the shared context', async () => {
    const losses = new Set([0, 20, 45]);
    const source = numberedOnGpu(({ gl, index }) => {
      const lose = () => gl.getExtension('WEBGL_lose_context')?.loseContext();
      // While it is drawn, and while it is read back.
      if (losses.delete(index)) index === 20 ? lose() : nextTask().then(lose);
    });
    const { blob } = await record({ source, duration: 2 }).finally(restart);
    expect(losses.size).to.equal(0);
    expect(await numbersIn(blob)).to.deep.equal(upTo(60));
  });

  it('whose own context is lost fails, where it would give blank frames', async () => {
    const gl = document.createElement('canvas').getContext('webgl2');
    const source = canvasSource(
      gl.canvas,
      (time, index) => index === 5 && gl.getExtension('WEBGL_lose_context').loseContext(),
    );
    expect((await failureOf({ source })).message).to.contain("canvas's own graphics context was lost");
  });

  for (const kind of ['webgl2', 'webgl']) {
    it(`that is a ${kind} canvas with no preserveDrawingBuffer gives its picture`, async () => {
      const gl = Object.assign(document.createElement('canvas'), { width: 64, height: 48 }).getContext(kind);
      await fixture(gl.canvas);
      const paint = () => (gl.clearColor(1, 0.5, 0, 1), gl.clear(gl.COLOR_BUFFER_BIT));
      let request = requestAnimationFrame(function loop() {
        request = requestAnimationFrame(loop);
        paint();
      });
      for (const options of [
        { source: canvasSource(gl.canvas, paint) },
        { source: gl.canvas },
        { source: gl.canvas, live: true },
      ]) {
        const { frames } = await decode((await record({ ...options, duration: 0.2 })).blob);
        for (const frame of frames) expectClose(pixelAt(frame, 30, 20), [255, 128, 0, 255], 4);
      }
      cancelAnimationFrame(request);
    });
  }
});

describe('the encoder', () => {
  it('has at most six frames waiting for it', async () => {
    let [drawn, mostWaiting] = [0, 0];
    meddleWithEncoder(
      (encoder, index) => void (mostWaiting = Math.max(mostWaiting, drawn - index + encoder.encodeQueueSize)),
    );
    await record({
      source: numberedSource(640, 480, () => drawn++),
      codec: ['av1', 'h264'].find(isOffered),
      duration: 2,
    });
    expect(mostWaiting).to.be.within(2, 6);
  });

  it('may put lengths before its units, in place of the start codes that were asked for', async () => {
    function withLengths(chunk) {
      const bytes = new Uint8Array(chunk.byteLength);
      chunk.copyTo(bytes);
      const [before, ...units] = String.fromCharCode(...bytes)
        .replaceAll('\0\0\0\x01', '\0\0\x01')
        .split('\0\0\x01');
      if (before) return chunk; // This browser does so by itself.
      const data = units.flatMap((unit) => [
        0,
        0,
        unit.length >> 8,
        unit.length & 255,
        ...[...unit].map((byte) => byte.charCodeAt()),
      ]);
      return new EncodedVideoChunk({ type: chunk.type, timestamp: chunk.timestamp, data: Uint8Array.from(data) });
    }
    window.VideoEncoder = class extends RealEncoder {
      constructor({ output, error }) {
        super({ output: (chunk, metadata) => output(withLengths(chunk), metadata), error });
      }
    };
    const { blob } = await record({ source: numberedSource(), format: 'annexb', duration: 0.2 });
    expect(await numbersIn(blob)).to.eql(upTo(6));
  });

  it('is quoted for its first error, and not for being closed', async () => {
    meddleWithEncoder(
      (encoder, index) => index === 12 && encoder.fail(new DOMException('Out of surfaces', 'EncodingError')),
    );
    expect(await failureOf({})).to.include({
      code: 'encoder-failed',
      message: 'The H.264 encoder failed: Out of surfaces.',
    });
  });

  it('is replaced when the browser reclaims it, with no frame lost', async () => {
    const reclaims = new Set([25, 89]);
    const reclaimed = () => new DOMException('Codec reclaimed due to inactivity.', 'QuotaExceededError');
    meddleWithEncoder((encoder, index) => reclaims.delete(index) && encoder.fail(reclaimed()));
    const { blob } = await record({ source: numberedSource(), duration: 3 });
    expect(reclaims.size).to.equal(0);
    expect(await numbersIn(blob)).to.deep.equal(upTo(90));
  });

  it('is caught dropping a frame', async () => {
    meddleWithEncoder((_, index) => index === 7);
    expect((await failureOf({})).message).to.contain('dropped frame 7');
  });

  it('that claims H.264 and then fails gives way to the next codec, unless H.264 was asked for', async function () {
    if (!isOffered('vp9')) this.skip();
    meddleWithEncoder(
      (encoder) => /^(avc|hvc)/.test(encoder.config.codec) && encoder.fail(new DOMException('No licence')),
    );
    const { blob, codec } = await record({ source: numberedSource(), duration: 0.5 });
    expect([blob.type, codec.slice(0, 4)]).to.deep.equal(['video/webm', 'vp09']);
    expect(await numbersIn(blob)).to.deep.equal(upTo(15));
    expect((await failureOf({ codec: 'h264' })).message).to.contain('cannot encode H.264 at 64×48: No licence.');
  });

  it('that is missing is named, and a GIF still records', async () => {
    window.VideoEncoder = undefined;
    expect((await failureOf({})).code).to.equal('no-webcodecs');
    expect((await check({ source: numberedSource() })).reason).to.contain('no WebCodecs');
    expect((await record({ source: numberedSource(), format: 'gif', duration: 0.1 })).frames).to.equal(3);
  });
});
