// What a stream costs, and viewers on slow and stalled links. These take real time, so they run side by side.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { eventually, startServer } from "./support/programs.js";
import { connect, currentTick, metric, rainyPond, startSlowLink } from "./support/sockets.js";

describe("bad networks", { concurrency: true }, () => {
  test("behind 2 Mbit/s a viewer sees water first, finishes one keyframe, and catches up", async (t) => {
    const server = await startServer(t, { pond: rainyPond(1280, 720) });
    await eventually(async () => (await currentTick(server)) > 180, "the rain to fill the pond");
    const port = await startSlowLink(t, server.port, 2e6);
    const viewer = await connect(t, server, { url: `ws://127.0.0.1:${port}/ws/pond?preview=1` });
    await eventually(() => viewer.snapshotsBeforeKeyframe >= 2, "moving water");
    const bytesToWater = viewer.bytes;
    await eventually(async () => viewer.tick + 30 > (await currentTick(server)), "the viewer to catch up");
    await viewer.watch(30);
    assert.deepEqual([viewer.keyframesBegun, viewer.keyframes, viewer.gaps], [1, 1, 0]);
    assert.ok(bytesToWater < 2e6 / 8, `${bytesToWater} bytes came before the water moved`);
  });

  test("thirty drops a second cost a viewer under 2 KB a second", async (t) => {
    const script = Array.from({ length: 3000 }, (_, i) => {
      return {
        tick: 2 * i,
        op: "drop",
        x: (i * 797) % 1280,
        y: (i * 389) % 720,
        radius: 10,
        strength: -2048,
      };
    });
    const viewer = await connect(
      t,
      await startServer(t, { pond: { kind: "pond", width: 1280, height: 720, script } }),
    );
    await viewer.watch(1);
    const { bytes, tick } = viewer;
    await viewer.watch(120);
    const perSecond = ((viewer.bytes - bytes) / (viewer.tick - tick)) * 60;
    assert.ok(perSecond > 200 && perSecond <= 2000, `${perSecond} bytes a second`);
  });

  test("a stalled viewer delays nobody, and catches up by keyframe", async (t) => {
    const server = await startServer(t, { pond: rainyPond(64, 48) }, { args: ["--cost-rate", 1e10] });
    const [stalled, player] = [await connect(t, server), await connect(t, server)];
    await stalled.watch(1);
    stalled.socket.pause();

    // Long commands fill the buffers between the server and the viewer.
    const points = Array.from({ length: 256 }, (_, i) => [100000 + (i % 2), 100000]);
    const brushes = Array(8).fill({ op: "wall", shape: "brush", points, radius: 1 });
    await eventually(async () => {
      await player.ask(brushes, brushes, brushes);
      return metric(server, "tarn_stalled_viewers");
    }, "the stall to show");
    await player.watch(9 * 60);

    stalled.socket.resume();
    await stalled.reach(player.tick);
    assert.deepEqual([stalled.keyframes, stalled.gaps, player.keyframes, player.gaps], [2, 0, 1, 0]);
    assert.equal(await metric(server, 'tarn_world_fallen_behind_total{world="pond"}'), 1);
  });
});
