import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startSite } from '../support/site.mjs';

const { open } = await startSite();

test('the heap is back where it began after 200 rounds of adding, removing and changing src', async (t) => {
  const page = await open(t, '<script type="module" src="/dist/cdn/viewport.js"></script><main></main>');
  const session = await page.createCDPSession();
  async function heapAfter(rounds) {
    await page.evaluate(async (count) => {
      const main = document.querySelector('main');
      const files = ['episode/cat.glb', 'episode/keeper.glb', 'assets/harbour.svg'].map((file) => `/examples/${file}`);
      window.made ??= [];
      for (let round = 0; round < count; round++) {
        main.innerHTML = `<rw-viewport autoplay stats src="${files[round % 3]}" style="width: 32px; height: 24px">
          <rw-pool></rw-pool><rw-pass name="vignette"></rw-pass></rw-viewport>`;
        window.made.push(new WeakRef(main.firstChild));
        await main.firstChild.snapshot();
        main.firstChild.src = files[(round + 1) % 3];
        if (round % 2 === 0) await main.firstChild.snapshot();
      }
      main.replaceChildren();
    }, rounds);
    const survivors = () => page.evaluate(() => (window.made = window.made.filter((each) => each.deref())).length);
    for (let tries = 0; (await survivors()) > 0; tries++) {
      assert.ok(tries < 50, `${await survivors()} removed viewports are still in memory`);
      await new Promise((resolve) => setTimeout(resolve, 200));
      await session.send('HeapProfiler.collectGarbage');
    }
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    return usedSize + backingStorageSize;
  }
  const atStart = await heapAfter(40);
  const growth = (await heapAfter(200)) - atStart;
  // What the compiler adds as it warms up. One model kept in each round would be ten times this.
  assert.ok(growth < 1_000_000, `it grew by ${growth} bytes`);
});
