/** This tab's jobs and their tokens. Session storage is the tab's own, and outlasts a reload. */
export const tokenOf = (id) => sessionStorage.getItem(`job ${id}`);

export const headersFor = (id) => ({ authorization: `Bearer ${tokenOf(id)}` });

async function ask(path, { body, headers, ...rest } = {}) {
  const json = { body: JSON.stringify(body), headers: { ...headers, 'content-type': 'application/json' } };
  const response = await fetch(path, { ...json, ...rest }).catch(() => {
    throw new Error('The service cannot be reached.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response.status === 204 ? undefined : response.json();
}

export const getShot = () => ask('/shot.json');
export const getServerEstimate = () => ask('/estimate');
export const cancelJob = (id) => ask(`/jobs/${id}`, { method: 'DELETE', headers: headersFor(id) });

export async function createJob(body) {
  const { id, token } = await ask('/jobs', { method: 'POST', body });
  sessionStorage.setItem(`job ${id}`, token);
  return id;
}

/** Sends a job's `progress` or `failure`, even as the tab closes. Resolves with whether the service took it. */
export const report = (id, topic, body) =>
  ask(`/jobs/${id}/${topic}`, { method: 'POST', headers: headersFor(id), body, keepalive: true }).then(
    () => true,
    () => false,
  );

/** Calls back with all jobs and versions at every change, and with nothing while the service is away. */
export function watchBoard(changed) {
  const socket = new WebSocket(new URL('/board', location.href.replace('http', 'ws')));
  socket.onmessage = ({ data }) => changed(JSON.parse(data));
  socket.onclose = () => {
    changed();
    setTimeout(watchBoard, 1000, changed);
  };
}
