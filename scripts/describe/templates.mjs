import { comment, PARAMS, pascalCase, propsInterface, typeImports } from './tags.mjs';

/** The type of all that a tag takes, given the framework's type for what any element takes. */
const allProps = ({ component, takesParams }, html) =>
  `${component}Props & Omit<${html}, keyof ${component}Props>${takesParams ? ` & ${PARAMS}` : ''}`;

const vue = (tags) => [
  "import type { HTMLAttributes, PublicProps } from 'vue';",
  ...typeImports(tags, '..'),
  // Vue's checker turns names into camel case before it looks for them.
  ...tags.map((tag) =>
    propsInterface(tag, {
      attributeName: ({ prop }) => prop,
      handlerName: (name) => `on${pascalCase(name)}`,
      isTemplate: true,
    }),
  ),
  "declare module 'vue' {\n  interface GlobalComponents {",
  ...tags.flatMap((tag) => [
    `    ${comment(tag.description)}`,
    `    '${tag.tagName}': new () => ${tag.name} & { $props: ${allProps(tag, 'HTMLAttributes & PublicProps')} };`,
  ]),
  '  }\n}',
];

const svelte = (tags) => [
  "import type { HTMLAttributes } from 'svelte/elements';",
  ...typeImports(tags, '..'),
  ...tags.map((tag) =>
    propsInterface(tag, { attributeName: ({ name }) => name, handlerName: (name) => `on${name}`, isTemplate: true }),
  ),
  "declare module 'svelte/elements' {\n  interface SvelteHTMLElements {",
  ...tags.flatMap((tag) => [
    `    ${comment(tag.description)}`,
    `    '${tag.tagName}': ${allProps(tag, `HTMLAttributes<${tag.name}>`)};`,
  ]),
  '  }\n}',
];

/** The lines of the files of `renderwright/vue` and `renderwright/svelte`, by path. They hold types alone. */
export const templateFiles = (tags) => ({
  'vue.d.ts': vue(tags),
  'vue.js': ['export {};'],
  'svelte.d.ts': svelte(tags),
  'svelte.js': ['export {};'],
});
