import { readFileSync } from 'node:fs';
import { decoderCredits } from './decoders.mjs';

const textOf = (licence) => readFileSync(new URL(`${licence}.txt`, import.meta.url), 'utf8');

const AAC_CREDIT =
  "@mediabunny/aac-encoder holds a WebAssembly build of FFmpeg's AAC encoder, under the GNU Lesser General Public " +
  'License 2.1 or later. Its source is at https://ffmpeg.org, and the steps that build it are in that package.';

/** The licence of the decoders, whose packages hold no copy of it. */
export const decoderLicences = () => [...decoderCredits, textOf('apache-2.0')].join('\n\n');

/** The text of LICENSES.txt, from the packages that rollup-plugin-license found in a bundle. */
export const listLicences = (packages) =>
  [...packages.map((each) => each.text()).sort(), `${AAC_CREDIT}\n\n${textOf('lgpl-2.1')}`, decoderLicences()].join(
    '\n\n---\n\n',
  );
