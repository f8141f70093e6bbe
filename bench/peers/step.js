// node bench/peers/step.js PEER [ROUNDS] [KERNEL]: the pond's step beside other programs', as a Markdown table.
// `PEER WIDTH HEIGHT STEPS THREADS FUSED` must print a line "NAME RATE" for each, in cell updates a second.
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @typedef {{width: number, height: number}} Size */
/** @typedef {Size & {name: string, peerFused: number[], rate: (threads: number) => number}} Work */

const BIN = process.env.TARN_BIN ?? join(import.meta.dirname, "../../build/bin");
const SIZES = ["512x512", "1001x777", "1920x1080", "3001x1999", "4096x4096"].map((text) => {
  const [width, height] = text.split("x").map(Number);
  return { width, height };
});
const PEER_UPDATES = 3e9; // for runs of about 0.2 s
const DROP = { op: "drop", radius: 10, strength: -2048 };
const [RAIN_TICKS, DROP_TICKS] = [2400, 400]; // by the latter, a drop has come to rest

const [peer, rounds = "5", chosenKernel] = process.argv.slice(2);
if (!peer) throw new Error("usage: node bench/peers/step.js PEER [ROUNDS] [KERNEL]");
using scratch = mkdtempDisposableSync(join(tmpdir(), "tarn-peers-"));

/** @param {string} program @param {(string | number)[]} words */
function linesFrom(program, words) {
  return execFileSync(program, words.map(String), { encoding: "utf8", stdio: "pipe" }).trim().split("\n");
}

const kernel = chosenKernel ?? linesFrom(join(BIN, "tarn"), ["kernels"]).at(-1) ?? "scalar";

/**
 * The peers give the best of three runs, so this gives the best third of Tarn's samples, taken in order.
 * @param {number} threads @param {(string | number)[]} words
 */
function benchRate(threads, words) {
  const options = ["--kernel", kernel, "--threads", threads, "--seconds", 1, "--json", "-"];
  const report = JSON.parse(linesFrom(join(BIN, "tarn-bench"), [...words, ...options]).join(""));
  /** @type {{samples: number[], real_time: number, items_per_second: number}} */
  const row = report.benchmarks.at(-1);
  const third = Math.floor(row.samples.length / 3);
  const sums = [0, 1, 2].map((i) => row.samples.slice(i * third, (i + 1) * third).reduce((a, b) => a + b));
  return (row.items_per_second * row.real_time * third) / Math.min(...sums);
}

/** @param {Work} work @param {number} threads */
function bestPeerRate({ width, height, peerFused }, threads) {
  const steps = 16 * Math.ceil(PEER_UPDATES / (16 * width * height));
  const lines = peerFused.flatMap((fused) => linesFrom(peer, [width, height, steps, threads, fused]));
  return Math.max(...lines.map((line) => Number(line.split(" ")[1])));
}

/** @param {string} name @param {string} variant @param {number[]} peerFused @returns {Work[]} */
function movingWater(name, variant, peerFused) {
  return SIZES.map((size) => {
    const words = ["--filter", `^ripple/${kernel}/${variant}/`, "--size", `${size.width}x${size.height}`];
    return { name, ...size, peerFused, rate: (threads) => benchRate(threads, words) };
  });
}

/** @param {string} name @param {Size} size @param {number} ticks @param {object[]} script @returns {Work} */
function scene(name, size, ticks, script) {
  const path = join(scratch.path, `${name}.json`);
  const [x, y, radius] = [size.width / 3, size.height / 2, size.height / 8].map(Math.floor);
  const island = { op: "wall", shape: "disc", x, y, radius };
  writeFileSync(path, JSON.stringify({ kind: "pond", ...size, script: [island, ...script] }));
  const words = [path, "--ticks", ticks, "--filter", `/${kernel}/`];
  const cells = size.width * size.height;
  return { name, ...size, peerFused: [1, 16], rate: (threads) => cells * benchRate(threads, words) };
}

const lightRain = Array.from({ length: RAIN_TICKS / 20 }, (_, i) => {
  return { ...DROP, tick: 20 * i, x: (i * 1187 + 400) % 1920, y: (i * 443 + 300) % 1080 };
});
const WORKS = [
  ...movingWater("16 steps a tick", "fused", [1, 16]),
  ...movingWater("One step a tick", "moving", [1]),
  scene("Light rain", SIZES[2], RAIN_TICKS, lightRain),
  scene("One drop", SIZES[4], DROP_TICKS, [{ ...DROP, x: 2048, y: 2048 }]),
];

/** @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
/** @param {number} value */
const figure = (value) => String(Number(value.toPrecision(3)));

console.log(
  "| Work | Size | Threads | Tarn, G cells/s | Best peer | Ratio | Range |\n|---|---|---|---|---|---|---|",
);
for (const work of WORKS) {
  for (const threads of [1, 2]) {
    const pairs = Array.from({ length: Number(rounds) }, () => [
      work.rate(threads),
      bestPeerRate(work, threads),
    ]);
    const rates = [0, 1].map((side) => figure(median(pairs.map((pair) => pair[side])) / 1e9));
    const ratios = pairs.map(([ours, theirs]) => ours / theirs);
    const range = `${figure(Math.min(...ratios))} to ${figure(Math.max(...ratios))}`;
    const size = `${work.width} x ${work.height}`;
    console.log(
      `| ${[work.name, size, threads, ...rates, `${figure(median(ratios))}x`, range].join(" | ")} |`,
    );
  }
}
