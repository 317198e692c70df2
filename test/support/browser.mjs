import puppeteer from 'puppeteer-core';
import { ensureProgram } from '../../scripts/install.mjs';

/** Chromium's switches for each software renderer, and for a graphics card under Linux. */
export const RENDERERS = {
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  llvmpipe: ['--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'],
  gpu: ['--use-angle=vulkan', '--ignore-gpu-blocklist', '--enable-gpu'],
};

/** Puppeteer's own limits, of 30 s to start and 3 minutes for a call, are too tight for a small, cold machine. */
const PATIENCE = { timeout: 120_000, protocolTimeout: 600_000 };

export function chromiumOptions({ renderer = 'swiftshader', args = [], ...rest } = {}) {
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const offline = ['--disable-quic', '--disable-component-update'];
  const noAddressBar = '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup';
  return {
    executablePath: ensureProgram('chromium'),
    args: [...RENDERERS[renderer], ...asRoot, ...offline, noAddressBar, ...args],
    ...PATIENCE,
    ...rest,
  };
}

export const firefoxOptions = () => ({
  browser: 'firefox',
  headless: false,
  executablePath: ensureProgram('firefox'),
  args: [],
  ...PATIENCE,
  extraPrefsFirefox: { 'webgl.force-enabled': true, 'media.autoplay.default': 0 },
});

export const launchChromium = (options) => puppeteer.launch(chromiumOptions(options));
