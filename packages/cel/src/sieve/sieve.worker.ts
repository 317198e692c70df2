import type { Question } from './question.js';
import { Sieve } from './sieve.js';

const sieve = new Sieve();

onmessage = ({ data, ports: [port] }: MessageEvent<Question>) => {
  const kept = sieve.sift(data);
  port.postMessage(kept, { transfer: kept.map(({ indices }) => indices.buffer) });
};
