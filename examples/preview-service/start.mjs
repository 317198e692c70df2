import { join } from 'node:path';
import { ensureProgram } from '../../scripts/install.mjs';
import { prepare } from '../prepare.mjs';

const here = import.meta.dirname;
prepare(here);
ensureProgram('chromium');

const { startService } = await import('./service.mjs');
const service = await startService({
  port: Number(process.env.PORT ?? 8100),
  folder: process.env.DATA ?? join(here, 'data'),
  shot: {
    page: join(here, '../lighthouse/shot.html'),
    fps: 24,
    frames: 144,
    sizes: { preview: { width: 640, height: 360 }, final: { width: 1280, height: 720 } },
  },
});
console.log(`The preview service is at ${service.origin}/`);
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => service.close());
