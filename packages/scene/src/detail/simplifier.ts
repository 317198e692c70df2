import { workerOnDemand } from '../../../core/src/index.js';
import type { Shape, simplify } from './simplify.js';
import script from './simplify.worker.js?source';

type Simplified = Awaited<ReturnType<typeof simplify>>;

const ask = /* @__PURE__ */ workerOnDemand<Shape, Simplified>(script, 'Renderwright levels of detail');

/** `simplify` in a worker. Gives no levels where the page's policy forbids it. */
export const simplifyInWorker = async (shape: Shape): Promise<Simplified> => (await ask(shape)) ?? [];
