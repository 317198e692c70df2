import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname, join } from 'node:path';
import express from 'express';
import { WebSocketServer } from 'ws';
import { Jobs, Refusal } from './jobs.mjs';
import { mixFor } from './mix.mjs';
import { Studio } from './studio.mjs';
import { uploadHandler } from './uploads.mjs';
import { Versions } from './versions.mjs';

const here = import.meta.dirname;
const serveFolder = (...path) => express.static(join(...path));

/**
 * `shot` has the `page` to render, its `fps` and `frames`, and the `sizes` of a preview and a final.
 * `folder` keeps the versions. A job in a browser fails past `maxBytes`, or after `quietSeconds` with no word.
 */
export async function startService({ shot, folder, port = 0, maxBytes = 200e6, quietSeconds = 45 }) {
  const versions = await Versions.open(join(folder, 'versions'));
  // Listening comes first, so that a second start fails before it clears the work of the one that is running.
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  const work = join(folder, 'work');
  rmSync(work, { recursive: true, force: true });
  mkdirSync(work, { recursive: true });
  const mix = join(work, 'mix.wav');
  writeFileSync(mix, mixFor(shot.frames / shot.fps));

  const jobs = new Jobs({ frames: shot.frames, quietSeconds });
  const studio = new Studio({ shot, work, mix, jobs, versions });
  const app = express();

  /** Every request about a job must bring the token that only the tab which asked for it was given. */
  function ownJob(request, response, next) {
    const token = request.get('authorization')?.replace(/^Bearer /, '');
    response.locals.job = jobs.owned(token, request.params.id);
    next();
  }

  app.get('/shot.json', (request, response) => response.json({ ...shot, page: `/shot/${basename(shot.page)}` }));
  app.get('/estimate', async (request, response) => response.json(await studio.estimate()));

  app.post('/jobs', express.json(), ({ body }, response) => {
    const job = jobs.add(body ?? {});
    if (job.place === 'server') studio.render(job);
    response.status(201).json({ id: job.id, token: job.token });
  });
  app.post('/jobs/:id/progress', ownJob, express.json(), ({ body }, response) => {
    const { job } = response.locals;
    job.hear();
    job.advance(body ?? {});
    response.status(204).end();
  });
  app.post('/jobs/:id/failure', ownJob, express.json(), ({ body }, response) => {
    response.locals.job.end('failed', String(body?.reason ?? 'The tab gave no reason.').slice(0, 500));
    response.status(204).end();
  });
  app.delete('/jobs/:id', ownJob, (request, response) => {
    response.locals.job.end('cancelled');
    response.status(204).end();
  });
  app.all('/uploads{/:id}', ownJob, uploadHandler({ work, maxBytes, studio }));

  app.use('/versions', serveFolder(versions.folder));
  app.use('/shot', serveFolder(dirname(shot.page)));
  app.use('/dist/cdn', serveFolder(here, '../../dist/cdn'));
  app.get('/page.css', serveFolder(here, '..'));
  app.use(serveFolder(here, 'public'));
  app.use((error, request, response, next) =>
    error instanceof Refusal || error.expose
      ? response.status(error.status).type('text').send(error.message)
      : next(error),
  );

  server.on('request', app);

  // A WebSocket, because a browser keeps only six HTTP connections to a host, and so only six event streams.
  const tabs = new WebSocketServer({ server, path: '/board', maxPayload: 1024 });
  const show = (tab) => tab.send(JSON.stringify({ jobs: jobs.list, versions: versions.list }));
  tabs.on('connection', (tab) => show(tab.on('error', () => tab.terminate())));
  jobs.on('change', () => tabs.clients.forEach(show));

  return {
    origin: `http://localhost:${server.address().port}`,
    async close() {
      for (const job of jobs.list) job.end('failed', 'The service was stopped.');
      for (const tab of tabs.clients) tab.terminate();
      server.close().closeAllConnections();
      await studio.close();
    },
  };
}
