// The scripts in examples/recipes. The Python one runs in tests/python.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { jsonLines, simulate } from "./support/cli.js";
import { BIN, eventually, ROOT, run, start, startServer, writeScene } from "./support/programs.js";
import { SMALL_POND } from "./support/sockets.js";

const recipe = (name) => join(ROOT, "examples/recipes", name);

test("curl drops", async (t) => {
  const server = await startServer(t, { pond: SMALL_POND });
  const { code, stdout } = await run(recipe("drop.sh"), [server.url, "pond"], {
    env: { TARN_TOKEN: server.tokens.play },
  });
  assert.deepEqual([code, JSON.parse(stdout).ok], [0, true]);
});

test("Node drops, and decodes a snapshot", async (t) => {
  const server = await startServer(t, { pond: SMALL_POND });
  const { stdout, stderr } = await run(process.execPath, [recipe("snapshot.mjs"), server.links.play]);
  assert.equal(stderr, "");
  const { dropTick, tick, deepest } = JSON.parse(stdout);
  const script = [{ tick: dropTick, op: "drop", x: 40, y: 30, radius: 10, strength: -2048 }];
  const dump = await simulate(writeScene({ ...SMALL_POND, script }), tick);
  assert.equal(deepest, Math.min(...new Int16Array(Uint8Array.from(dump).buffer)));
});

test("a sensor's readings drop as they come", async (t) => {
  const server = await startServer(t, { pond: SMALL_POND });
  const sensor = start(recipe("sensor.sh"), [server.links.play], {
    env: { PATH: `${BIN}:${process.env.PATH}` },
  });
  sensor.child.stdin.write("42.5\r\n");
  await eventually(sensor.stdout);
  sensor.child.stdin.end("warming up\n08\n100\n");
  const { code, stdout } = await sensor.finished;
  assert.deepEqual([code, ...jsonLines(stdout).map((reply) => reply.ok)], [0, true, true, true]);
});
