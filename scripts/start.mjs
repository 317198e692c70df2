import { ensurePackages } from './install.mjs';
import { run } from './run.mjs';

ensurePackages();
run('node', ['scripts/build.mjs']);

const { serveProject } = await import('./serve.mjs');
const { origin } = await serveProject(Number(process.env.PORT ?? 8000));
console.log(`The examples are at ${origin}/examples/\nThe playground is at ${origin}/examples/playground/`);
