// Controls and reference tables. Nothing here is written twice: it comes from the manifest, and from passes' `params`.
import manifest from '../../dist/custom-elements.json';
import { attributesOf } from '../../examples/playground/params.js';

const elements = manifest.modules.map(({ declarations: [element] }) => element);

/** What to type, for the attributes whose TypeScript type says what a script may set. */
const IN_WORDS = {
  ColorInput: 'CSS colour',
  FileInput: 'URL',
  AudioInput: 'URL, or "microphone"',
  SourceInput: 'set from a script',
  'readonly GridPool[]': 'set from a script',
  'string | ArrayLike<number>': 'numbers',
  'string | number | ArrayLike<number>': 'one number, or three',
  'string | number': 'length, or percentage',
  'string | Camera': 'name',
  'string | readonly [first: number, end: number]': 'first and end frame',
  string: 'text',
};
const attributeType = (text) => IN_WORDS[text] ?? (/Headers|Partial/.test(text) ? 'JSON' : text.replaceAll("'", ''));

/** A member's or an event's type, without what only the compiler needs. */
const shortType = (text) =>
  text
    ?.replace(/<(ArrayBufferLike|EventTarget)>|readonly | \| undefined|;(?= })/g, '')
    .replace(/^CustomEvent<(.*)>$/, 'CustomEvent with detail: $1')
    .replace(/ & { (.*) }$/, ' with $1')
    .replace(/^void$/, '');

const row = (category, { description, type, fallback }, more = { control: false }) => ({
  description,
  table: { category, type: type && { summary: type }, defaultValue: fallback && { summary: fallback } },
  ...more,
});

function attributeControl({ text }) {
  if (text.startsWith("'")) return { control: 'select', options: text.replaceAll("'", '').split(' | ') };
  const controls = { boolean: 'boolean', number: 'number', ColorInput: 'color', SourceInput: false };
  return { control: controls[text] ?? 'text' };
}

/**
 * A tag's attributes, each with a control, and its properties, methods, events, slots and parts. The attributes in
 * `first` lead the table, and `ranges` gives `[min, max, step]` for those that are to have a slider.
 */
export function elementTable(tag, { first = [], ranges = {} } = {}) {
  const element = elements.find(({ tagName }) => tagName === tag);
  const leading = [...first, ...Object.keys(ranges)];
  const rank = ({ name }) => (leading.includes(name) ? leading.indexOf(name) : leading.length);
  const attributes = element.attributes
    .toSorted((one, other) => rank(one) - rank(other))
    .map(({ name, type, description, default: fallback }) => {
      const [min, max, step = 0.05] = ranges[name] ?? [];
      const control = name in ranges ? { control: { type: 'range', min, max, step } } : attributeControl(type);
      return [name, row('attributes', { description, type: attributeType(type.text), fallback }, control)];
    });

  const members = element.members.filter(({ attribute, description }) => description && !attribute);
  const rest = {
    properties: members.filter(({ kind }) => kind === 'field'),
    methods: members.filter(({ kind }) => kind === 'method'),
    events: element.events,
    slots: element.slots,
    parts: element.cssParts,
    'custom properties': element.cssProperties,
  };
  const others = Object.entries(rest).flatMap(([category, items = []]) =>
    items.map(({ name, description, type, parameters = [], return: result }) => {
      const label = category === 'methods' ? `${name}(${parameters.map((each) => each.name).join(', ')})` : name;
      const text = shortType((type ?? result?.type)?.text);
      return [`${category} ${name}`, { name: label || '(default)', ...row(category, { description, type: text }) }];
    }),
  );
  return Object.fromEntries([...attributes, ...others]);
}

/** What a file of stories about a tag starts from: `export default { title, ...aboutElement(tag) }`. */
export const aboutElement = (tag, options) => ({
  component: tag,
  argTypes: elementTable(tag, options),
  parameters: {
    docs: { description: { component: elements.find(({ tagName }) => tagName === tag).description } },
  },
});

function paramControl({ type, min = 0, max, options, default: usual }) {
  // A slider's whole length is for the values that people use.
  const top = Math.min(max, Math.max(1, usual) * 8);
  const number = max ? { type: 'range', min, max: top } : { type: 'number', min };
  const controls = {
    float: { ...number, step: top > 10 ? 0.1 : 0.01 },
    int: { ...number, step: 1 },
    bool: 'boolean',
    color: 'color',
    choice: 'select',
  };
  return { control: controls[type] ?? 'text', options };
}

function paramType({ type, min, max, options }) {
  if (options) return options.join(' | ');
  if (min === undefined) return type === 'custom' ? 'text' : type;
  return max === undefined ? `${type}, from ${min}` : `${type}, ${min} to ${max}`;
}

/** A pass's parameters as a story's `argTypes`, and their `defaults` as its args. */
export function passTable(pass) {
  const each = (valueOf) => Object.fromEntries(attributesOf(pass).map((param) => [param.attribute, valueOf(param)]));
  return {
    defaults: each((param) => param.default),
    argTypes: each((param) =>
      row('parameters', { ...param, type: paramType(param), fallback: param.default?.toString() }, paramControl(param)),
    ),
  };
}
