// The time and memory that `loadModel` takes for large files, beside three.js's loader. Each round has a new browser.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '../../scripts/serve.mjs';
import { launchChromium } from '../support/browser.mjs';
import { bundle } from '../support/bundle.mjs';
import { glbOf } from '../support/gltf.js';
import { compare } from './compare.mjs';

const MEGABYTES = [10, 100];
/** A patch of this many vertices a side takes 1 MB, with its normals, UVs and indices. */
const SIDE = 151;
/** A browser that has just started is still busy with itself. */
const SETTLE_MS = 1500;

function patch(gltf, place) {
  const vertices = Array.from({ length: SIDE * SIDE }, (_, at) => [(at % SIDE) / SIDE, Math.floor(at / SIDE) / SIDE]);
  const corners = [0, SIDE, 1, 1, SIDE, SIDE + 1];
  const isInner = (at) => at % SIDE < SIDE - 1 && at < SIDE * (SIDE - 1);
  const indices = vertices.flatMap((_, at) => (isInner(at) ? corners.map((corner) => at + corner) : []));
  const positions = vertices.flatMap(([u, v]) => [u, Math.sin(u * 9 + v * place) / 20, v]);
  const attributes = {
    POSITION: gltf.accessor('VEC3', positions, { min: [0, -0.05, 0], max: [1, 0.05, 1] }),
    NORMAL: gltf.accessor(
      'VEC3',
      vertices.flatMap(() => [0, 1, 0]),
    ),
    TEXCOORD_0: gltf.accessor('VEC2', vertices.flat()),
  };
  const primitive = { indices: gltf.accessor('SCALAR', new Uint16Array(indices)) };
  gltf.shape({ attributes, primitive, translation: [place % 10, 0, Math.floor(place / 10)] });
}

/** Gives a function that says by how many megabytes each of the browser's processes has peaked above now, in sum. */
async function watchPeak(browser) {
  if (process.platform !== 'linux') return () => NaN;
  const { processInfo } = await (await browser.target().createCDPSession()).send('SystemInfo.getProcessInfo');
  const peak = () =>
    processInfo.reduce(
      (sum, { id }) => sum + /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`))[1] * 1024e-6,
      0,
    );
  // Linux forgets a process's peak when it is told 5.
  for (const { id } of processInfo) writeFileSync(`/proc/${id}/clear_refs`, '5');
  const before = peak();
  return () => peak() - before;
}

async function playRound(origin, name) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(origin);
    await page.evaluate(async () => void (window.contestants = (await import('/page.js')).default));
    const session = await page.createCDPSession();
    const held = async () => {
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
      return (usedSize + backingStorageSize) / 1e6;
    };
    const before = await held();
    await sleep(SETTLE_MS);
    const peak = await watchPeak(browser);
    const timing = await page.evaluate(async (name) => {
      let [longest, last, loading] = [0, performance.now(), true];
      const beat = () => {
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
        if (loading) setTimeout(beat, 4);
      };
      const start = last;
      beat();
      window.model = await window.contestants[name]('/model.glb');
      loading = false;
      beat();
      return { milliseconds: last - start, longest };
    }, name);
    return { ...timing, peak: peak(), kept: (await held()) - before };
  } finally {
    await browser.close();
  }
}

export default async function load({ rounds }) {
  const files = {
    '/': ['text/html', '<!doctype html>'],
    '/page.js': ['text/javascript', await bundle(join(import.meta.dirname, 'load.page.js'))],
  };
  const server = await serve([
    ({ url }, response, next) => {
      if (!files[url]) return next();
      const [type, body] = files[url];
      response.writeHead(200, { 'content-type': type, 'content-length': Buffer.byteLength(body) }).end(body);
    },
  ]);
  for (const megabytes of MEGABYTES) {
    const glb = glbOf((gltf) => Array.from({ length: megabytes }, (_, place) => patch(gltf, place)));
    files['/model.glb'] = ['model/gltf-binary', Buffer.from(await glb.arrayBuffer())];
    const results = { renderwright: [], 'three.js': [] };
    for (let round = 0; round < Number(rounds); round++) {
      for (const name in results) results[name].push(await playRound(server.origin, name));
    }
    const each = (key) => Object.entries(results).map(([name, all]) => [name, all.map((result) => result[key])]);
    const most = (key, unit) => each(key).map(([name, all]) => `${name} ${Math.max(...all).toFixed(0)} ${unit}`);
    console.log(`load, ${(glb.size / 1e6).toFixed(0)} MB: ${compare(Object.fromEntries(each('milliseconds')))}`);
    console.log(
      `  peak memory: ${most('peak', 'MB').join(', ')}\n  memory kept: ${most('kept', 'MB').join(', ')}\n  longest pause: ${most('longest', 'ms').join(', ')}`,
    );
  }
  server.close();
}
