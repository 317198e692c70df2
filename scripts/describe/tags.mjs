import { camelCase } from './manifest.mjs';

export const pascalCase = (name) => camelCase(`-${name}`);
export const comment = (text = '') => `/** ${text.replaceAll('\n', ' ')} */`;

/** What the frameworks need to know of each tag in a manifest. */
export const tagsOf = (manifest) =>
  manifest.modules.map(({ path, declarations: [element] }) => {
    const attributes = element.attributes.map((attribute) => ({
      ...attribute,
      prop: camelCase(attribute.name),
      isColor: attribute.type.text === 'ColorInput',
    }));
    const isSettable = (member) => member.kind === 'field' && !member.readonly && !member.static && !member.attribute;
    const properties = element.members.filter(
      (member) => isSettable(member) && !attributes.some(({ prop }) => prop === member.name),
    );
    const module = path.replace('dist/', '');
    return {
      ...element,
      attributes,
      properties,
      takesParams: properties.some(({ name }) => name === 'params'),
      module,
      folder: module.split('/')[0],
      component: pascalCase(element.tagName),
    };
  });

/**
 * An interface of a tag's attributes, properties and handlers, named by `attributeName` and `handlerName`. A template
 * turns an attribute with a dash into text, so there a colour cannot be a number.
 */
export function propsInterface(tag, { attributeName, handlerName, isTemplate }) {
  const line = ({ description }, name, type) => `  ${comment(description)}\n  '${name}'?: ${type};`;
  const lines = [
    ...tag.attributes.map((attribute) => {
      const isText = isTemplate && attribute.isColor && attribute.name.includes('-');
      // An internal setting, such as `givenCols`, is not in the shipped types. The property before it is.
      const field = tag.members.some(({ name }) => name === attribute.fieldName) ? attribute.fieldName : attribute.prop;
      const type = isText ? 'string' : `${tag.name}['${field}']`;
      return line(attribute, attributeName(attribute), `Written<${type}>`);
    }),
    ...tag.properties.map((property) => line(property, property.name, `${tag.name}['${property.name}'] | undefined`)),
    ...tag.events.map((event) => line(event, handlerName(event.name), `Handler<${tag.name}, '${event.name}'>`)),
  ];
  return `export interface ${tag.component}Props {\n${lines.join('\n')}\n}`;
}

/** A tag that has `params` takes them as attributes too, under any name. */
export const PARAMS = 'Record<string, unknown>';

/** The imports that `propsInterface` needs, in a file from which `dist` leads to the package's modules. */
export const typeImports = (tags, dist) => [
  `import type { Handler, Written } from '${dist}/element/src/markup.js';`,
  ...tags.map(({ name, module }) => `import type { ${name} } from '${dist}/${module}';`),
];
