// A site that serves only a part of dist/cdn/.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startSite } from '../support/site.mjs';

let missing;
const { open } = await startSite({
  handlers: [
    ({ url }, response, next) => (url.includes(`/chunks/${missing}-`) ? response.writeHead(404).end() : next()),
  ],
});

const SOUND = 'audio: new AudioBuffer({ length: 4800, sampleRate: 48_000 })';
const CALLS = {
  container: 'record(options)',
  bare: "record({ ...options, format: 'annexb' })",
  writer: "record({ ...options, format: 'gif' })",
  'png-zip': "record({ ...options, format: 'png' })",
  soundtrack: `record({ ...options, ${SOUND} })`,
  'mediabunny-aac-encoder': `(delete window.AudioEncoder, record({ ...options, ${SOUND} }))`,
  'stored-sound': 'check({ ...options, audio: new Blob() }).then(({ error }) => Promise.reject(error))',
  'tus-upload': "record({ ...options, upload: '/uploads' })",
  copy: 'join({ segments: [] })',
  // media-captions.
  prod: "record({ ...options, passes: [{ pass: 'overlay', params: { captions: 'WEBVTT' } }] })",
};

for (const [chunk, call] of Object.entries(CALLS)) {
  test(`without the ${chunk} chunk, the error is load-failed and names the file`, async (t) => {
    missing = chunk;
    const page = await open(t, '');
    const { code, message } = await page.evaluate(`(async () => {
      const { check, join, record } = await import('/dist/cdn/video.js');
      const options = { source: new OffscreenCanvas(64, 48).getContext('2d').canvas, duration: 0.1 };
      return ${call}.catch(({ code, message }) => ({ code, message }));
    })()`);
    assert.equal(code, 'load-failed', message);
    assert.match(message, new RegExp(`^Could not load the .*/chunks/${chunk}-`));
  });
}
