import { existsSync } from 'node:fs';
import { RenderwrightError } from '../../../core/src/index.js';
import { Browser } from './browser.js';

export const RENDERERS = ['auto', 'gpu', 'llvmpipe', 'swiftshader'] as const;

const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render/i;
const ANY_DRIVER = ['--enable-gpu', '--ignore-gpu-blocklist'];
const EGL = [...ANY_DRIVER, '--use-angle=gl-egl'];

/** One way to start the browser, and a test of the renderer that it should then have. */
type Way = [switches: string[], isRight: (renderer: string) => boolean];

/** Best first. Without a display, Linux reaches a card through EGL or Vulkan, whichever its driver has. */
function waysTo(wanted: (typeof RENDERERS)[number]): Way[] {
  const linux = process.platform === 'linux';
  const hasCard = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'].some(existsSync);
  const toCard = !linux ? [ANY_DRIVER] : hasCard ? [EGL, [...ANY_DRIVER, '--use-angle=vulkan']] : [];
  const ways: Record<string, Way[]> = {
    gpu: toCard.map((switches) => [switches, (renderer) => !SOFTWARE.test(renderer)]),
    llvmpipe: linux ? [[EGL, (renderer) => /llvmpipe/i.test(renderer)]] : [],
    swiftshader: [[['--use-angle=swiftshader', '--enable-unsafe-swiftshader'], () => true]],
  };
  return wanted === 'auto' ? Object.values(ways).flat() : ways[wanted];
}

/** Runs in the page. */
function nameRenderer(): string | undefined {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  const names = gl?.getExtension('WEBGL_debug_renderer_info');
  return names ? (gl!.getParameter(names.UNMASKED_RENDERER_WEBGL) as string) : undefined;
}

/** Starts the browser in each way in turn, until it has the renderer that is wanted. */
export async function launch(path: string, wanted: (typeof RENDERERS)[number], signal: AbortSignal) {
  for (const [switches, isRight] of waysTo(wanted)) {
    const browser = new Browser(path, switches, signal);
    let kept = false;
    try {
      await browser.openTab();
      const renderer = await browser.evaluate(nameRenderer);
      kept = renderer !== undefined && isRight(renderer);
      if (kept) return { browser, renderer: renderer!, software: SOFTWARE.test(renderer!) };
    } finally {
      if (!kept) await browser.close();
    }
  }
  const lack = { auto: 'WebGL2', gpu: 'graphics card', llvmpipe: 'llvmpipe', swiftshader: 'SwiftShader' }[wanted];
  const remedy = wanted === 'auto' ? 'Use a current Chrome or Chromium.' : 'Install its driver, or drop --renderer.';
  throw new RenderwrightError('no-browser', `The browser "${path}" finds no ${lack}. ${remedy}`);
}
