// Runs on a bare clone, so it imports nothing from node_modules.
import { existsSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { root } from './entries.mjs';
import { run } from './run.mjs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Installs a folder's npm packages if they are missing or older than its lock file. */
export function ensurePackages(folder = root) {
  if (modified(join(folder, 'node_modules/.package-lock.json')) >= modified(join(folder, 'package-lock.json'))) return;
  console.log(`Installing the npm packages of ${folder} …`);
  run('npm', ['ci', '--ignore-scripts', '--include=dev'], { cwd: folder });
}

const PROGRAMS = {
  chromium: {
    variable: 'CHROME_PATH',
    names: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'],
    elsewhere: ['/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
    apt: 'chromium fonts-dejavu-core',
    darwin: 'brew install --cask google-chrome',
  },
  firefox: {
    variable: 'FIREFOX_PATH',
    names: ['firefox-esr', 'firefox'],
    elsewhere: ['/Applications/Firefox.app/Contents/MacOS/firefox'],
    apt: 'firefox-esr libegl1 libgl1-mesa-dri',
    darwin: 'brew install --cask firefox',
  },
  webkit: {
    names: ['WebKitWebDriver'],
    apt: 'webkit2gtk-driver gstreamer1.0-gl gstreamer1.0-libav gstreamer1.0-plugins-bad',
  },
  xvfb: { names: ['xvfb-run'], apt: 'xvfb xauth' },
};

function locate({ variable, names, elsewhere = [] }) {
  const chosen = variable && process.env[variable];
  if (chosen && !existsSync(chosen)) fail(`${variable} is set to ${chosen}, which does not exist.`);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  const searched = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => searched.map((folder) => join(folder, name + suffix)));
  return chosen || [...onPath, ...elsewhere].find(existsSync);
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** The path of a program that the tests need. Installs it as root with apt, or else says how to. */
export function ensureProgram(name) {
  const program = PROGRAMS[name] ?? { names: [name], apt: name, darwin: `brew install ${name}` };
  const found = locate(program);
  if (found) return found;
  if (process.getuid?.() !== 0 || !locate({ names: ['apt-get'] })) {
    const line = program[process.platform] ?? `sudo apt-get install -y ${program.apt}`;
    fail(`${name} is not on PATH${program.variable ? ` or in ${program.variable}` : ''}. Install it with:\n  ${line}`);
  }
  console.log(`Installing ${program.apt} with apt …`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', ...program.apt.split(' ')], { env });
  return locate(program);
}
