import { ensurePackages, ensureProgram } from './install.mjs';
import { run } from './run.mjs';

const runInNode = (folder) => run('node', ['--test', '--test-concurrency=1', `${folder}/*.test.mjs`]);

const build = () => run('node', ['scripts/build.mjs']);

/** Without a display these browsers have no WebGL2, so on Linux they get one of their own. */
function onDisplay(browser) {
  const env = { ...process.env, RW_BROWSER: browser };
  ensureProgram(browser);
  if (process.platform === 'linux') run(ensureProgram('xvfb'), ['-a', 'npx', 'web-test-runner'], { env });
  else run('npx', ['web-test-runner'], { env });
}

const SUITES = {
  chromium: () => run('npx', ['web-test-runner']),
  built() {
    build();
    runInNode('test/built');
  },
  slow() {
    build();
    runInNode('test/slow');
  },
  firefox: () => onDisplay('firefox'),
  webkit: () => onDisplay('webkit'),
};

const asked = process.argv.length > 2 ? process.argv.slice(2) : ['chromium', 'built'];
const unknown = asked.find((name) => !(name in SUITES));
if (unknown) {
  console.error(`There is no suite called "${unknown}". Choose from: ${Object.keys(SUITES).join(', ')}.`);
  process.exit(1);
}

ensurePackages();
ensureProgram('chromium');
ensureProgram('ffmpeg');
if (!process.env.RW_SAMPLES) console.log('RW_SAMPLES is not set, so the tests on sample files are skipped.');
for (const name of asked) SUITES[name]();
