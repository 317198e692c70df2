import { ScriptWorker } from '../../../core/src/index.js';
import type { Shape, simplify } from './simplify.js';
import script from './simplify.worker.js?source';

type Simplified = Awaited<ReturnType<typeof simplify>>;

let worker: ScriptWorker<Shape, Simplified> | undefined;
let jobs = 0;

/** `simplify` in a worker, which lives for as long as it has work. Gives no levels where the page's policy forbids it. */
export async function simplifyInWorker(shape: Shape): Promise<Simplified> {
  worker ??= new ScriptWorker(script, 'Renderwright levels of detail');
  jobs++;
  try {
    return (await worker.ask(shape)) ?? [];
  } finally {
    if (--jobs === 0) {
      worker.end();
      worker = undefined;
    }
  }
}
