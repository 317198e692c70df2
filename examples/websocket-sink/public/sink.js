/**
 * A sink that sends a recording over a WebSocket. The server says how many bytes it has stored, and the drawing
 * waits while more than `maxUnstored` are on their way, so a slow line fills nobody's memory.
 */
export function webSocketSink(url, maxUnstored = 2 ** 20) {
  let line;

  function connect() {
    const socket = new WebSocket(url);
    const state = { socket, sent: 0, stored: 0, wake() {} };
    const learn = (news) => Object.assign(state, news).wake();
    socket.onopen = () => learn({ opened: true });
    socket.onmessage = ({ data }) => learn(JSON.parse(data));
    socket.onclose = ({ reason }) => learn({ fault: `The server hung up: ${reason || 'the connection was lost'}` });
    return state;
  }

  async function until(condition) {
    const state = line;
    while (!condition(state)) {
      if (state.fault) throw new Error(state.fault);
      await new Promise((resolve) => (state.wake = resolve));
    }
  }

  return {
    open() {
      line = connect();
      return until(({ opened }) => opened);
    },
    write({ data }) {
      line.socket.send(data);
      line.sent += data.length;
      return until(({ sent, stored, fault }) => !fault && sent - stored <= maxUnstored);
    },
    flush: () => until(({ sent, stored }) => stored === sent),
    async close() {
      line.socket.send('whole');
      await until((state) => state.url);
      line.socket.close();
      return { url: line.url };
    },
    // The server keeps nothing of a recording that was not said to be whole.
    abort: () => line?.socket.close(),
  };
}
