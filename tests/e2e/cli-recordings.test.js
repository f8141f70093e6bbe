import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { fresh, simulate, tarn, tarnFails, tarnJson } from "./support/cli.js";
import { eventually, ROOT, start, startServer, writeScene } from "./support/programs.js";
import { rainyPond } from "./support/sockets.js";

const LILIES = { tick: 100, op: "image", layer: "barrier", image: "art:lilies" };
const rain = rainyPond(161, 91);
const scene = writeScene({ ...rain, title: "Rain", floor: "art:pebbles", script: [...rain.script, LILIES] });
const recording = fresh("rain.tarnrec");
await tarn(["record", scene, recording, "--ticks", 500, "--seek-every", 2]);

const seek = async (path, tick, what) => (await tarn(["replay", path, "--seek", tick, what, "-"])).bytes;
const infoOf = (path) => tarnJson(["replay", path, "--info"]);

test("a recording verifies, and every seek equals tarn sim, images and all", async () => {
  const { title, last_tick, tick, seek_points, cut, verified } = await tarnJson(["replay", recording]);
  assert.deepEqual([title, last_tick, tick, seek_points, cut, verified], ["Rain", 500, 500, 5, false, true]);
  for (const at of [0, 119, 120, 333, 500])
    assert.deepEqual(await seek(recording, at, "--dump"), await simulate(scene, at));
  assert.deepEqual(await seek(recording, 333, "--png"), await simulate(scene, 333, "--png"));
  await tarnFails(["replay", recording, "--seek", 501], 1, /runs from 0 to 500/);
});

test("a stretch of a recording is a recording, and replaces no file unasked", async () => {
  const part = fresh("part.tarnrec");
  writeFileSync(part, "precious");
  await tarnFails(["record", recording, part], 1, /--overwrite/);
  await tarnFails(["record", recording, part, "--from", 900, "--overwrite"], 1, /ends before tick 900/);
  assert.equal(readFileSync(part, "utf8"), "precious");
  await tarn(["record", recording, part, "--from", 150, "--seconds", 1, "--overwrite"]);
  const { first_tick, last_tick } = await tarnJson(["replay", part]);
  assert.deepEqual([first_tick, last_tick], [150, 210]);
  assert.deepEqual(await seek(part, 210, "--png"), await simulate(scene, 210, "--png"));
});

test("damage and a newer format are named", async () => {
  const spoiled = (offset) => {
    const [path, bytes] = [fresh("spoiled.tarnrec"), readFileSync(recording)];
    bytes[offset] ^= 3;
    writeFileSync(path, bytes);
    return path;
  };
  await tarnFails(
    ["replay", spoiled(statSync(recording).size - 2000)],
    1,
    /spoiled\.tarnrec.*damaged at byte/,
  );
  await tarnFails(["replay", spoiled(8)], 1, /format 2/);
});

test("a live recording ends whole on Ctrl-C, and plays up to the cut after kill -9", async (t) => {
  const server = await startServer(t, [scene]);
  for (const signal of ["SIGINT", "SIGKILL"]) {
    const path = fresh("live.tarnrec");
    const recorder = start("tarn", ["record", server.links.watch, path]);
    await eventually(async () => existsSync(path) && (await infoOf(path)).seconds > 0);
    recorder.child.kill(signal);
    await recorder.finished;
    const { cut, last_tick } = await tarnJson(["replay", path]);
    assert.equal(cut, signal === "SIGKILL");
    assert.deepEqual(await seek(path, last_tick, "--png"), await simulate(scene, last_tick, "--png"));
  }
});

test("a recording is finished properly when its server goes", async (t) => {
  const server = await startServer(t, [scene]);
  const path = fresh("orphan.tarnrec");
  const recorder = start("tarn", ["record", server.links.watch, path, "--reconnect", 0]);
  await eventually(() => existsSync(path));
  await server.stop("SIGKILL");
  assert.equal((await recorder.finished).code, 1);
  assert.equal((await tarnJson(["replay", path])).cut, false);
});

test("the server plays a recording, and a live world renders", async (t) => {
  const server = await startServer(t, [recording]);
  const dump = fresh("dump");
  const { tick } = await tarnJson(["watch", server.links.watch, "--dump", dump]);
  assert.deepEqual(readFileSync(dump), await simulate(scene, tick));
  const frames = fresh("frames");
  await tarn(["render", server.links.watch, "--ticks", 8, "--png", frames]);
  assert.equal(readdirSync(frames).length, 4);
});

test("PNG frames are the pictures of their ticks", async () => {
  for (const source of [scene, recording]) {
    const frames = fresh("frames");
    const { stderr } = await tarn([
      "render",
      source,
      "--from",
      90,
      "--ticks",
      15,
      "--fps",
      20,
      "--png",
      frames,
    ]);
    assert.match(stderr, /wrote 5 frames/);
    assert.deepEqual(
      readdirSync(frames),
      [1, 2, 3, 4, 5].map((number) => `00000${number}.png`),
    );
    assert.deepEqual(readFileSync(join(frames, "000001.png")), await simulate(scene, 93, "--png"));
    assert.deepEqual(readFileSync(join(frames, "000004.png")), await simulate(scene, 102, "--png"));
  }
});

test("ffmpeg reads the Y4M, and makes nearly the same colours of the picture", async () => {
  const toPlanes = (input) =>
    execFileSync("ffmpeg", "-v error -i - -sws_flags area -f rawvideo -pix_fmt yuv420p -".split(" "), {
      input,
    });
  const video = toPlanes((await tarn(["render", scene, "--from", 200, "--ticks", 3])).bytes);
  const picture = toPlanes(await simulate(scene, 203, "--png"));
  assert.equal(video.length, 3 * picture.length);
  const last = video.subarray(2 * picture.length);
  const meanError = picture.reduce((sum, value, i) => sum + Math.abs(value - last[i]), 0) / picture.length;
  assert.ok(meanError < 1, String(meanError));
});

test("bottles record and render too", async () => {
  const rack = JSON.parse(readFileSync(join(ROOT, "scenes/bottles.json")));
  const path = fresh("rack.tarnrec");
  const script = [...(rack.script ?? []), { tick: 5, op: "tilt", bottle: 0, angle: 60 }];
  await tarn(["record", writeScene({ ...rack, script }), path, "--ticks", 120]);
  assert.equal((await tarnJson(["replay", path])).kind, "bottles");
  assert.match((await tarn(["render", path, "--fps", 1])).stderr, /wrote 2 frames/);
});

test("recordings in format 1 still verify and draw", async () => {
  const stored = { pond: "4fcd405d20707c9c", bottles: "22e5bca884f0959d" };
  for (const [kind, checksum] of Object.entries(stored)) {
    const path = join(ROOT, `tests/client/fixtures/${kind}-v1.tarnrec`);
    const found = await tarnJson(["replay", path, "--png", fresh("last.png")]);
    assert.deepEqual([found.kind, found.tick, found.checksum], [kind, 180, checksum]);
  }
});
