import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { WebSocketServer } from "ws";

import { tarnFails, tarnJson } from "./support/cli.js";
import { eventually, start, startServer } from "./support/programs.js";
import { rainyPond } from "./support/sockets.js";

const TICK_MS = 1000 / 60;

/** A server with no water. Its ticks are `lateMs` late, and it leaves out those that `skips` picks. */
async function startBroadcaster(t, { lateMs = 0, skips = () => false } = {}) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  const zero = Date.now();
  const pongs = [];
  let tick = 0;
  server.on("connection", (socket) => {
    socket.on("error", () => {});
    socket.on("pong", (payload) => pongs.push(String(payload)));
    socket.send(JSON.stringify({ type: "hello", protocol: 1, tick, tick_zero_ms: zero - lateMs }));
    socket.ping("still there?");
  });
  const timer = setInterval(() => {
    for (; zero + (tick + 1) * TICK_MS <= Date.now(); tick++) {
      const message = Buffer.from([2, (tick & 127) | 128, tick >> 7, 1, 0]);
      if (!skips(tick)) for (const socket of server.clients) socket.send(message);
    }
  }, 4);
  t.after(() => {
    clearInterval(timer);
    server.close();
  });
  await once(server, "listening");
  const url = `ws://127.0.0.1:${server.address().port}/ws/any`;
  return { pongs, args: ["load", url, "--viewers", 4, "--seconds", 0.5, "--decoders", 0, "--json"] };
}

test("every kind of viewer gets along with a real server", async (t) => {
  const server = await startServer(t, { pond: rainyPond(160, 90) });
  const extras = "--senders 2 --late 5 --slow 2 --stalled 2 --flapping 10".split(" ");
  const report = await tarnJson([
    "load",
    server.links.play,
    "--viewers",
    150,
    "--seconds",
    2,
    "--json",
    ...extras,
  ]);
  assert.deepEqual([report.viewers, report.errors, report.late_joined], [150, 0, 5]);
  for (const key of ["ticks_per_second", "lag_ms_p99", "checksums", "commands", "command_ms_p99", "flaps"])
    assert.ok(report[key] > 0, key);
});

test("lag is taken from the hello's clock, and pings are answered", async (t) => {
  const { args, pongs } = await startBroadcaster(t, { lateMs: 20000 });
  const report = await tarnJson(args);
  assert.ok(report.lag_ms_p50 >= 19990 && report.lag_ms_p50 < 40000, String(report.lag_ms_p50));
  assert.ok(pongs.filter((payload) => payload === "still there?").length >= 4);
});

test("a missing tick is an error", async (t) => {
  const { args } = await startBroadcaster(t, { skips: (tick) => tick % 5 === 0 });
  const { stdout } = await tarnFails(args, 1, /missed ticks/);
  assert.ok(JSON.parse(stdout).errors >= 4);
});

test("viewers that lose their server are not counted as connected", async (t) => {
  const server = await startServer(t, { pond: rainyPond(64, 48) });
  const load = start("tarn", ["load", server.links.watch, "--viewers", 10, "--seconds", 600, "--json"]);
  await eventually(() => /measuring/.test(load.stderr()));
  await server.stop("SIGKILL");
  const { code, stdout } = await load.finished;
  const { viewers, errors } = JSON.parse(stdout);
  assert.deepEqual([code, viewers, errors >= 10], [1, 0, true]);
});
