// Measures what docs/edges.md states: node tests/e2e/measure-edges.js latency|cpu|recovery
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { startBroker, startCable, startEdge, startOrigin } from "./support/nats.js";
import { eventually, start } from "./support/programs.js";
import { connect, currentTick, DROP, rainyPond } from "./support/sockets.js";

const SECONDS = Number(process.env.SECONDS_EACH ?? 10);
const POND = { pond: rainyPond(1280, 720) };
const cleanups = [];
const t = { after: (cleanup) => cleanups.push(cleanup) };

function summarize(values) {
  const sorted = [...values].sort((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(2);
  return `p50 ${at(0.5)} ms, p99 ${at(0.99)} ms, max ${at(1)} ms (${sorted.length} ticks)`;
}

/** When each tick reaches a viewer of this server. */
async function timeArrivals(server) {
  const viewer = await connect(t, server);
  await viewer.watch(60);
  const arrivals = new Map();
  viewer.socket.on("message", () => {
    for (let i = 1; i <= viewer.batch; i++)
      if (!arrivals.has(viewer.tick - i)) arrivals.set(viewer.tick - i, performance.now());
  });
  return arrivals;
}

async function latency(broker, origin) {
  const edge = await startEdge(t, broker);
  const [direct, relayed] = await Promise.all([origin, edge].map(timeArrivals));
  await sleep(SECONDS * 1000);
  const added = [...relayed].filter(([tick]) => direct.has(tick)).map(([tick, at]) => at - direct.get(tick));
  console.log(`a tick reaches an edge's viewer later than the origin's by ${summarize(added)}`);
}

function cpuSeconds({ child }) {
  const threads = readdirSync(`/proc/${child.pid}/task`);
  const times = threads.map((id) =>
    parseInt(readFileSync(`/proc/${child.pid}/task/${id}/schedstat`, "utf8")),
  );
  return times.reduce((a, b) => a + b) / 1e9;
}

async function cpu(broker, origin) {
  const edge = await startEdge(t, broker);
  await eventually(async () => (await currentTick(origin)) > 180, "the rain to fill the pond");
  for (const viewers of [10, 5000]) {
    const options = [`--viewers=${viewers}`, `--seconds=${SECONDS + 1}`, "--decoders=1", "--json"];
    const load = start("tarn", ["load", edge.links.watch, ...options]);
    await eventually(() => load.stderr().includes("measuring"));
    const before = [origin, edge, broker].map(cpuSeconds);
    await sleep(SECONDS * 1000);
    const shares = [origin, edge, broker].map((each, i) => (100 * (cpuSeconds(each) - before[i])) / SECONDS);
    const [atOrigin, atEdge, atBroker] = shares.map((share) => `${share.toFixed(1)}%`);
    console.log(`${viewers} viewers: origin ${atOrigin}, edge ${atEdge}, broker ${atBroker} of a core`);
    console.log((await load.finished).stdout.trim());
  }
}

/** From now until the viewer has a tick that the origin has yet to run. */
async function timeRecovery(fault, origin, viewer) {
  const began = performance.now();
  await viewer.reach((await currentTick(origin)) + 1);
  console.log(`${fault}: current again after ${((performance.now() - began) / 1000).toFixed(2)} s`);
  await viewer.watch(60);
}

async function recovery(broker, origin) {
  const cable = await startCable(t, broker);
  let edge = await startEdge(t, cable);
  const viewer = await connect(t, edge);
  await viewer.watch(1);
  await origin.send("pond", DROP); // so that its ticks go on after a restart

  cable.cut();
  await sleep(SECONDS * 1000);
  cable.mend();
  await timeRecovery("gap", origin, viewer);

  await broker.kill();
  await sleep(SECONDS * 1000);
  await startBroker(t, { port: broker.port });
  await timeRecovery("NATS restart", origin, viewer);

  await origin.stop("SIGKILL");
  const restarted = await startOrigin(t, broker, origin.paths, { env: origin.env });
  await timeRecovery("origin killed", restarted, viewer);

  await edge.stop("SIGKILL");
  const began = performance.now();
  edge = await startEdge(t, cable);
  await (await connect(t, edge)).watch(1);
  console.log(`edge killed: current again after ${((performance.now() - began) / 1000).toFixed(2)} s`);
}

try {
  const broker = await startBroker(t);
  await { latency, cpu, recovery }[process.argv[2]](broker, await startOrigin(t, broker, POND));
} finally {
  for (const cleanup of cleanups.reverse()) await cleanup();
}
