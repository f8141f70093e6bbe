// Origins and edges, on a real nats-server.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import {
  agreeAfter,
  listWorlds,
  sendOnceReachable,
  startBroker,
  startCable,
  startEdge,
  startOrigin,
  watchChecksums,
} from "./support/nats.js";
import { eventually, run } from "./support/programs.js";
import { connect, currentTick, DROP, rainyPond, SMALL_POND } from "./support/sockets.js";

const RACK = { kind: "bottles", capacity: 2, bottles: [["red"], ["red"]] };

const hasLogged = (server, pattern) =>
  eventually(() => pattern.test(server.stderr()), `${pattern} in the log`);

describe("edges", { concurrency: true }, () => {
  test("an origin and two edges agree, through a gap, restarts and a killed edge", async (t) => {
    let broker = await startBroker(t);
    const cable = await startCable(t, broker);
    let origin = await startOrigin(t, broker, { pond: rainyPond(96, 64) });
    const near = await startEdge(t, broker);
    let far = await startEdge(t, cable);
    const watchers = [origin, near, far].map((server) => watchChecksums(t, server));
    const recover = async () =>
      agreeAfter((await sendOnceReachable(far, "pond", DROP, "play")).tick, watchers);
    const viewer = await connect(t, far);
    await recover();

    cable.cut();
    await hasLogged(far, /connection is lost/);
    const cutAt = await currentTick(origin);
    await eventually(async () => /cannot be reached/.test((await far.send("pond", DROP)).error));
    await eventually(async () => (await currentTick(origin)) > cutAt + 10);
    cable.mend();
    await recover();
    assert.match(far.stderr(), /ticks are missing/);
    assert.equal(viewer.keyframes, 1, "a gap is filled from the origin's history");

    await broker.kill();
    await hasLogged(near, /connection is lost/);
    broker = await startBroker(t, { port: broker.port });
    await recover();

    const wall = await sendOnceReachable(near, "pond", { op: "wall", x0: 4, y0: 4, x1: 9, y1: 30 });
    await origin.stop("SIGKILL");
    assert.match((await near.send("pond", DROP)).error, /origin (cannot be reached|did not answer)/);
    origin = await startOrigin(t, broker, origin.paths, { env: origin.env, port: origin.port });
    await recover();
    assert.ok((await sendOnceReachable(near, "pond", DROP)).tick > wall.tick);
    await viewer.watch(1);
    assert.equal(viewer.gaps, 0);

    await far.stop("SIGKILL");
    far = await startEdge(t, cable, { env: far.env, port: far.port });
    await recover();
  });

  test("an edge passes on roles, commands and hints, and follows only while watched", async (t) => {
    const broker = await startBroker(t);
    const origin = await startOrigin(t, broker, { pond: { ...SMALL_POND, damping: 0 } });
    await startOrigin(t, broker, { räck: RACK });
    const [one, other] = await Promise.all([0, 1].map(() => startEdge(t, broker, { worlds: 2 })));
    const originViewers = async () => (await listWorlds(origin))[0].viewers;
    assert.equal(await originViewers(), 0);

    const heights = async () =>
      (await run("tarn", ["watch", other.links.watch, "--world=pond", "--dump=-"])).bytes;
    assert.deepEqual(await heights(), Buffer.alloc(64 * 48 * 2));
    assert.match((await one.send("pond", DROP, "watch")).error, /watch/);
    assert.match((await sendOnceReachable(one, "pond", { op: "undo" }, "play")).error, /locked/);
    assert.match((await one.send("pond", { ...DROP, radius: 0 })).error, /radius/);
    assert.equal((await sendOnceReachable(one, "pond", DROP, "play")).ok, true);
    await eventually(async () => (await heights()).some((byte) => byte), "the drop on the other edge");

    const { from, to } = await sendOnceReachable(one, "räck", { op: "hint" }, "play");
    assert.equal((await sendOnceReachable(other, "räck", { op: "pour", from, to }, "play")).ok, true);
    assert.match((await sendOnceReachable(one, "räck", { op: "hint" }, "play")).error, /solved/);

    const made = { method: "PUT", body: JSON.stringify(SMALL_POND) };
    assert.equal((await one.request("/api/worlds/new", made)).status, 409);
    assert.ok((await origin.request("/api/worlds/new", made)).ok);
    await eventually(async () => (await listWorlds(one)).length === 3);
    const viewer = await connect(t, one, { world: "new", query: "?stream=snapshots" });
    await eventually(() => viewer.snapshotsBeforeKeyframe > 2);
    await origin.request("/api/worlds/new", { method: "DELETE" });
    assert.equal((await viewer.closed).code, 4404);
    await eventually(async () => (await originViewers()) === 0, "the edges to stop following");
  });

  test("a name claimed twice is reported, and never passes to the later origin", async (t) => {
    const broker = await startBroker(t);
    const first = await startOrigin(t, broker, { pond: SMALL_POND });
    const edge = await startEdge(t, broker);
    const later = await startOrigin(t, broker, { pond: { ...SMALL_POND, width: 50 }, spare: SMALL_POND });
    for (const server of [first, later, edge]) await hasLogged(server, /pond: the name is claimed twice/);
    await first.stop();
    await hasLogged(edge, /pond: its origin is away/);
    assert.equal((await sendOnceReachable(edge, "spare", DROP)).ok, true);
    assert.match((await edge.send("pond", DROP)).error, /cannot be reached/);
    assert.equal((await (await edge.request("/api/worlds/pond")).json()).width, 64);
  });

  test("servers that start before their broker find it", async (t) => {
    const early = await startBroker(t);
    await early.kill();
    const origin = await startOrigin(t, early, { pond: SMALL_POND });
    const edge = await startEdge(t, early, { worlds: 0 });
    assert.equal((await origin.send("pond", DROP)).ok, true);
    await startBroker(t, { port: early.port });
    await eventually(async () => (await listWorlds(edge)).length === 1);
  });
});
