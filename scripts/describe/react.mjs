import { comment, PARAMS, pascalCase, propsInterface, typeImports } from './tags.mjs';

/** The packages behind `renderwright` itself. Any other is a plug-in, whose wrappers have an import of their own. */
const BUILT_IN = ['element', 'viewport', 'recorder', 'ascii-canvas'];

/** As React spells them: `timeupdate` gives `onTimeUpdate`. */
const handlerName = (event) =>
  `on${pascalCase(event.replace(/(?<=\w)(down|move|up|update|change|metadata|play)$/, '-$1'))}`;

function wrapper(tag) {
  const names = {
    attributes: Object.fromEntries(tag.attributes.map(({ prop, name }) => [prop, name])),
    colors: tag.attributes.filter(({ isColor }) => isColor).map(({ prop }) => prop),
    properties: tag.properties.map(({ name }) => name),
    events: Object.fromEntries(tag.events.map(({ name }) => [handlerName(name), name])),
  };
  return `export const ${tag.component} = wrap('${tag.tagName}', ${tag.name}, ${JSON.stringify(names, null, 2)});`;
}

// A built-in wrapper registers its own tag and imports no register.js, so that a bundler can drop those that are unused.
const code = (folder, tags) => [
  "'use client';",
  ...(BUILT_IN.includes(folder) ? [] : [`import '../../${folder}/src/register.js';`]),
  "import { wrap } from '../../react/src/index.js';",
  ...tags.map(({ name, module }) => `import { ${name} } from '../../${module}';`),
  ...tags.map(wrapper),
];

const types = (tags) => [
  "import type { Wrapper } from '../../react/src/index.js';",
  ...typeImports(tags, '../..'),
  ...tags.flatMap((tag) => [
    propsInterface(tag, { attributeName: ({ prop }) => prop, handlerName }),
    comment(tag.description),
    `export declare const ${tag.component}: Wrapper<${tag.name}, ${tag.component}Props${tag.takesParams ? `, ${PARAMS}` : ''}>;`,
  ]),
];

/** The lines of the files of `renderwright/react`, by path: a module for each package, and an index. */
export function reactFiles(tags) {
  const tagsIn = (folder) => tags.filter((tag) => tag.folder === folder);
  const files = {
    'react/index.js': BUILT_IN.map(
      (folder) =>
        `export { ${tagsIn(folder)
          .map(({ component }) => component)
          .join(', ')} } from './${folder}.js';`,
    ),
    'react/index.d.ts': BUILT_IN.map((folder) => `export * from './${folder}.js';`),
  };
  for (const { folder } of tags) {
    files[`react/${folder}.js`] = code(folder, tagsIn(folder));
    files[`react/${folder}.d.ts`] = types(tagsIn(folder));
  }
  return files;
}
