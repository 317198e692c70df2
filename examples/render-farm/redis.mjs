import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { ensureProgram } from '../../scripts/install.mjs';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** A Redis of our own, on loopback, which keeps nothing on disk. */
export async function startRedis() {
  const port = await freePort();
  const settings = ['--port', port, '--bind', '127.0.0.1', '--save', '', '--maxmemory-policy', 'noeviction'];
  // Detached, so that Ctrl-C leaves it up until the workers have said goodbye.
  const redis = spawn(ensureProgram('redis-server'), settings, {
    stdio: ['ignore', 'pipe', 'inherit'],
    detached: true,
  });
  process.on('exit', () => redis.kill());
  await new Promise((resolve, reject) => {
    let last;
    createInterface(redis.stdout).on('line', (line) => /ready to accept connections/i.test((last = line)) && resolve());
    redis.on('close', () => reject(new Error(`Redis did not start: ${last}`)));
  });
  return { url: `redis://127.0.0.1:${port}`, process: redis };
}
