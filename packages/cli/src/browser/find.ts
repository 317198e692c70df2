import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { RenderwrightError } from '../../../core/src/index.js';

const NAMES = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'chrome', 'chrome.exe'];

function usualPlaces(): string[] {
  const { PATH = '', LOCALAPPDATA, PROGRAMFILES, 'PROGRAMFILES(X86)': programFiles32 } = process.env;
  return [
    ...NAMES.flatMap((name) => PATH.split(delimiter).flatMap((folder) => (folder ? join(folder, name) : []))),
    ...['Google Chrome', 'Chromium'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
    ...[LOCALAPPDATA, PROGRAMFILES, programFiles32].flatMap((folder) =>
      folder ? join(folder, 'Google/Chrome/Application/chrome.exe') : [],
    ),
  ];
}

/** The browser that was named, or else the first that is installed. */
export function findBrowser(named = process.env.CHROME_PATH): string {
  const found = (named ? [named] : usualPlaces()).find(existsSync);
  if (found) return found;
  const fault = named ? `There is no browser at "${named}"` : 'Found no Chrome or Chromium';
  const remedy = 'Install one (on Debian: apt-get install chromium), or give its path in --browser or CHROME_PATH.';
  throw new RenderwrightError('no-browser', `${fault}. ${remedy}`);
}
