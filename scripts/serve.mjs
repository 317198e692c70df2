import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { root } from './entries.mjs';

/** Middleware that serves `folder` under the URL path `prefix`, with range requests. */
export function mount(prefix, folder) {
  const files = sirv(folder, { dev: true });
  return (request, response, next) => {
    const { url } = request;
    if (!url.startsWith(`${prefix}/`)) return next();
    request.url = url.slice(prefix.length);
    files(request, response, () => {
      request.url = url;
      next();
    });
  };
}

/** Serves a list of middleware on loopback. Takes any free port if `port` is 0 or in use. */
export async function serve(handlers, port = 0) {
  const server = createServer((request, response) => {
    const pass = ([handler, ...rest]) =>
      handler ? handler(request, response, () => pass(rest)) : response.writeHead(404).end('Not found');
    pass(handlers);
  });
  const listen = (on) => once(server.listen(on, '127.0.0.1'), 'listening');
  await listen(port).catch(() => listen(0));
  return {
    origin: `http://localhost:${server.address().port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

const redirectHome = (request, response, next) =>
  request.url === '/' ? response.writeHead(302, { location: '/examples/' }).end() : next();

/** Serves the examples and the build that they load, after any other `handlers`. */
export function serveProject(port = 0, handlers = []) {
  const folders = ['examples', 'dist'].map((name) => mount(`/${name}`, join(root, name)));
  return serve([...handlers, ...folders, redirectHome], port);
}
