// What can be stacked: every pass, and two things that are more than a pass.
import * as library from '/dist/cdn/passes.js';
import { pathtrace } from '/dist/cdn/pathtrace.js';
import { make, titleOf } from './make.js';
import { writeAttribute } from './params.js';

/** Values with which a pass shows at once what it does, on a picture of some width. */
const starts = (width) => ({
  overlay: { captions: 'WEBVTT\n\n00:00.000 --> 59:00.000\nYour words here' },
  pathtrace: { samples: 16 },
  ascii: { cols: Math.floor(width / 6), style: 'font-weight: bold' },
});

const ascii = {
  name: 'ascii',
  title: 'ASCII',
  tag: 'rw-ascii-canvas',
  once: true,
  params: {
    cols: { type: 'int', default: 80, min: 8, max: 320, required: true, description: 'Glyphs across.' },
    glyphs: { type: 'choice', options: ['ascii', 'blocks', 'braille', 'ascii blocks'], default: 'ascii' },
    colors: { type: 'choice', options: ['mono', 'foreground', 'full'], default: 'foreground' },
  },
};

const imagePasses = Object.values(library).filter(
  (each) => typeof each === 'object' && each.params && (each.stage ?? 'image') === 'image',
);

export const KINDS = [...imagePasses, ascii, { ...pathtrace, title: 'Path tracer', once: true }]
  .map((kind) => ({ title: titleOf(kind.name), ...kind }))
  .sort((one, other) => one.title.localeCompare(other.title));

export function createLayer(kind, width) {
  const element = make(kind.tag ?? 'rw-pass');
  const start = { ...(!kind.tag && { name: kind.name }), ...starts(width)[kind.name] };
  for (const [name, value] of Object.entries(start)) writeAttribute(element, name, value);
  return { kind, element, on: true };
}

/** Whether it lights a model. That comes before all else, and a flat picture has no use for it. */
export const isLight = ({ stage }) => stage === 'light';
