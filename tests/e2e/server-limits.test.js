// Real use fits inside every limit, and past one comes a clear refusal.
import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import { describe, test } from "node:test";

import { BIN, eventually, start as startProgram, startServer, writeScene } from "./support/programs.js";
import { DROP, SMALL_POND, connect, connectRaw, metric } from "./support/sockets.js";

const start = (t, ...args) => startServer(t, { pond: SMALL_POND }, { args });
const numbered = (count, command) => Array.from({ length: count }, (_, id) => ({ id, ...command }));
const refusals = (server, reason) => metric(server, `tarn_refusals_total{reason="${reason}"}`);

describe("limits", { concurrency: 4 }, () => {
  test("a wrong command is explained, and the connection goes on", async (t) => {
    const viewer = await connect(t, await start(t));
    const wrong = [
      ["{", /line 1/],
      ["", /./],
      [{ op: "splash" }, /splash/],
      [{ ...DROP, radios: 3 }, /radios/],
      [{ ...DROP, radius: 1025 }, /radius.*1024/],
      [{ ...DROP, id: "x".repeat(300) }, /"id".*256/],
      [`${"[".repeat(17)}${"]".repeat(17)}`, /16/],
      [JSON.stringify(Array(1001).fill(0)), /at most 1000/],
    ];
    const replies = await viewer.ask(...wrong.map(([message]) => message), { id: [1.5], ...DROP });
    wrong.forEach(([, pattern], index) => assert.match(replies[index].error, pattern));
    assert.deepEqual([replies.at(-1).id, replies.at(-1).ok], [[1.5], true]);
  });

  test("a message may come in fragments, up to 64 KiB", async (t) => {
    const viewer = await connect(t, await start(t));
    const text = JSON.stringify(DROP).padStart(65536);
    viewer.socket.send(text.slice(0, 65530), { fin: false });
    assert.equal((await viewer.ask(text.slice(65530)))[0].ok, true);
    viewer.socket.send(` ${text}`);
    assert.deepEqual(await viewer.closed, { code: 1009, reason: "a message may be at most 65536 bytes" });
  });

  test("a script, a second of ten fingers, and the largest drop all fit", async (t) => {
    const server = await startServer(t, { pond: { kind: "pond", width: 1280, height: 720 } });
    const stroke = { op: "stroke", x0: 100, y0: 100, x1: 130, y1: 120, radius: 12, strength: -900 };
    const largest = { ...DROP, x: 640, y: 360, radius: 1024 };
    for (const commands of [numbered(500, DROP), numbered(600, stroke), numbered(1, largest)]) {
      const player = await connect(t, server, { role: "play", query: "?stream=none" });
      const replies = await player.ask(...commands);
      assert.deepEqual(
        replies.map(({ id, ok }) => [id, ok]),
        commands.map(({ id }) => [id, true]),
      );
    }
  });

  test("a flood is refused, and costs other players nothing", async (t) => {
    const server = await start(t, "--command-rate", 20);
    const [flooder, other] = [
      await connect(t, server, { role: "play" }),
      await connect(t, server, { role: "play" }),
    ];
    const replies = await flooder.ask(numbered(1000, DROP));
    assert.equal(replies[19].ok, true);
    const refused = replies.findLast(({ ok }) => !ok);
    assert.match(refused.error, /20 a second/);
    assert.ok(refused.retry_ms > 0);
    assert.equal((await other.ask(DROP))[0].ok, true);
    await eventually(async () => (await flooder.ask(DROP))[0].ok, "the budget to refill");
    assert.ok((await server.send("pond", numbered(1000, DROP), "play")).some(({ retry_ms }) => retry_ms));
    assert.ok((await refusals(server, "rate")) > 0);
    assert.match(server.stderr(), /refused \(rate/);
  });

  test("a sender that waits for its replies is slowed, and never refused", async (t) => {
    const player = await connect(t, await start(t), { role: "play", query: "?stream=none" });
    for (let round = 0; round < 5; round++)
      assert.ok((await player.ask(...numbered(256, DROP))).every(({ ok }) => ok));
  });

  test("cost is rationed, also over many connections", async (t) => {
    const server = await start(t, "--cost-rate", 1000);
    const large = { ...DROP, radius: 1024 };
    const player = await connect(t, server, { role: "play" });
    const replies = await player.ask(numbered(20, large));
    assert.equal(replies[0].ok, true);
    assert.match(replies.findLast(({ ok }) => !ok).error, /cost budget/);
    await eventually(async () => {
      const newcomer = await connect(t, server, { role: "play", query: "?stream=none" });
      return (await newcomer.ask(large))[0].retry_ms;
    }, "a new connection to be refused");
  });

  test("keyframe requests are rationed", async (t) => {
    const viewer = await connect(t, await start(t), { role: "watch" });
    await viewer.watch(1);
    assert.equal((await viewer.ask({ op: "resync" }))[0].ok, true);
    await eventually(() => viewer.keyframes === 2);
    await eventually(async () => /too many keyframe/.test((await viewer.ask({ op: "resync" }))[0].error));
  });

  test("viewers, worlds and cells have limits", async (t) => {
    const server = await start(t, "--max-viewers", 2, "--max-worlds", 2, "--max-cells", 5000);
    const [first] = [await connect(t, server), await connect(t, server)];
    await assert.rejects(connect(t, server), { status: 503, message: /limit is 2 viewers/ });
    first.socket.close();
    await eventually(() => connect(t, server).catch(() => null), "a free place");

    const put = async (name, scene) =>
      (await server.request(`/api/worlds/${name}`, { method: "PUT", body: JSON.stringify(scene) })).json();
    assert.match((await put("large", { kind: "pond", width: 100, height: 100 })).error, /5000/);
    assert.equal((await put("second", SMALL_POND)).ok, true);
    assert.match((await put("third", SMALL_POND)).error, /2 worlds|limit/);
  });

  test("at the descriptor limit newcomers are refused, and the rest goes on", async (t) => {
    const args = [writeScene(SMALL_POND), "--port", 0, "--network-threads", 2];
    const program = ["prlimit", "--nofile=100", join(BIN, "tarn-server"), ...args];
    const server = startProgram("/usr/bin/env", program, { env: { TARN_TOKEN: "secret" } });
    t.after(() => server.child.kill() && server.finished);
    const [, port] = await eventually(() => server.stdout().match(/:(\d+)\n/));
    const url = `ws://127.0.0.1:${port}/ws/pond`;
    const viewer = await connect(t, { tokens: { admin: "secret" } }, { url });

    const idle = [];
    while (idle.length < 100) idle.push(await connectRaw(t, port));
    await idle.at(-1).read(/^HTTP\/1.1 503[^]*the server is full/);
    assert.equal((await viewer.ask({ op: "wall", x0: 1, y0: 1, x1: 5, y1: 5 }))[0].ok, true);
    await viewer.watch(5);
    for (const { socket } of idle) socket.destroy();
    await eventually(async () => (await fetch(`http://127.0.0.1:${port}/healthz`).catch(() => ({}))).ok);
    assert.match(server.stderr(), /100 file descriptors allows[^]*refused \(connections/);
    assert.ok(server.stderr().split("\n").length < 10, server.stderr());
  });

  test("a viewer that answers no ping is dropped, and one that does is kept", async (t) => {
    const server = await start(t, "--idle-timeout", 3);
    const [alive, vanished] = [await connect(t, server), await connect(t, server, { autoPong: false })];
    await alive.ask(DROP); // the pongs that follow a text message are checked as text
    await vanished.closed;
    await alive.watch(70);
    assert.equal(await metric(server, "tarn_timeouts_total"), 1);
    alive.socket.ping();
    await once(alive.socket, "pong");
  });
});
