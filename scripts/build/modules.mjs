// The half of the build that is for bundlers and Node: modules, types, the manifest and what frameworks need.
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { rollup } from 'rollup';
import ts from 'typescript';
import { modules } from '../../rollup.config.mjs';
import { makeManifest } from '../describe/manifest.mjs';
import { reactFiles } from '../describe/react.mjs';
import { tagsOf } from '../describe/tags.mjs';
import { templateFiles } from '../describe/templates.mjs';
import { manifest } from '../entries.mjs';
import { decoderLicences } from '../licences.mjs';

await (await rollup(modules)).write(modules.output);
chmodSync(manifest.bin.renderwright, 0o755);
writeFileSync('dist/LICENSES.txt', decoderLicences());

// `npm run typecheck` checks. This only writes the types.
const emitting = { declaration: true, emitDeclarationOnly: true, noCheck: true, stripInternal: true };
const { fileNames, options } = ts.getParsedCommandLineOfConfigFile('tsconfig.json', emitting, ts.sys);
const program = ts.createProgram(fileNames, options);
const { diagnostics } = program.emit();
if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));

const elements = await makeManifest(program);
writeFileSync(manifest.customElements, JSON.stringify(elements, null, 2));

const tags = tagsOf(elements);
mkdirSync('dist/frameworks/react', { recursive: true });
for (const [path, lines] of Object.entries({ ...reactFiles(tags), ...templateFiles(tags) }))
  writeFileSync(`dist/frameworks/${path}`, `${lines.join('\n')}\n`);
