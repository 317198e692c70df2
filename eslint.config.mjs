import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The siblings that each package may import, and then only through their `src/index.ts`, or its public part. */
const USES = {
  core: [],
  scene: ['core'],
  passes: ['core'],
  cel: ['core', 'scene'],
  video: ['core', 'passes'],
  element: ['core', 'scene', 'passes', 'video'],
  viewport: ['core', 'scene', 'cel', 'element'],
  recorder: ['core', 'video', 'element'],
  'ascii-canvas': ['core', 'scene', 'element'],
  dynamics: ['core', 'scene', 'element'],
  pathtrace: ['core', 'scene', 'element'],
  react: ['element'],
  cli: ['core', 'video'],
};

const layering = Object.entries(USES).map(([name, siblings]) => {
  const allowed = siblings.map((sibling) => `${sibling}/src/(index|public)\\.js$`).join('|') || '$^';
  const regex = `^(\\.\\.\\x2f)+(?!${allowed.replaceAll('/', '\\x2f')})[\\w-]+\\x2fsrc\\x2f`;
  const message = `${name} may import only the src/index.js of: ${siblings.join(', ') || 'no sibling'}.`;
  const importers = ':matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration)';
  return {
    files: [`packages/${name}/src/**/*.ts`],
    rules: { 'no-restricted-syntax': ['error', { selector: `${importers}[source.value=/${regex}/]`, message }] },
  };
});

export default defineConfig(
  globalIgnores(['**/dist', '**/.next', '**/storybook-static', 'test/bench/results']),
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } }, rules: { eqeqeq: ['error', 'smart'] } },
  { files: ['**/*.test.js'], languageOptions: { globals: globals.mocha } },
  {
    files: ['packages/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    // It takes `this.#x ??= …` for a write alone. The compiler's noUnusedLocals does this job.
    rules: { 'no-unused-private-class-members': 'off' },
  },
  layering,
);
