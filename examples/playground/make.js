/** An element with properties and children. Text stays text. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (text, onclick, properties) => make('button', { type: 'button', onclick, ...properties }, text);

/** `oil-paint` as "Oil paint". */
export const titleOf = (name) => name[0].toUpperCase() + name.slice(1).replaceAll('-', ' ');
