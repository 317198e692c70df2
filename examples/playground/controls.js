import { make, titleOf } from './make.js';
import { attributesOf, writeAttribute } from './params.js';

/** A slider beside a number. The slider's scale is bent to put the default near its middle. */
function amount({ type, min = 0, max, default: usual }, value, set) {
  const top = max ?? Math.max(100, usual * 10);
  const bend = usual > min ? Math.max(1, Math.log((usual - min) / (top - min)) / Math.log(0.4)) : 1;
  const placeOf = (number) => ((number - min) / (top - min)) ** (1 / bend);
  const slider = make('input', { type: 'range', max: 1, step: 0.01, value: placeOf(value) });
  const number = make('input', { type: 'number', min, max: max ?? '', step: type === 'int' ? 1 : 'any', value });
  slider.oninput = () => {
    const exact = min + (top - min) * slider.value ** bend;
    number.value = type === 'int' ? Math.round(exact) : Number(exact.toPrecision(3));
    set(number.valueAsNumber);
  };
  number.oninput = () => {
    if (!number.value || !number.validity.valid) return;
    slider.value = placeOf(number.valueAsNumber);
    set(number.valueAsNumber);
  };
  return [slider, number];
}

const field = (tag, properties, set, ...children) => [
  Object.assign(make(tag, {}, ...children), properties, { oninput: ({ target }) => set(target.value) }),
];

const INPUTS = {
  float: amount,
  int: amount,
  bool: (_, value, set) => [
    make('input', {
      type: 'checkbox',
      checked: String(value) !== 'false',
      oninput: ({ target }) => set(target.checked),
    }),
  ],
  color: (_, value, set) => field('input', { type: 'color', value }, set),
  choice: ({ options }, value, set) =>
    field('select', { value }, set, ...options.map((text) => new Option(text, text))),
  // Half a URL is an error, so text counts once it is finished.
  text: (_, value = '', set) => [
    make('textarea', { value, rows: 1, spellcheck: false, onchange: ({ target }) => set(target.value) }),
  ],
};

/** A control for each of the `params` of a pass, which sets that attribute of `element`. */
export function controlsFor(pass, element) {
  const rows = attributesOf(pass).map((param) => {
    const { attribute, type, description = '' } = param;
    const set = (value) =>
      writeAttribute(element, attribute, value === param.default && !param.required ? undefined : value);
    const inputs = (INPUTS[type] ?? INPUTS.text)(param, element.getAttribute(attribute) ?? param.default, set);
    for (const input of inputs) Object.assign(input, { name: attribute, ariaLabel: titleOf(attribute) });
    return make('div', { className: 'control', title: description }, make('span', {}, titleOf(attribute)), ...inputs);
  });
  return make('div', { className: 'controls' }, ...rows);
}
