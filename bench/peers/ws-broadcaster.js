// The yardstick for fan-out: the usual Node `ws` server, which sends every viewer one message a tick.
// It speaks just enough of Tarn's protocol for `tarn load`, and simulates no water.
import { WebSocketServer } from "ws";

const TICK_MS = 1000 / 60;
const tickZeroMs = Date.now();
let tick = 0;
let lastJoinMs = 0;

/** @param {number} value @returns {number[]} */
function varint(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

const server = new WebSocketServer({ host: "127.0.0.1", port: 0, backlog: 4096, perMessageDeflate: false });

server.on("listening", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`listening on http://127.0.0.1:${port}`);
  setTimeout(broadcast);
});

server.on("connection", (socket) => {
  const world = { world: "rain", title: "", kind: "pond", width: 1280, height: 720 };
  lastJoinMs = Date.now();
  socket.on("error", () => socket.terminate());
  socket.send(
    JSON.stringify({ type: "hello", protocol: 1, ...world, role: "watch", tick, tick_zero_ms: tickZeroMs }),
  );
});

// One tick with no command in it. When it cannot keep up it falls behind, and skips nothing.
function broadcast() {
  const message = Buffer.from([2, ...varint(tick++), 1, 0]);
  for (const socket of server.clients) socket.send(message);
  const wait = tickZeroMs + (tick + 1) * TICK_MS - Date.now();
  // Node accepts one connection in each turn of its loop, so joining needs turns with no broadcast.
  const joining = Date.now() - lastJoinMs < 1000;
  if (wait > 0 || joining) setTimeout(broadcast, Math.max(wait, joining ? 10 : 0));
  else setImmediate(broadcast);
}
