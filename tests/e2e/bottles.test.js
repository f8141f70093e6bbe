// A world of bottles through the server and the command line: its scenes, its rules and its hints.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, ROOT, run, startServer, writeScene } from "./support/programs.js";

const exported = async (server, world) => (await server.request(`/api/worlds/${world}/scene`)).json();

test("a wrong rack is refused with the place and what is allowed", async () => {
  const seventeen = Array.from({ length: 17 }, (_, i) => [`#0000${10 + i}`]);
  const faults = [
    [{ bottles: [["red"], ["red", "bleu"]] }, /bottles\[1\]\[1\]: unknown colour "bleu".*#rrggbb/],
    [{ bottles: [["#12345"]] }, /unknown colour "#12345"/],
    [{ bottles: [[3]] }, /bottles\[0\]\[0\]: a colour must be a string/],
    [{ bottles: ["red"] }, /bottles\[0\] must be a list of colours, bottom first/],
    [{ capacity: 1, bottles: [["red", "red"]] }, /bottles\[0\] has 2 layers, but "capacity" is 1/],
    [{ bottles: [] }, /1 to 64 bottles/],
    [{ bottles: Array(65).fill([]) }, /1 to 64 bottles/],
    [{ bottles: seventeen }, /at most 16 different colours/],
    [{ capacity: 17 }, /"capacity" must be .* 1 to 16/],
    [{ shape: "jar" }, /tube, bottle, flask, rectangle/],
  ];
  for (const [rack, message] of faults) {
    const { code, stderr } = await run("tarn", ["solve", writeScene({ kind: "bottles", ...rack })]);
    assert.equal(code, 1);
    assert.match(stderr, message);
  }
});

test("the demo rack and the default one can be solved", async () => {
  for (const scene of [join(ROOT, "scenes/bottles.json"), writeScene({ kind: "bottles" })]) {
    const { solvable, moves } = JSON.parse((await run("tarn", ["solve", scene])).stdout);
    assert.ok(solvable && moves.length > 10);
  }
});

test("a scene comes back as it went in, whatever the spelling of its colours", async (t) => {
  const look = { kind: "bottles", capacity: 3, shape: "flask", surface: "sine" };
  const server = await startServer(t, {
    rack: { ...look, bottles: [["Gray", "grey", "#12AB9f"], ["gold"], []] },
  });
  const scene = await exported(server, "rack");
  assert.deepEqual(scene, { ...scene, ...look, bottles: [["grey", "grey", "#12ab9f"], ["gold"], []] });
});

test("of players who grab one bottle, one wins, and hints lead to the end", async (t) => {
  const bottles = [["red", "blue"], ["blue", "red"], [], [], []];
  const server = await startServer(t, { rack: { kind: "bottles", capacity: 2, bottles } });
  const send = (command) => server.send("rack", command, "play");

  const race = await send([2, 3, 4].map((to) => ({ op: "pour", from: 0, to })));
  assert.ok(race[0].ok);
  for (const { error } of race.slice(1)) assert.match(error, /busy/);
  assert.match((await send({ op: "pour", from: 3, to: 4 })).error, /empty/);
  assert.match((await send({ op: "pour", from: 1, to: 5 })).error, /no bottle/);
  assert.equal((await server.send("rack", { op: "undo" }, "watch")).ok, false);

  let hint = await send({ op: "hint" });
  for (; hint.ok; hint = await send({ op: "hint" }))
    await eventually(async () => (await send({ op: "pour", from: hint.from, to: hint.to })).ok);
  assert.match(hint.error, /already solved/);
  const sorted = (await exported(server, "rack")).bottles.map(String).filter(Boolean).sort();
  assert.deepEqual(sorted, ["blue,blue", "red,red"]);

  assert.ok((await send({ op: "reset" })).ok);
  assert.deepEqual((await exported(server, "rack")).bottles, bottles);
});

test("a seed deals the same game in any world", async (t) => {
  const server = await startServer(t, { one: { kind: "bottles" }, two: { kind: "bottles", capacity: 9 } });
  const deal = { op: "deal", seed: 42, colours: 12, capacity: 4, empty: 2 };
  for (const world of ["one", "two"]) assert.ok((await server.send(world, deal, "play")).ok);
  const scene = await exported(server, "one");
  assert.equal(scene.bottles.length, 14);
  assert.deepEqual((await exported(server, "two")).bottles, scene.bottles);
  assert.equal(JSON.parse((await run("tarn", ["solve", writeScene(scene)])).stdout).solvable, true);
});
