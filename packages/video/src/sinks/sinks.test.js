import { expect, waitUntil } from '@open-wc/testing';
import * as fc from 'fast-check';
import { blobSink, canvasSource, pickFileSink, privateFileSink, record } from 'renderwright/video';
import { numberedSource, numberIn, numbersIn, spySink, upTo } from '../../../../test/support/numbered.js';
import { rejectionOf } from '../../../../test/support/pixels.js';
import { isOffered, probe } from '../../../../test/support/video.js';

const recordTo = (sink, options) => record({ source: numberedSource(), duration: 2.5, sink, ...options });
const failingSource = () => numberedSource(64, 48, (index) => index === 40 && null.draw());

/** The types of an MP4's top-level boxes. */
async function boxesOf(blob) {
  const bytes = await blob.arrayBuffer();
  const boxes = [];
  for (let at = 0; at < bytes.byteLength; at += new DataView(bytes).getUint32(at)) {
    boxes.push(new TextDecoder().decode(bytes.slice(at + 4, at + 8)));
  }
  return boxes;
}

describe('sinks', () => {
  for (const format of ['mp4', 'mov', 'webm', 'ts', 'annexb', 'gif'].filter(isOffered)) {
    it(`an append-only one gets ${format} at offsets that only continue`, async () => {
      let opened;
      const sink = spySink({ open: (stream) => (opened = stream) });
      const recording = await recordTo(sink, { format });
      expect(sink.calls).to.deep.equal(['open', 'write', 'flush', 'close']);
      expect(recording).to.include(opened).and.not.have.property('blob');
      const end = sink.chunks.reduce(
        (next, { data, offset }) => (expect(offset).to.equal(next), next + data.length),
        0,
      );
      expect(end).to.equal(recording.bytes);
      expect(sink.chunks.at(-1).frames).to.equal(75);
      expect(await numbersIn(sink.blob())).to.deep.equal(upTo(75));
    });
  }

  it('one that can seek gets an MP4 with its index in front', async () => {
    expect((await boxesOf((await recordTo()).blob)).filter((box) => box !== 'free')).to.deep.equal([
      'ftyp',
      'moov',
      'mdat',
    ]);
  });

  it('one that can seek gets a WebM with its duration and cues', async function () {
    if (!isOffered('webm')) this.skip();
    const { blob } = await recordTo(undefined, { format: 'webm' });
    expect(Number((await probe(blob)).format.duration)).to.be.closeTo(2.5, 0.002);
    const cuesIds = new Uint8Array(await blob.arrayBuffer()).join().split('28,83,187,107').length - 1;
    expect(cuesIds, 'in the seek head, and the cues themselves').to.equal(2);
  });

  it('a WritableStream gets the bytes, and is closed', async () => {
    const { readable, writable } = new TransformStream();
    const [blob] = await Promise.all([new Response(readable).blob(), recordTo(writable)]);
    expect(await boxesOf(blob)).to.include('moof');
    expect(await numbersIn(blob)).to.deep.equal(upTo(75));
  });

  it('a WritableStream is aborted, and not closed, on a failure', async () => {
    const { readable, writable } = new TransformStream();
    const reading = rejectionOf(readable.pipeTo(new WritableStream()));
    const error = await rejectionOf(recordTo(writable, { source: failingSource() }));
    expect(await reading).to.equal(error);
  });

  for (const codec of ['h264', 'vp9', 'av1'].filter(isOffered)) {
    it(`a packet sink gets ${codec} packets that a VideoDecoder reads`, async () => {
      const context = new OffscreenCanvas(64, 48).getContext('2d', { willReadFrequently: true });
      const [numbers, keys] = [[], []];
      const decoder = new VideoDecoder({
        error: expect.fail,
        output(frame) {
          context.drawImage(frame, 0, 0);
          frame.close();
          numbers.push(numberIn(context.getImageData(0, 0, 64, 48)));
        },
      });
      function packet({ data, key, index, timestamp, config }) {
        if (index === 0) decoder.configure(config);
        if (key) keys.push(index);
        decoder.decode(new EncodedVideoChunk({ data, type: key ? 'key' : 'delta', timestamp: timestamp * 1e6 }));
      }
      await recordTo({ packet, close: () => decoder.flush() }, { codec });
      decoder.close();
      expect(numbers).to.deep.equal(upTo(75));
      expect(keys).to.include.members([0, 60]);
    });
  }

  it('a Blob holds what a plain array would, however it is written over', async () => {
    const write = fc.record({ back: fc.oneof(fc.constant(0), fc.nat(400_000)), length: fc.nat(200_000) });
    const holds = async (writes) => {
      const sink = blobSink();
      const expected = new Uint8Array(2e6);
      let end = 0;
      for (const [at, { back, length }] of writes.entries()) {
        const [offset, data] = [Math.max(0, end - back), new Uint8Array(length).fill(at + 1)];
        sink.write({ data, offset });
        expected.set(data, offset);
        end = Math.max(end, offset + length);
      }
      const { blob } = await sink.close({ mimeType: 'video/mp4' });
      return indexedDB.cmp(await blob.arrayBuffer(), expected.slice(0, end)) === 0;
    };
    await fc.assert(fc.property(fc.array(write, { maxLength: 10 }), holds), { seed: 4, numRuns: 25 });
  });

  it('a Blob recording hands its bytes over as they come, and grows no buffer', async function () {
    if (!isOffered('pure noise')) this.skip();
    const context = new OffscreenCanvas(256, 256).getContext('2d', { willReadFrequently: true });
    const image = context.createImageData(256, 256);
    let [handedOver, largest, beforeLastFrame] = [0, 0, 0];
    const source = canvasSource(context.canvas, () => {
      for (let at = 0; at < image.data.length; at += 65_536)
        crypto.getRandomValues(image.data.subarray(at, at + 65_536));
      context.putImageData(image, 0, 0);
      beforeLastFrame = handedOver;
    });
    const RealBlob = Blob;
    window.Blob = new Proxy(RealBlob, {
      construct(_, args) {
        const bytes = args[0].reduce((sum, part) => sum + (part.byteLength ?? 0), 0);
        [handedOver, largest] = [handedOver + bytes, Math.max(largest, bytes)];
        return new RealBlob(...args);
      },
    });
    const { bytes } = await record({ source, duration: 8, bitrate: '6M' }).finally(() => (window.Blob = RealBlob));
    expect(beforeLastFrame).to.be.above(bytes * 0.5);
    expect(largest).to.be.below(bytes / 4);
  });

  it('a browser with no private file system says what to do', async () => {
    Object.defineProperty(navigator, 'storage', { value: undefined, configurable: true });
    const error = await rejectionOf(recordTo(privateFileSink())).finally(() => delete navigator.storage);
    expect(error.message).to.match(/no private file system.*Record to a Blob/);
  });
});

describe('files', () => {
  let folder;
  before(function () {
    if (!isOffered('private files')) this.skip();
  });
  beforeEach(async () => (folder = await navigator.storage.getDirectory()));
  afterEach(async () => {
    for (const name of await Array.fromAsync(folder.keys())) await folder.removeEntry(name);
  });

  it('the private file system gets a plain MP4, which the result gives back', async () => {
    const { blob } = await recordTo(privateFileSink(), { filename: 'take' });
    expect(blob.name).to.equal('take.mp4');
    expect(await boxesOf(blob)).to.not.include('moof');
    expect(await numbersIn(await (await folder.getFileHandle('take.mp4')).getFile())).to.deep.equal(upTo(75));
  });

  it("a file's handle and its stream are sinks that seek, and the handle's name gives the format", async () => {
    const handle = await folder.getFileHandle('take.webm', { create: true });
    await recordTo(handle);
    expect((await probe(await handle.getFile())).format).to.include({
      format_name: 'matroska,webm',
      duration: '2.500000',
    });
    await recordTo(await handle.createWritable(), { duration: 1 });
    expect(await boxesOf(await handle.getFile())).to.not.include('moof');
    expect(await numbersIn(await handle.getFile())).to.deep.equal(upTo(30));
  });

  it("a file's name gives the format, and an unnamed one never replaces another", async () => {
    expect(await recordTo(privateFileSink('a.gif'))).to.include({ format: 'gif', filename: 'a.gif' });
    const [first, second] = [await recordTo(privateFileSink()), await recordTo(privateFileSink())];
    expect(second.blob.name).to.equal('recording (2).mp4');
    expect(await numbersIn(first.blob)).to.deep.equal(upTo(75));
  });

  it('a failure leaves no new file, and an old one as it was', async () => {
    const { bytes } = await recordTo(privateFileSink('old.mp4'));
    for (const name of ['old.mp4', 'new.mp4'])
      await rejectionOf(recordTo(privateFileSink(name), { source: failingSource() }));
    await waitUntil(async () => (await Array.fromAsync(folder.keys())).join() === 'old.mp4', '', { timeout: 30_000 });
    expect((await (await folder.getFileHandle('old.mp4')).getFile()).size).to.equal(bytes);
  });

  it('a picked file is written to, and a browser with no picker says what to do', async () => {
    const { showSaveFilePicker } = window;
    try {
      window.showSaveFilePicker = ({ suggestedName }) => folder.getFileHandle(suggestedName, { create: true });
      expect((await recordTo(await pickFileSink('mine.mp4'))).blob.name).to.equal('mine.mp4');
      window.showSaveFilePicker = undefined;
      expect((await rejectionOf(pickFileSink())).message).to.contain('privateFileSink()');
    } finally {
      Object.assign(window, { showSaveFilePicker });
    }
  });
});
