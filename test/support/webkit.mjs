// A launcher for @web/test-runner that drives WebKitGTK's MiniBrowser through its WebDriver server.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { ensureProgram } from '../../scripts/install.mjs';

const PATIENCE_MS = 20_000;
/** WebDriver's codes for the keys that tests press. */
const KEYS = { Enter: '\uE006', PageDown: '\uE00F', Home: '\uE011', ArrowUp: '\uE013', ArrowRight: '\uE014' };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Opens a page in a browser of its own, and gives a function that sends it input, and one that ends both. */
async function openInWebKit(url) {
  const port = await freePort();
  const driver = spawn(ensureProgram('webkit'), [`--port=${port}`], { stdio: 'ignore', detached: true });
  // The driver leads a process group, which the browser joins.
  const close = () => process.off('exit', close) && process.kill(-driver.pid, 'SIGKILL');
  process.on('exit', close);

  async function post(path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method: 'POST', body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit's driver refused ${path}: ${value.message}`);
    return value;
  }

  const listens = () => fetch(`http://127.0.0.1:${port}/status`).then(Boolean, () => false);
  for (const start = Date.now(); !(await listens()) && Date.now() - start < PATIENCE_MS;) await setTimeout(50);
  const { sessionId } = await post('/session', { capabilities: { alwaysMatch: { pageLoadStrategy: 'none' } } });
  await post(`/session/${sessionId}/url`, { url });
  const act = (type, ...actions) => post(`/session/${sessionId}/actions`, { actions: [{ type, id: type, actions }] });
  return { url, act, close };
}

/** Each test file has a new browser, so that a crash takes no other with it. */
export function webKitLauncher() {
  const sessions = new Map();
  return {
    name: 'WebKit',
    type: 'webdriver',
    startSession: async (id, url) => void sessions.set(id, await openInWebKit(url)),
    isActive: (id) => sessions.has(id),
    getBrowserUrl: (id) => sessions.get(id).url,
    sendKeys: (id, [key]) =>
      sessions.get(id).act('key', ...['keyDown', 'keyUp'].map((type) => ({ type, value: KEYS[key] ?? key }))),
    sendMouseClick: (id, x, y) =>
      sessions
        .get(id)
        .act(
          'pointer',
          { type: 'pointerMove', x, y },
          ...['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 })),
        ),
    async stopSession(id) {
      sessions.get(id)?.close();
      sessions.delete(id);
      return {};
    },
  };
}
