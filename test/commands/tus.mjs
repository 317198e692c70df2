import { randomUUID } from 'node:crypto';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FileStore } from '@tus/file-store';
import { Server } from '@tus/server';
import { serve } from '../../scripts/serve.mjs';

/** What can go wrong with a request. `handle` hands it to the tus server. */
const FAULTS = {
  /** The connection drops before the server has seen anything. */
  drop: (request) => request.socket.destroy(),
  /** The server stores the first half of the piece, and the connection drops. */
  async cut(request, response, origin) {
    const body = Buffer.concat(await request.toArray());
    await relay(request, body.subarray(0, body.length >> 1), origin);
    request.socket.destroy();
  },
  /** The server does all that was asked, and its reply is lost. */
  async lose(request, response, origin) {
    await relay(request, Buffer.concat(await request.toArray()), origin);
    request.socket.destroy();
  },
  /** The same, but the connection stays open and silent. */
  async hang(request, response, origin) {
    await relay(request, Buffer.concat(await request.toArray()), origin);
  },
};

/** Sends a request on to the same server, past the faults. */
function relay({ method, url, headers }, body, origin) {
  const own = Object.entries(headers).filter(([name]) => /^(tus|upload|content-type)/.test(name));
  return fetch(origin + url, { method, headers: [...own, ['x-relayed', '1']], body: body.length ? body : undefined });
}

const servers = new Map();

/** `faults` has a list for each method: the fault or status of its first request, of its second, and so on. */
async function start({ faults = {} }) {
  const directory = await mkdtemp(join(tmpdir(), 'renderwright-tus-'));
  const datastore = new FileStore({ directory });
  const tus = new Server({ path: '/files', datastore, relativeLocation: true });
  const requests = [];
  const server = await serve([
    (request, response) => {
      const { method, headers } = request;
      // Chromium repeats a request by itself when a connection that it had kept open drops.
      response.setHeader('connection', 'close');
      if (method === 'OPTIONS' || headers['x-relayed']) return tus.handle(request, response);
      requests.push({ method, headers });
      const fault = faults[headers['upload-length'] ? 'last' : method]?.shift();
      if (typeof fault === 'number') return response.writeHead(fault, { 'access-control-allow-origin': '*' }).end();
      return fault ? FAULTS[fault](request, response, origin) : tus.handle(request, response);
    },
  ]);
  const origin = server.origin.replace('localhost', '127.0.0.1');
  const id = randomUUID();
  servers.set(id, { server, datastore, directory, requests });
  return { id, endpoint: `${origin}/files` };
}

async function inspect({ id }) {
  const { datastore, directory, requests } = servers.get(id);
  const names = (await readdir(directory)).filter((name) => !name.endsWith('.json'));
  const read = async (name) => ({
    ...(await datastore.getUpload(name)),
    base64: await readFile(join(directory, name), 'base64'),
  });
  // One may be deleted while it is read.
  const uploads = (await Promise.allSettled(names.map(read))).flatMap(({ value }) => value ?? []);
  return { requests, uploads };
}

async function stop({ id }) {
  const { server, directory } = servers.get(id);
  servers.delete(id);
  server.close();
  await rm(directory, { recursive: true });
  return true;
}

const COMMANDS = { 'tus-start': start, 'tus-inspect': inspect, 'tus-stop': stop };

/** A real tus server on loopback, behind a bad connection. */
export default { name: 'tus', executeCommand: ({ command, payload }) => COMMANDS[command]?.(payload) };
