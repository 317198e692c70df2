import type { Shape, simplify } from './simplify.js';
import script from './simplify.worker.js?source';

type Simplified = Awaited<ReturnType<typeof simplify>>;

let running: { url: string; worker: Worker; refused: Promise<Simplified>; jobs: number } | undefined;

function start(): NonNullable<typeof running> {
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(url);
  return { url, worker, refused: new Promise((resolve) => (worker.onerror = () => resolve([]))), jobs: 0 };
}

/** `simplify` in a worker, which lives for as long as it has work. Gives no levels where the page's policy forbids it. */
export async function simplifyInWorker(shape: Shape): Promise<Simplified> {
  const own = (running ??= start());
  own.jobs++;
  const { port1, port2 } = new MessageChannel();
  try {
    const answer = new Promise<Simplified>((resolve) => (port1.onmessage = ({ data }) => resolve(data as Simplified)));
    own.worker.postMessage(shape, [port2]);
    return await Promise.race([answer, own.refused]);
  } finally {
    port1.close();
    if (--own.jobs === 0) {
      own.worker.terminate();
      URL.revokeObjectURL(own.url);
      running = undefined;
    }
  }
}
