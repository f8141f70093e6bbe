// tarn-bench as people call it. Runs are tiny, and nothing here depends on how long they take.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BIN, CASES, ROOT, run, scratch, writeScene } from "./support/programs.js";

const STORED = join(ROOT, "tests/bench/result-v1.json");
const BRIEF = ["--quick", "--seconds", 0.01];
const bench = (...args) => run("tarn-bench", args);
const names = async (...args) => (await bench("--list", ...args)).stdout.trim().split("\n");

async function result(...args) {
  const { code, stdout, stderr } = await bench(...BRIEF, ...args, "--json", "-");
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

/** The stored run, with `change` applied to each row. */
function edited(change) {
  const stored = JSON.parse(readFileSync(STORED, "utf8"));
  stored.benchmarks.forEach(change);
  return writeScene(stored, "edited");
}

function slowDown(row, factor) {
  row.real_time *= factor;
  row.samples = row.samples.map((time) => time * factor);
}

test("one run writes every report, with the rows that --list names", async () => {
  const folder = scratch();
  const narrow = ["--size", "64x32,96x64,500", "--threads", "1,2"];
  const formats = ["json", "csv", "markdown", "html"];
  const files = formats.flatMap((format) => [`--${format}`, join(folder, format)]);
  const { code, stdout, stderr } = await bench(...BRIEF, ...narrow, ...files);
  assert.equal(code, 0, stderr);
  assert.match(stderr, /%.*ripple/);
  const [json, csv, markdown, html] = formats.map((format) => readFileSync(join(folder, format), "utf8"));

  const rows = JSON.parse(json).benchmarks;
  assert.deepEqual(
    rows.map((row) => row.name),
    await names(...narrow),
  );
  for (const prefix of ["ripple/classic", "bottle/classic", "picture/scalar", "frame/scalar"])
    assert.ok(
      rows.some((row) => row.name.startsWith(prefix)),
      prefix,
    );
  for (const row of rows) {
    for (const key of ["real_time", "cpu_time", "iterations", "threads", "items_per_second", "speedup"])
      assert.ok(row[key] > 0, `${row.name} ${key}`);
    assert.equal(row.time_unit, "ns");
    assert.match(row.hash, /^[0-9a-f]{16}$/);
    assert.equal(row.limit_share > 0, /^ripple\/\w+\/(moving|fused|sleeping)/.test(row.name), row.name);
    for (const report of [stdout, csv, markdown, html]) assert.ok(report.includes(row.name));
  }
  for (const report of [stdout, json, csv, markdown, html]) assert.doesNotMatch(report, /\b(nan|inf)\b/i);
  assert.equal(
    new Set(
      csv
        .trim()
        .split("\n")
        .map((line) => line.split(",").length),
    ).size,
    1,
  );
  assert.match(html, /Kernels[^]*<svg[^]*Throughput by size[^]*<svg[^]*Thread scaling[^]*<svg/);
  assert.doesNotMatch(html, /<script|src=|href=|url\(/);
  assert.ok(stdout.split("hardware counters").length <= 2);
});

test("options narrow the run", async () => {
  const narrow = ["--suite", "ripple", "--size", "64x32", "--filter", "moving"];
  assert.deepEqual(await names(...narrow, "--kernel", "scalar,scalar", "--threads", "3"), [
    "ripple/scalar/moving/64x32/threads:3",
    "ripple/scalar-2/moving/64x32/threads:3",
  ]);
  assert.ok((await names()).every((name) => !name.startsWith("server/")));

  const cpu = readFileSync("/proc/self/status", "utf8").match(/Cpus_allowed_list:\s*(\d+)/)[1];
  const pinned = await result("--pin", cpu, "--size", "64x32", "--filter", "ripple/classic");
  assert.equal(pinned.context.num_cpus, 1);
  assert.equal(pinned.benchmarks.length, 1);
  assert.ok(pinned.benchmarks[0].speedup > 0, "scalar is still the reference");
});

test("the smallest ponds and the thinnest can be timed", async () => {
  assert.ok((await result("--size", "3x3,3x200,200x3,19x4,1", "--threads", "1")).benchmarks.length > 40);
});

test("a scene is timed alone, and its hash follows what it does", async () => {
  const scene = join(CASES, "pond/one-drop.json");
  const [short, longer] = [await result(scene, "--ticks", 5), await result("--scene", scene, "--ticks", 6)];
  assert.ok(short.benchmarks.every((row) => /^scene\/\w+\/one-drop-5-ticks\//.test(row.name)));
  assert.notEqual(short.benchmarks[0].hash, longer.benchmarks[0].hash);
});

test("the largest pond is one whose ticks were in time", async () => {
  const { largest_pond: pond, notes } = await result("--suite", "largest", "--threads", "1");
  if (!pond) return assert.match(notes.join(), /No pond that was tried held/);
  assert.equal(pond.width * 9, pond.height * 16);
  assert.ok(pond.tick_ms_median <= pond.tick_ms_p99 && pond.tick_ms_p99 <= 1000 / 60);
});

test("wrong calls and failures name their cause", async () => {
  const broken = join(scratch(), "broken.json");
  writeFileSync(broken, "{\n nope");
  for (const [code, message, ...args] of [
    [2, /unrecognized option '--fast'/, "--fast"],
    [2, /--size takes WIDTHxHEIGHT/, "--size", "big"],
    [2, /from 3 to 16384/, "--size", "99999x99999"],
    [2, /--threads takes/, "--threads", "0"],
    [2, /no kernel 'mmx'/, "--kernel", "mmx"],
    [2, /no suite 'sea'.*ripple/, "--suite", "sea"],
    [2, /not a regular expression/, "--filter", "("],
    [2, /no row matches/, "--filter", "nothing"],
    [2, /--pin names a CPU/, "--pin", "1000"],
    [2, /expected A.json B.json/, "compare", STORED],
    [1, /cannot write \/nowhere\/a.json/, "--json", "/nowhere/a.json"],
    [1, /cannot write \/dev\/full/, ...BRIEF, "--size", "8x8", "--filter", "still", "--csv", "/dev/full"],
    [1, /missing.json.*No such file/, "missing.json"],
    [1, /missing.json.*No such file/, "compare", STORED, "missing.json"],
    [1, /broken.json.*line 2/, "compare", broken, STORED],
    [1, /no "benchmarks" list/, "compare", STORED, join(CASES, "pond/slit.json")],
    [1, /newer format/, "compare", STORED, writeScene({ context: { tarn_format: 99 } })],
    [1, /no rows to pair/, "compare", STORED, writeScene({ benchmarks: [] })],
  ]) {
    const outcome = await bench(...args);
    assert.match(outcome.stderr, message);
    assert.equal(outcome.code, code, outcome.stderr);
  }
});

test("a size too large for memory is refused before anything is allocated", () => {
  const limited = ["--as=1000000000", join(BIN, "tarn-bench"), "--size", "16384x16384"];
  const { status, stderr } = spawnSync("prlimit", limited, { encoding: "utf8" });
  assert.match(stderr, /16384x16384 is too large for memory.*need \d+ MB/);
  assert.equal(status, 1);
});

test("compare fails only past the chosen regression", async () => {
  const same = await bench("compare", STORED, STORED, "--max-regression", 0);
  assert.match(same.stdout, /1\.00x the speed.*0 faster, 0 slower[^]*hashes agree/);
  assert.equal(same.code, 0);

  const slower = edited((row) => row.kernel === "classic" && slowDown(row, 2));
  assert.equal((await bench("compare", STORED, slower)).code, 0);
  assert.equal((await bench("compare", STORED, slower, "--max-regression", 150)).code, 0);
  assert.equal((await bench("compare", slower, STORED, "--max-regression", 10)).code, 0);
  const failed = await bench("compare", STORED, slower, "--max-regression", 10);
  assert.match(failed.stdout, /ripple\/classic.*0\.50x.*REGRESSION/);
  assert.equal(failed.code, 1);

  const timeAlone = edited((row) => (row.real_time *= 2));
  assert.equal((await bench("compare", STORED, timeAlone, "--max-regression", 10)).code, 1);
});

test("compare warns of different work, and lets kernels of two families meet", async () => {
  const otherWork = await bench(
    "compare",
    STORED,
    edited((row) => (row.hash = "0")),
  );
  assert.match(otherWork.stderr, /warning: ripple\/moving\/131x67: the hashes differ/);

  const arm = edited((row) => {
    for (const key of ["name", "kernel"]) row[key] = row[key].replace("sse2", "neon");
  });
  assert.match((await bench("compare", STORED, arm)).stdout, /moving\/131x67\/threads:1 sse2 > neon/);
  const chosen = await bench("compare", STORED, arm, "--kernels", "scalar:neon");
  assert.match(chosen.stdout, /scalar > neon.*faster/);
  assert.doesNotMatch(chosen.stdout, /classic/);
});
