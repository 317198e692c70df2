import { simplify, type Shape } from './simplify.js';

onmessage = async ({ data, ports: [port] }: MessageEvent<Shape>) =>
  port.postMessage(await simplify(data).catch(() => []));
