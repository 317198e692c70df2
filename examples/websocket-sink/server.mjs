import { randomUUID } from 'node:crypto';
import { on, once } from 'node:events';
import { appendFile, mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import express from 'express';
import { WebSocketServer } from 'ws';

const here = import.meta.dirname;

/** Binary messages are the file's bytes, each answered once it is written. Text says that the file is whole. */
async function receive(socket, folder, maxBytes) {
  const name = `${randomUUID()}.mp4`;
  const draft = join(folder, `.${name}`);
  let stored = 0;
  try {
    for await (const [data, isBinary] of on(socket, 'message', { close: ['close'] })) {
      if (!isBinary) {
        await rename(draft, join(folder, name));
        return socket.send(JSON.stringify({ url: `/recordings/${name}` }));
      }
      stored += data.length;
      if (stored > maxBytes) return socket.close(1009, `the recording is over ${maxBytes} bytes`);
      await appendFile(draft, data);
      socket.send(JSON.stringify({ stored }));
    }
  } catch (error) {
    console.error(error);
    socket.close(1011, 'it could not store the recording');
  } finally {
    await rm(draft, { force: true });
  }
}

export async function startServer({ folder, port = 0, maxBytes = 1e9 }) {
  await mkdir(folder, { recursive: true });
  const server = express()
    .use('/recordings', express.static(folder))
    .use('/dist/cdn', express.static(join(here, '../../dist/cdn')))
    .get(['/page.css', '/assets/harbour.svg'], express.static(join(here, '..')))
    .use(express.static(join(here, 'public')))
    .listen(port, '127.0.0.1');
  await once(server, 'listening');

  // Any site may open a WebSocket to any other, so the origin is checked.
  const verifyClient = ({ origin, req }) => origin === `http://${req.headers.host}`;
  const sockets = new WebSocketServer({ server, path: '/record', verifyClient });
  sockets.on('connection', (socket) => receive(socket.on('error', console.error), folder, maxBytes));
  return {
    origin: `http://localhost:${server.address().port}`,
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
}
