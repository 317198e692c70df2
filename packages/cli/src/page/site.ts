import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile, realpath } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import send from 'send';
import { messageOf } from '../../../core/src/index.js';
import type { Sink } from '../../../video/src/index.js';
import { usageError } from '../arguments.js';
import { markModules, modelPage } from './markup.js';

const SDK_FOLDER = fileURLToPath(new URL('../../../cdn', import.meta.url));

interface SiteOptions {
  /** The page or model, and the folder around it that is served. */
  readonly file: string;
  readonly root: string;
  readonly audio: string | undefined;
  readonly sink: Sink;
  readonly warn: (message: string) => void;
}

/** The parts of a path inside `root`. Undefined if it leads out of it, or to something hidden such as `.env`. */
function partsInside(root: string, path: string): string[] | undefined {
  const parts = relative(root, path).split(sep);
  // Package managers keep packages in hidden folders.
  const own = parts.slice(0, parts.includes('node_modules') ? parts.indexOf('node_modules') : undefined);
  return own.some((part) => part.startsWith('.')) || join(root, ...parts) !== path ? undefined : parts;
}

/** Serves a page's folder and the SDK on loopback, and takes the recording's bytes at an address that it alone has. */
export async function serveSite({ file, audio, sink, warn, ...options }: SiteOptions) {
  const root = await realpath(options.root).catch(() => resolve(options.root));
  const place = partsInside(root, await realpath(dirname(file)));
  if (!place) throw usageError(`"${file}" is not inside --root "${options.root}", or is in a hidden folder there.`);
  const filePath = `/${[...place, basename(file)].filter(Boolean).map(encodeURIComponent).join('/')}`;
  const secret = `/${randomUUID()}`;
  const isModel = /\.gl(b|tf)$/i.test(file);
  const paths = { page: isModel ? `${secret}/model` : filePath, sink: `${secret}/sink`, audio: `${secret}/audio` };

  async function locate(path: string): Promise<string | undefined> {
    if (path === paths.audio) return audio && resolve(audio);
    if (path === filePath) return resolve(file);
    const real = await realpath(join(root, decodeURIComponent(path))).catch(() => undefined);
    if (real && partsInside(root, real)) return real;
    // Wherever the page looks for the SDK, it finds this one.
    const [, script] = /\/dist\/cdn\/((?:chunks\/)?[\w.-]+\.js)$/.exec(path) ?? [];
    return script && join(SDK_FOLDER, script);
  }

  let received = 0;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    // Another name for this address would be another site's.
    if (request.headers.host !== host) return response.writeHead(403).end();
    const { pathname, searchParams } = new URL(`http://${host}${request.url}`);
    if (pathname === paths.sink) {
      const data = new Uint8Array(await buffer(request));
      const offset = Number(searchParams.get('offset'));
      await sink.write({ data, offset, frames: 0 });
      received = Math.max(received, offset + data.length);
      return response.end();
    }
    if (pathname === paths.page) {
      const bytes = isModel ? Buffer.from(modelPage(filePath)) : markModules(await readFile(file));
      const charset = bytes.subarray(0, 1024).includes('charset') ? '' : '; charset=utf-8';
      return response.writeHead(200, { 'content-type': `text/html${charset}` }).end(bytes);
    }
    const found = await locate(pathname);
    if (found) return send(request, encodeURIComponent(found), { dotfiles: 'allow' }).pipe(response);
    if (pathname !== '/favicon.ico') warn(`The page asks for ${pathname}, which is not in ${root}. See --root.`);
    return response.writeHead(404).end();
  }

  const traffic = { open: 0, endedAt: 0 };
  const server = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => response.writeHead(500).end(messageOf(error)));
    // A video keeps its request open for as long as it likes.
    if (request.headers.range) return;
    traffic.open++;
    response.on('close', () => Object.assign(traffic, { open: traffic.open - 1, endedAt: performance.now() }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url: (name: keyof typeof paths) => `http://${host}${paths[name]}`,
    /** The length of the recording so far, in bytes. */
    received: () => received,
    /** For how many milliseconds the page has been fetching nothing. */
    idleFor: () => (traffic.open > 0 ? 0 : performance.now() - traffic.endedAt),
    close: () => server.close().closeAllConnections(),
  };
}

export type Site = Awaited<ReturnType<typeof serveSite>>;
