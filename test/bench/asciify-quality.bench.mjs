// Ours and chafa each choose 160×45 cells for a 720p picture. Both are drawn by our renderer in one font, and ffmpeg
// gives the SSIM of each against the picture. With RW_SAMPLES, three of the glTF screenshots are added.
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ensureProgram } from '../../scripts/install.mjs';
import { mount, serve } from '../../scripts/serve.mjs';
import { launchChromium } from '../support/browser.mjs';
import { bundle } from '../support/bundle.mjs';
import { samples } from '../support/samples.mjs';

const [ffmpeg, chafa] = ['ffmpeg', 'chafa'].map(ensureProgram);
const results = join(import.meta.dirname, 'results');

const screenshots = (samples ? readdirSync(samples, { recursive: true }) : [])
  .filter((file) => file.endsWith('screenshot.jpg'))
  .sort((a, b) => statSync(join(samples, b)).size - statSync(join(samples, a)).size)
  .slice(0, 3);
const PICTURES = [
  ...['mandelbrot', 'testsrc2'].map((name) => [name, ['-f', 'lavfi', '-i', `${name}=size=1280x720`]]),
  ...screenshots.map((file) => [file.split(sep)[1], ['-i', join(samples, file)]]),
];
const MODES = [
  { glyphs: 'blocks', colors: 'full', flags: ['--symbols', 'space+2580..259f'] },
  { glyphs: 'ascii', colors: 'full', flags: ['--symbols', '20..7e'] },
  { glyphs: 'braille', colors: 'full', flags: ['--symbols', 'space+braille'] },
  { glyphs: 'ascii', colors: 'foreground', flags: ['--symbols', '20..7e', '--fg-only'] },
];

/** Runs in the page. */
async function draw(settings) {
  const { asciiCanvas } = await import('/support.js');
  const element = await asciiCanvas({ cols: 160, rows: 45, ...settings });
  const blob = await element.toBlob({ width: 1280, height: 720 });
  element.remove();
  return new Uint8Array(await blob.arrayBuffer()).toBase64();
}

function ssim(...files) {
  const compare = ['-lavfi', '[0]format=gbrp[a];[1]format=gbrp[b];[a][b]ssim', '-f', 'null', '-'];
  const { stderr } = spawnSync(ffmpeg, [...files.flatMap((file) => ['-i', join(results, file)]), ...compare]);
  return Number(/All:([\d.]+)/.exec(stderr)[1]);
}

export default async function run() {
  const script = await bundle(join(import.meta.dirname, 'cells-support.js'));
  const page = ({ url }, response) =>
    response
      .writeHead(200, { 'content-type': url === '/' ? 'text/html' : 'text/javascript' })
      .end(url === '/' ? '<body>' : script);
  const server = await serve([mount('/results', results), page]);
  const browser = await launchChromium();
  try {
    const tab = await browser.newPage();
    await tab.goto(server.origin);
    for (const [name, input] of PICTURES) {
      const picture = `quality-${name}.png`;
      const crop = 'scale=1280:720:force_original_aspect_ratio=increase,crop=1280:720,format=rgb24';
      execFileSync(ffmpeg, ['-v', 'error', '-y', ...input, '-frames:v', '1', '-vf', crop, join(results, picture)]);
      for (const { flags, ...settings } of MODES) {
        const stem = `quality-${name}-${settings.glyphs}-${settings.colors}`;
        const layout = ['--format', 'symbols', '--colors', 'full', '--size', '160x45', '--stretch'];
        writeFileSync(join(results, `${stem}.txt`), execFileSync(chafa, [...layout, ...flags, join(results, picture)]));
        const scores = [];
        for (const [who, src] of Object.entries({ ours: picture, chafa: `${stem}.txt` })) {
          writeFileSync(
            join(results, `${stem}-${who}.png`),
            await tab.evaluate(draw, { ...settings, src: `/results/${src}` }),
            'base64',
          );
          scores.push(ssim(picture, `${stem}-${who}.png`));
        }
        const verdict = scores[0] >= scores[1] - 0.02 ? 'met' : 'MISSED';
        console.log(
          `${name}, ${settings.glyphs}, ${settings.colors}: ours ${scores[0].toFixed(3)}, chafa ${scores[1].toFixed(3)}, ${verdict}`,
        );
      }
    }
  } finally {
    await browser.close();
    server.close();
  }
}
