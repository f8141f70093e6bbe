// node tests/e2e/soak.js [SECONDS] [VIEWERS]
// Churns viewers, requests and worlds on one server, and fails unless its memory stays flat.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { CASES, run, startServer } from "./support/programs.js";
import { DROP, SMALL_POND, connect, metric, rainyPond } from "./support/sockets.js";

const [seconds = 600, viewers = 200] = process.argv.slice(2).map(Number);
const server = await startServer(null, { pond: rainyPond(320, 200) });
const image = readFileSync(join(CASES, "picture/floor.png"));

async function call(path, options) {
  const response = await server.request(path, options);
  assert.equal(response.status, 200, path);
  return Buffer.from(await response.arrayBuffer());
}

/** Makes a world, uses it in every way, and deletes it under its viewers. */
async function churnWorld() {
  const path = "/api/worlds/brief";
  await call(path, { method: "PUT", body: JSON.stringify(SMALL_POND) });
  const guests = [];
  for (const query of ["?preview=1", "?stream=snapshots"])
    guests.push(await connect({ after() {} }, server, { world: "brief", query }));
  const uploaded = JSON.parse(await call(`${path}/images`, { method: "POST", body: image }));
  await guests[0].ask(DROP, { op: "image", layer: "floor", image: uploaded.image }, { op: "wrong" });
  for (const page of [`${path}/scene`, `${path}/thumbnail.png`, "/", "/api/worlds"]) await call(page);
  await call(path, { method: "DELETE" });
  await Promise.all(guests.map(({ closed }) => closed));
}

const habits = ["--flapping", 20, "--slow", 5, "--stalled", 5, "--senders", 3, "--decoders", 1];
const load = run("tarn", [
  "load",
  server.links.play,
  "--viewers",
  viewers,
  "--seconds",
  seconds,
  ...habits,
  "--json",
]);
const samples = [];
for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(1000)) {
  await churnWorld();
  samples.push({
    mebibytes: (await metric(server, "process_resident_memory_bytes")) / 2 ** 20,
    descriptors: readdirSync(`/proc/${server.child.pid}/fd`).length,
  });
}

const fifths = [0, 1, 2, 3, 4].map((fifth) => {
  const part = samples.slice((samples.length * fifth) / 5, (samples.length * (fifth + 1)) / 5);
  const most = (key) => Math.max(...part.map((sample) => sample[key]));
  return { mebibytes: Number(most("mebibytes").toFixed(1)), descriptors: most("descriptors") };
});
const { stdout, stderr, code } = await load;
console.table(fifths);
console.log(`${samples.length} worlds, ${await metric(server, "tarn_joins_total")} joins\n${stdout}`);
assert.equal((await server.stop()).code, 0);
assert.equal(code, 0, stderr);
assert.ok(fifths[4].mebibytes < fifths[1].mebibytes * 1.1, "memory has grown");
