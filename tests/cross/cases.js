// Checks cases/pond/expected.csv on a cross build: node cases.js KERNEL EMULATOR... PLAY_CASE
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const [vectorKernel, program, ...programArguments] = process.argv.slice(2);
const read = (name) => readFileSync(new URL(`../cases/pond/${name}`, import.meta.url), "utf8");

const wordsOf = {
  drop: ({ x, y, radius, strength }) => [0, x, y, radius, strength, 0],
  wall: ({ x0, y0, x1, y1, erase }) => [2, x0, y0, x1, y1, erase ? 1 : 0],
  set: ({ damping, steps_per_tick = 0 }) => [4, damping, steps_per_tick, 0, 0, 0],
};

for (const row of read("expected.csv").trim().split(/\r?\n/).slice(1)) {
  const [name, ticks, , , sha256] = row.split(",");
  const scene = JSON.parse(read(name));
  const script = [{ ...scene, op: "set" }, ...scene.script].map((command) => ({ tick: 0, ...command }));
  const words = script.sort((a, b) => a.tick - b.tick).flatMap((c) => [c.tick, ...wordsOf[c.op](c)]);
  const call = [...programArguments, scene.width, scene.height, ticks, ...words].map(String);
  const output = execFileSync(program, call, { encoding: "utf8", maxBuffer: 1 << 26 });
  const runs = output
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
  assert.ok(
    runs.some(([kernel]) => kernel === vectorKernel),
    `${vectorKernel} did not run`,
  );
  for (const [kernel, threads, heights] of runs) {
    const hash = createHash("sha256").update(Buffer.from(heights, "hex")).digest("hex");
    assert.equal(hash, sha256, `${name} on ${kernel} with ${threads} threads`);
    console.log(`ok ${name} ${kernel} ${threads}`);
  }
}
