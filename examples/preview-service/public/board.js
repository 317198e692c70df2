import { tokenOf } from './service.js';
import { cardOf, lengthOf, titleOf } from './words.js';

const STATUS = {
  waiting: () => 'Waiting for its turn.',
  drawing: ({ frames, totalFrames, secondsLeft }) =>
    frames ? `Frame ${frames} of ${totalFrames}${secondsLeft ? `, ${lengthOf(secondsLeft)} left` : ''}` : 'Starting.',
  joining: () => 'Checking the frames and adding the mix.',
  failed: ({ reason }) => reason,
  cancelled: () => 'Cancelled.',
};

export const isOpen = ({ state }) => ['waiting', 'drawing', 'joining'].includes(state);

/** Keeps one row for each item, newest first. Rows stay in place, so that a button can be pressed as they change. */
function showRows(name, items, keyOf, fill) {
  const list = document.getElementById(`${name}s`);
  const rows = new Map([...list.children].map((row) => [row.dataset.key, row]));
  for (const item of items) {
    const key = String(keyOf(item));
    const row = rows.get(key) ?? document.getElementById(name).content.firstElementChild.cloneNode(true);
    if (!rows.delete(key)) list.prepend(row);
    row.dataset.key = key;
    fill(row, item);
  }
  for (const row of rows.values()) row.remove();
}

export function showJobs(jobs, cancel) {
  const unfinished = jobs.filter(({ state }) => state !== 'done');
  showRows(
    'job',
    unfinished,
    ({ id }) => id,
    (row, job) => {
      const [title, button, bar, status] = row.children;
      row.dataset.state = job.state;
      title.textContent = titleOf(job);
      Object.assign(button, { hidden: !isOpen(job) || !tokenOf(job.id), onclick: () => cancel(job.id) });
      Object.assign(bar, { hidden: !isOpen(job), max: job.totalFrames, value: job.frames });
      status.textContent = STATUS[job.state](job);
    },
  );
}

export function showVersions(versions, playing, play) {
  showRows(
    'version',
    versions,
    ({ number }) => number,
    ({ firstElementChild: button }, version) => {
      const [number, title, time, facts] = button.children;
      Object.assign(button, { ariaCurrent: String(version.number === playing), onclick: () => play(version) });
      number.textContent = `v${version.number}`;
      title.textContent = titleOf(version);
      time.textContent = new Date(version.made).toLocaleTimeString([], { timeStyle: 'short', hourCycle: 'h23' });
      facts.textContent = `${version.width} × ${version.height} · ${cardOf(version.renderer)}`;
    },
  );
}
