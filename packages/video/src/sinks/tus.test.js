import { expect, waitUntil } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import { record, tusSink } from 'renderwright/video';
import { numberedSource, numbersIn, upTo } from '../../../../test/support/numbered.js';
import { rejectionOf } from '../../../../test/support/pixels.js';

const QUICKLY = { chunkSize: 2000, retryDelays: Array(8).fill(10) };
const bytesOf = ({ base64 }) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

describe('upload by tus', () => {
  let server;
  const startServer = async (faults) => (server = await executeServerCommand('tus-start', { faults })).endpoint;
  const inspect = () => executeServerCommand('tus-inspect', server);
  afterEach(() => executeServerCommand('tus-stop', server));

  /** Records through a sink, and checks that the server has a whole upload of the very bytes that it was given. */
  async function expectStored(sink) {
    const sent = [];
    const tapped = { ...sink, write: (chunk) => (sent.push(...chunk.data), sink.write(chunk)) };
    const { url, bytes } = await record({ source: numberedSource(), duration: 8, sink: tapped });
    const { uploads, requests } = await inspect();
    const upload = uploads.find(({ id }) => url === `${server.endpoint}/${id}`);
    expect(upload).to.include({ size: bytes, offset: bytes });
    expect(bytesOf(upload).join() === sent.join(), 'the same bytes').to.equal(true);
    expect(await numbersIn(bytesOf(upload))).to.deep.equal(upTo(240));
    return requests;
  }

  it('sends pieces of the set size at their offsets, with the headers and the name, while it records', async () => {
    let sentEarly;
    const source = numberedSource(
      64,
      48,
      async (index) => index === 239 && (sentEarly = (await inspect()).uploads[0].offset),
    );
    const options = {
      upload: await startServer(),
      headers: { authorization: 'Bearer x' },
      chunkSize: '1kB',
      filename: 'Zoë',
    };
    const { bytes, blob } = await record({ source, duration: 8, ...options });
    const { requests, uploads } = await inspect();
    expect(blob).to.equal(undefined);
    expect(sentEarly).to.be.above(0);
    expect(uploads[0].metadata).to.deep.equal({ filename: 'Zoë.mp4', filetype: 'video/mp4' });
    expect(requests.every(({ headers }) => headers.authorization === 'Bearer x')).to.equal(true);
    const offsets = requests.slice(1).map(({ headers }) => Number(headers['upload-offset']));
    expect(offsets).to.deep.equal([...upTo(Math.ceil(bytes / 1000)).map((piece) => piece * 1000), bytes]);
  });

  it('stores the bytes sent, with connections dropped, pieces cut and replies lost', async () => {
    const faults = {
      POST: ['drop', 'lose'],
      PATCH: ['lose', 'cut', 'drop', 503, null, 'cut', 'lose', 'cut', 'cut'],
      HEAD: ['drop', 502, 'lose'],
      last: ['drop', 'lose'],
    };
    const requests = await expectStored(tusSink(await startServer(faults), QUICKLY));
    expect(requests.filter(({ method }) => method === 'HEAD').length).to.be.at.least(10);
  });

  it('keeps a whole upload when the next recording to its sink fails', async () => {
    const sink = tusSink(await startServer(), QUICKLY);
    const { bytes } = await record({ source: numberedSource(), duration: 0.1, sink });
    await rejectionOf(record({ source: numberedSource(), fps: 'fast', sink }));
    expect((await inspect()).uploads.map(({ size }) => size)).to.deep.equal([bytes]);
  });

  it('gives up a request that has gone silent, and renews its headers for the next', async () => {
    let token = 0;
    const headers = async () => ({ authorization: `${++token}` });
    const requests = await expectStored(
      tusSink(await startServer({ PATCH: ['hang'] }), { ...QUICKLY, timeout: 1500, headers }),
    );
    expect(new Set(requests.map(({ headers }) => headers.authorization)).size).to.equal(requests.length);
  });

  it('ends when the size is an exact multiple of the piece', async () => {
    const sink = tusSink(await startServer(), { chunkSize: 100 });
    await sink.open({ filename: 'a.mp4', mimeType: 'video/mp4' });
    await sink.write({ data: new Uint8Array(300).fill(7) });
    await sink.close();
    expect((await inspect()).uploads[0]).to.include({ size: 300, offset: 300 });
  });

  for (const [faults, words] of [
    [{ POST: [401] }, 'the server answered 401. Check the headers.'],
    [{ POST: Array(4).fill('drop') }, 'the server could not be reached'],
    [{ PATCH: [null, 413] }, 'after 2000 bytes: the server answered 413. Choose a smaller chunkSize'],
    [{ PATCH: [null, 'drop'], HEAD: [404] }, 'the server answered 404'],
  ]) {
    it(`fails in words, and leaves nothing on the server: ${words}`, async () => {
      const sink = tusSink(await startServer(faults), QUICKLY);
      const error = await rejectionOf(record({ source: numberedSource(), duration: 8, sink }));
      expect(error.code).to.equal('upload-failed');
      expect(error.message).to.contain(words);
      await waitUntil(async () => (await inspect()).uploads.length === 0, '', { timeout: 30_000 });
    });
  }

  it('can be cancelled while its last piece is on the way, and is then deleted', async () => {
    const cancelling = new AbortController();
    const upload = await startServer({ PATCH: ['hang'] });
    const failure = rejectionOf(record({ source: numberedSource(), duration: 1, upload, signal: cancelling.signal }));
    await waitUntil(async () => (await inspect()).uploads[0]?.offset > 0, '', { timeout: 30_000 });
    expect((await inspect()).uploads[0].size, 'not yet whole').to.equal(undefined);
    cancelling.abort();
    expect((await failure).name).to.equal('AbortError');
    await waitUntil(async () => (await inspect()).uploads.length === 0, '', { timeout: 30_000 });
  });
});
