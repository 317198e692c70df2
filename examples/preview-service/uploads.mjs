import { FileStore } from '@tus/file-store';
import { Server } from '@tus/server';
import { Refusal } from './jobs.mjs';

const jobOf = (request) => request.runtime.node.res.locals.job;

/** Takes a tab's picture by tus, which refuses a piece that is out of order. The upload is named after its job. */
export function uploadHandler({ work, maxBytes, studio }) {
  const tus = new Server({
    path: '/uploads',
    datastore: new FileStore({ directory: work }),
    maxSize: maxBytes,
    relativeLocation: true,
    namingFunction: (request) => jobOf(request).id,
    async onUploadCreate(request) {
      const job = jobOf(request);
      job.signal.addEventListener('abort', () => studio.discard(job));
      return {};
    },
    async onUploadFinish(request) {
      studio.accept(jobOf(request));
      return {};
    },
    onResponseError(request, { status_code }) {
      if (status_code !== 413) return;
      jobOf(request).end('failed', `The picture is larger than this service takes, ${maxBytes / 1e6} MB.`);
    },
  });

  return (request, response) => {
    const { job } = response.locals;
    if (job.place !== 'browser') throw new Refusal(403, 'The server draws this job, and takes no pieces for it.');
    // A tab whose last answer was lost may still ask how much has arrived.
    if (job.state !== 'drawing' && request.method !== 'HEAD') throw new Refusal(410, 'This picture is already whole.');
    job.hear();
    return tus.handle(request, response);
  };
}
