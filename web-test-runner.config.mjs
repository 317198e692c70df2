import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromeLauncher } from '@web/test-runner';
import { root } from './scripts/entries.mjs';
import { chromiumOptions, firefoxOptions } from './test/support/browser.mjs';
import { bundle } from './test/support/bundle.mjs';
import { sampleHandlers } from './test/support/samples.mjs';
import { webKitLauncher } from './test/support/webkit.mjs';

const LAUNCHERS = {
  chromium: () => chromeLauncher({ launchOptions: chromiumOptions({ renderer: process.env.RW_RENDERER }) }),
  firefox: () => chromeLauncher({ launchOptions: firefoxOptions() }),
  webkit: webKitLauncher,
};

const bundleTests = {
  name: 'bundle-tests',
  serve: ({ path }) => (/\.(test|fixture)\.js$/.test(path) ? bundle(join(root, path)) : undefined),
};

/** Serves the sample files, when there are any. */
const serveSamples = sampleHandlers.map((handler) => async (context, next) => {
  const served = await new Promise((resolve) => {
    context.res.once('close', () => resolve(true));
    handler(context.req, context.res, () => resolve(false));
  });
  if (served) context.respond = false;
  else await next();
});

/** What tests ask of Node, such as decoding a video: each file there is one test runner plug-in. */
const commands = await Promise.all(
  readdirSync(join(root, 'test/commands')).map(async (file) => (await import(`./test/commands/${file}`)).default),
);

export default {
  files: ['packages/*/src/**/*.test.js', 'test/browser/*.test.js'],
  browsers: [LAUNCHERS[process.env.RW_BROWSER ?? 'chromium']()],
  plugins: [bundleTests, ...commands],
  middleware: serveSamples,
  hostname: '127.0.0.1',
  // Only the page in front gets animation frames.
  concurrency: 1,
  testFramework: { config: { timeout: 60_000 } },
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  filterBrowserLogs: ({ args }) => !String(args[0]).startsWith('Lit is in dev mode'),
};
