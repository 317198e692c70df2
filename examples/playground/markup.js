const COLUMNS = 100;
const ENTITIES = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;', '\n': '&#10;', '\r': '&#13;' };

const attributeText = ({ name, value }) =>
  value === '' ? name : `${name}="${value.replace(/[&"<>\n\r]/g, (sign) => ENTITIES[sign])}"`;

function openingTag({ localName, attributes }, indent) {
  const lines = [`${indent}<${localName}`];
  for (const text of [...attributes].map(attributeText)) {
    if (lines.at(-1).length + text.length < COLUMNS) lines[lines.length - 1] += ` ${text}`;
    else lines.push(`${indent}  ${text}`);
  }
  return `${lines.join('\n')}>`;
}

/** Elements as a person would type them: one to a line, indented, and with every value escaped. */
export function markupOf(elements, indent = '') {
  const tags = [...elements].map((element) => {
    const { children, innerHTML, localName } = element;
    const inside = children.length > 0 ? `\n${markupOf(children, `${indent}  `)}\n${indent}` : innerHTML;
    return `${openingTag(element, indent)}${inside.trim() && inside}</${localName}>`;
  });
  return tags.join('\n');
}

/** Parses HTML into elements that load and draw nothing. */
export const inert = (html) => Object.assign(document.createElement('template'), { innerHTML: html }).content;

/** The script tags that some HTML needs, for the script-tag files in `folder`. */
export function scriptTags(content, folder) {
  const needs = { renderwright: '*', dynamics: 'rw-smoke, rw-cloth, rw-obstacle', pathtrace: '[name="pathtrace"]' };
  return Object.entries(needs)
    .filter(([, selector]) => content.querySelector(selector))
    .map(([name]) => `<script type="module" src="${folder}/${name}.js"></script>`)
    .join('\n');
}
