// What survives a kill, and what one world does to another.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { eventually, startServer, writeScene } from "./support/programs.js";
import { connect, currentTick, DROP, SMALL_POND } from "./support/sockets.js";

// TARN_KILLS=500 makes a long run of it.
const KILLS = Number(process.env.TARN_KILLS ?? 10);
const SENDERS = 4;

/** Each sender counts its own edits in the position of its own probe, so the scene shows how many last. */
const countingEdit = (index, count) => ({ op: "probe", index, x: count, y: 1 });

async function savedCounts(server, world) {
  const { script = [] } = await (await server.request(`/api/worlds/${world}/scene`)).json();
  const probes = script.filter(({ op }) => op === "probe");
  return Array.from({ length: SENDERS }, (_, i) => probes.find(({ index }) => index === i)?.x ?? 0);
}

async function sendUntilKilled(server, world, index) {
  for (;;) {
    const count = world.counts[index] + 1;
    const replies = await server.send(world.name, [countingEdit(index, count), DROP]).catch(() => null);
    if (!replies) return;
    for (const { ok, error, tick } of replies) {
      assert.ok(ok, error);
      assert.ok(tick > world.tickBeforeRestart, `tick ${tick} after ${world.tickBeforeRestart}`);
      world.lastTick = Math.max(world.lastTick, tick);
    }
    world.counts[index] = count;
  }
}

describe("saves", { concurrency: true }, () => {
  test("no acknowledged edit is lost to kill -9, and ticks never go back", async (t) => {
    const scene = { ...SMALL_POND, script: [countingEdit(0, 0), { tick: 1, ...countingEdit(1, 0) }] };
    let server = await startServer(t, [writeScene(scene, "file")]);
    assert.ok((await server.request("/api/worlds/made", { method: "PUT", body: JSON.stringify(scene) })).ok);
    await eventually(async () => (await currentTick(server, "made")) > 2);
    const worlds = ["file", "made"].map((name) => ({ name, counts: Array(SENDERS).fill(0), lastTick: -1 }));

    for (let kill = 0; kill < KILLS; kill++) {
      const before = worlds.map(({ counts }) => counts[0]);
      for (const world of worlds) world.tickBeforeRestart = world.lastTick;
      const senders = worlds.flatMap((world) =>
        world.counts.map((_, i) => sendUntilKilled(server, world, i)),
      );
      await Promise.race([eventually(() => worlds.every((w, i) => w.counts[0] > before[i])), ...senders]);
      await sleep((kill * 7) % 40);
      await server.stop("SIGKILL");
      await Promise.all(senders);

      server = await startServer(t, server.paths, { env: server.env });
      assert.doesNotMatch(server.stderr(), /damaged|another server/);
      for (const world of worlds) {
        const saved = await savedCounts(server, world.name);
        const unacknowledged = saved.map((count, i) => count - world.counts[i]);
        assert.ok(
          unacknowledged.every((extra) => extra === 0 || extra === 1),
          `kill ${kill}: ${world.name} has ${saved}, but ${world.counts} were acknowledged`,
        );
        world.counts = saved;
      }
    }
    t.diagnostic(`${worlds.flatMap(({ counts }) => counts).reduce((a, b) => a + b)} edits in ${KILLS} kills`);
  });

  test("a world too heavy for real time runs slow by itself, and says so", async (t) => {
    const storm = { op: "oscillator", x: 1, y: 1, x1: 700, y1: 700 };
    const heavy = { kind: "pond", width: 700, height: 700, damping: 0, steps_per_tick: 64, script: [storm] };
    const server = await startServer(
      t,
      { heavy, pond: SMALL_POND },
      { args: ["--kernel=scalar", "--threads=1"] },
    );
    const viewer = await connect(t, server);
    await eventually(() => /heavy: too heavy for real time/.test(server.stderr()));
    assert.equal((await server.send("heavy", DROP)).ok, true);
    await viewer.reach((await currentTick(server, "heavy")) + 60);
    assert.equal(viewer.gaps, 0);
    assert.doesNotMatch(server.stderr(), /pond: too heavy/);
  });
});
