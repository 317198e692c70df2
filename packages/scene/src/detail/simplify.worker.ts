import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { simplify, type Shape } from './simplify.js';

// A policy may refuse the WebAssembly before the first question, which would count as an uncaught error.
MeshoptSimplifier.ready.catch(() => {});

onmessage = async ({ data, ports: [port] }: MessageEvent<Shape>) =>
  port.postMessage(await simplify(data).catch(() => []));
