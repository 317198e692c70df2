// What sibling packages get: the public entry, and more.
export * from './public.js';

export { messageOf } from './errors.js';
export { fetchBytes, fetchFile, nameOfFile, pathOfFile, type FetchOptions } from './fetching.js';
export { heldToLimit } from './frame/present.js';
export { completeSize, copyUpright, isStateful, upstreamOf } from './frame/source.js';
export { takeTurn } from './frame/turns.js';
export { GpuResource } from './gpu/gpu.js';
export { untilIdle } from './gpu/readback.js';
export { createSampler } from './gpu/targets.js';
export { loadCode } from './load-code.js';
export { resolveParams } from './passes/params.js';
export { checkPass, definedPass, onPassDefined } from './passes/registry.js';
export { workerOnDemand } from './script-worker.js';
export { decodeImage } from './sources/decode-image.js';
export { toSource } from './sources/to-source.js';
export { fittedSize } from './sources/raster.js';
export { afterHostDraws, nextEvent } from './waiting.js';
export { startWorker, urlOfScript } from './workers.js';
