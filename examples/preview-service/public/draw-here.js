import { headersFor, report } from './service.js';

const REPORT_EVERY_MS = 250;

/** Draws a job in this tab, and uploads it meanwhile. The recorder is the one in the shot's own page. */
export async function drawHere(id, recorder) {
  const listening = new AbortController();
  let reportedAt = -Infinity;
  // The frames drive this, and no timer, which a hidden tab would slow.
  const onProgress = ({ detail: { frames, secondsLeft } }) => {
    if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = performance.now();
    report(id, 'progress', { frames, secondsLeft });
  };
  recorder.addEventListener('progress', onProgress, listening);
  addEventListener(
    'pagehide',
    () => report(id, 'failure', { reason: 'The tab that was drawing was closed.' }),
    listening,
  );

  Object.assign(recorder, { upload: '/uploads', headers: JSON.stringify(headersFor(id)), chunkSize: '256KiB' });
  try {
    await recorder.start();
  } catch (error) {
    // If the service does not take the news, no board will show it, so it goes to the caller.
    if (recorder.state !== 'cancelled' && !(await report(id, 'failure', { reason: error.message }))) throw error;
  } finally {
    listening.abort();
  }
}
