export const kebabCase = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The parameters of a pass that can be written in HTML, each with the name of its attribute. */
export const attributesOf = ({ params = {} }) =>
  Object.entries(params)
    .filter(([name]) => name !== 'draw') // The overlay's callback.
    .map(([name, param]) => ({ ...param, attribute: kebabCase(name) }));

/** Sets an attribute. `true` is the bare attribute, and nothing removes it. */
export function writeAttribute(element, name, value) {
  const text = value === true ? '' : String(value);
  if (value == null || value === '') element.removeAttribute(name);
  else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
}
