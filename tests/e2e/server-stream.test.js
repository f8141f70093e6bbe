// What viewers are sent, and how they are told goodbye.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { eventually, startServer } from "./support/programs.js";
import { DROP, SMALL_POND, connect, connectRaw, metric, rainyPond } from "./support/sockets.js";

describe("streams", { concurrency: 2 }, () => {
  test("a viewer gets hello, one keyframe, every tick, and the count of viewers", async (t) => {
    const server = await startServer(t, { pond: rainyPond(96, 64) }, { args: ["--network-threads", 3] });
    const viewers = await Promise.all([1, 2, 3].map(() => connect(t, server, { role: "play" })));
    for (const viewer of viewers) {
      await viewer.watch(20);
      const { type, protocol, world, kind, width, height, role } = viewer.news[0];
      assert.deepEqual(
        [type, protocol, world, kind, width, height, role],
        ["hello", 1, "pond", "pond", 96, 64, "play"],
      );
      assert.deepEqual([viewer.keyframes, viewer.gaps], [1, 0]);
      await eventually(() => viewer.news.some(({ count }) => count === 3), "the count");
    }
    viewers[0].socket.close(1000);
    assert.equal((await viewers[0].closed).code, 1000);
  });

  test("the query chooses the stream", async (t) => {
    const server = await startServer(t, { pond: rainyPond(320, 200, 300) });
    const silent = await connect(t, server, { query: "?stream=none" });
    const snapshots = await connect(t, server, { query: "?stream=snapshots&scale=1&shift=0&rate=60" });
    await eventually(async () => (await snapshots.ask(DROP))[0].ok && snapshots.snapshotsBeforeKeyframe > 20);
    assert.deepEqual([snapshots.keyframes, silent.keyframes, silent.snapshotsBeforeKeyframe], [0, 0, 0]);
    for (const [query, message] of [
      ["?stream=video", /exact, snapshots or none/],
      ["?stream=snapshots&scale=0", /scale.*1 to 64/],
      ["?stream=snapshots&rate=fast", /rate.*whole number/],
    ])
      await assert.rejects(connect(t, server, { query }), { status: 400, message });
  });

  test("in a crowd, watchers get ticks in batches and a player gets each by itself", async (t) => {
    const server = await startServer(t, { pond: SMALL_POND }, { args: ["--network-threads", 1] });
    const crowd = await Promise.all(Array.from({ length: 320 }, () => connect(t, server, { role: "watch" })));
    const player = await connect(t, server, { role: "play" });
    await eventually(async () => (await metric(server, "tarn_batch_ticks")) === 2);
    await eventually(async () => (await player.ask(DROP))[0].ok && player.batch === 1);
    const { tick } = player;
    await eventually(() => crowd.every((watcher) => watcher.tick > tick));
    await eventually(() => crowd.filter(({ batch }) => batch >= 2).length > 160);
    assert.ok(crowd.every(({ keyframes, gaps }) => keyframes === 1 && gaps === 0));
  });

  for (const signal of ["SIGINT", "SIGTERM"]) {
    test(`${signal} answers what was asked, closes viewers properly, and exits with 0`, async (t) => {
      const server = await startServer(t, { pond: rainyPond(96, 64) });
      const queries = ["", "?stream=none", "?stream=snapshots"];
      const viewers = await Promise.all(queries.map((query) => connect(t, server, { query })));
      (await connectRaw(t, server.port)).socket.write("GET / HTTP/1.1\r\nHost: loc");
      const running = join(server.env.XDG_STATE_HOME, `tarn/running/${server.port}.json`);
      assert.ok(existsSync(running));
      const wall = { op: "wall", x0: 1, y0: 1, x1: 5, y1: 5 };
      viewers[0].socket.send(JSON.stringify([{ op: "ping" }, wall, wall]));
      await new Promise((resolve) =>
        viewers[0].socket.on("message", () => viewers[0].replies.length && resolve()),
      );

      assert.equal((await server.stop(signal)).code, 0);
      for (const viewer of viewers) assert.equal((await viewer.closed).code, 1001);
      assert.equal(viewers[0].replies.length, 3);
      assert.ok(!existsSync(running));
    });
  }
});
