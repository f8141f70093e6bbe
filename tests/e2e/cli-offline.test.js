import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { fresh, simulate, tarn, tarnFails, tarnJson } from "./support/cli.js";
import { CASES, scratch, writeScene } from "./support/programs.js";

const ONE_DROP = join(CASES, "pond/one-drop.json");
const kernels = (await tarn(["kernels"])).stdout.trim().split("\n");

function readTable(path) {
  const [names, ...rows] = readFileSync(join(CASES, path), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i]])));
}

const pixelsOf = (png) =>
  execFileSync("ffmpeg", "-v error -i - -f rawvideo -pix_fmt rgb24 -".split(" "), { input: png });

test("every kernel and thread count reproduces the pond's cases", async () => {
  assert.equal(kernels[0], "scalar");
  for (const { scene, ticks, sha256 } of readTable("pond/expected.csv")) {
    for (const kernel of kernels) {
      for (const threads of [1, 2, 5]) {
        const options = ["--ticks", ticks, "--kernel", kernel, "--threads", threads, "--dump", "-"];
        const { bytes } = await tarn(["sim", join(CASES, "pond", scene), ...options]);
        assert.equal(
          createHash("sha256").update(bytes).digest("hex"),
          sha256,
          `${scene} ${kernel} ${threads}`,
        );
      }
    }
  }
});

test("the picture is the expected one", async () => {
  const picture = await simulate(join(CASES, "picture/scene.json"), 40, "--png");
  assert.deepEqual(pixelsOf(picture), pixelsOf(readFileSync(join(CASES, "picture/expected.png"))));
});

test("tarn bottle agrees with the bottle's cases", async () => {
  const rows = readTable("bottle.csv");
  assert.ok(rows.length > kernels.length);
  for (const [i, row] of rows.entries()) {
    const kernel = ["--kernel", kernels[i % kernels.length]];
    const found = await tarnJson([
      "bottle",
      "--aspect",
      row.aspect,
      "--fill",
      row.fill,
      "--angle",
      row.angle,
      ...kernel,
    ]);
    assert.deepEqual(Object.keys(found), ["level", "x", "y", "capacity"]);
    for (const key in found)
      assert.ok(Math.abs(found[key] - row[key]) < 1e-4, `${key} of ${JSON.stringify(row)}`);
  }
});

test("tarn solve has three answers, and its moves solve the rack", async () => {
  const bottles = [["red", "blue"], ["blue", "red"], []];
  const rack = { kind: "bottles", capacity: 2, bottles };
  const { solvable, moves } = await tarnJson(["solve", writeScene(rack)]);
  assert.equal(solvable, true);
  const script = moves.map(([from, to], i) => ({ tick: 200 * i, op: "pour", from, to }));
  const played = await tarn(["solve", writeScene({ ...rack, script }), "--ticks", 10000]);
  assert.deepEqual([JSON.parse(played.stdout), played.stderr], [{ solvable: true, moves: [] }, ""]);

  assert.deepEqual(await tarnJson(["solve", writeScene({ ...rack, bottles: bottles.slice(0, 2) })]), {
    solvable: false,
  });
  const { stdout } = await tarnFails(["solve", writeScene(rack), "--work", 1e-6], 1, /budget/);
  assert.equal(JSON.parse(stdout).solvable, null);
  await tarnFails(["solve", ONE_DROP], 1, /is a pond/);
});

test("a refused script command is reported", async () => {
  const script = [{ tick: 7, op: "pour", from: 1, to: 0 }];
  const scene = writeScene({ kind: "bottles", capacity: 2, bottles: [["red"], []], script });
  assert.match((await tarn(["sim", scene, "--ticks", 9])).stderr, /tick 7 was refused.*empty/);
  await tarnFails(["sim", scene, "--ticks", 1, "--dump", fresh("d")], 1, /holds bottles/);
});

test("every subcommand has --help and --version", async () => {
  const names = [...(await tarn(["--help"])).stdout.matchAll(/^ {2}([a-z]+) {2,}/gm)].map(
    (match) => match[1],
  );
  assert.deepEqual(names.sort(), "bottle kernels load record render replay send sim solve watch".split(" "));
  for (const name of names) {
    assert.match((await tarn([name, "--help"])).stdout, new RegExp(`^Usage: tarn ${name}`));
    assert.match((await tarn([name, "--version"])).stdout, /\d+\.\d+\.\d+/);
  }
});

test("a wrong call exits with 2 and a failure with 1, with nothing on stdout", async () => {
  const cases = [
    [[], 2, /COMMAND/],
    [["simulate", ONE_DROP], 2, /no command 'simulate'/],
    [["sim", ONE_DROP], 2, /--ticks is required/],
    [["sim", ONE_DROP, "--ticks", -1], 2, /--ticks takes/],
    [["sim", ONE_DROP, "--ticks", 1, "--kernel", "mmx"], 2, /no kernel 'mmx'/],
    [["sim", ONE_DROP, "--ticks", 1, "--dump", "-", "--png", "-"], 2, /only one file/],
    [["bottle", "--aspect", 2, "--fill", 1.5, "--angle", 0], 2, /--fill takes/],
    [["bottle", "--aspect", 2, "--fill", 0.5, "--angle", "nan"], 2, /--angle takes/],
    [["send", "ftp://host", "{}"], 2, /must begin with http/],
    [["record", ONE_DROP, fresh("r"), "--ticks", 1, "--seconds", 1], 2, /not both/],
    [["sim", "absent.json", "--ticks", 1], 1, /absent\.json.*No such file/],
    [["sim", writeScene({ kind: "pond", widht: 9 }), "--ticks", 1], 1, /widht/],
    [["sim", ONE_DROP, "--ticks", 1, "--dump", "/dev/full"], 1, /No space left/],
    [["replay", ONE_DROP], 1, /not a Tarn recording/],
  ];
  for (const [args, code, message] of cases) assert.equal((await tarnFails(args, code, message)).stdout, "");
});

test("an output that cannot be written fails before the work", async () => {
  const endless = writeScene({ kind: "pond", script: [{ op: "rain", rate: 60 }] });
  for (const path of [join(scratch(), "no/such"), scratch()]) {
    await tarnFails(["sim", endless, "--ticks", 1e11, "--dump", path], 1, /cannot write/);
    await tarnFails(["record", endless, path, "--ticks", 1e11], 1, /cannot write/);
    await tarnFails(["render", endless, "--y4m", path, "--ticks", 1e11], 1, /cannot write/);
  }
});

test("a failure keeps an existing file, and a success keeps its link and permissions", async () => {
  const file = fresh("dump");
  const link = fresh("link");
  writeFileSync(file, "precious", { mode: 0o600 });
  symlinkSync(file, link);
  await tarnFails(["sim", "absent.json", "--ticks", 1, "--dump", link], 1, /absent/);
  assert.equal(readFileSync(file, "utf8"), "precious");

  await tarn(["sim", ONE_DROP, "--ticks", 5, "--dump", link]);
  assert.deepEqual(readFileSync(file), await simulate(ONE_DROP, 5));
  assert.ok(lstatSync(link).isSymbolicLink());
  assert.equal(statSync(file).mode & 0o777, 0o600);
  assert.deepEqual(readdirSync(dirname(file)), ["dump"]);
});
