// The ripple tank obeys physics, and its presets show what their titles say.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, run, scratch, writeScene } from "./support/programs.js";

const SPEED = Math.SQRT1_2; // cells a step
const PERIOD = 30; // steps, at 2 Hz
const WAVELENGTH = SPEED * PERIOD;
const DEGREE = Math.PI / 180;

const preset = (name) => JSON.parse(readFileSync(join(ROOT, "scenes", `${name}.json`), "utf8"));
const tank = (width, height, script) => ({
  kind: "pond",
  width,
  height,
  damping: 0,
  edges: "absorbing",
  script,
});
const paddle = (x, height, strength) => ({
  op: "oscillator",
  x,
  y: 0,
  x1: x,
  y1: height - 1,
  frequency: 2,
  strength,
});
const range = (from, to, step = 1) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => from + i * step);
const best = (items, score) =>
  items.map((item) => ({ item, score: score(item) })).reduce((a, b) => (b.score > a.score ? b : a)).item;

function assertWithin(actual, expected, tolerance, what) {
  assert.ok(
    Math.abs(actual - expected) <= tolerance,
    `${what}: ${actual}, not within ${tolerance} of ${expected}`,
  );
}

async function simulate(scene, ticks, option) {
  const file = join(scratch(), "out");
  const { code, stderr } = await run("tarn", ["sim", writeScene(scene), "--ticks", ticks, option, file]);
  assert.equal(code, 0, stderr);
  return readFileSync(file);
}

async function heightsAfter(scene, ticks) {
  const dump = await simulate(scene, ticks, "--dump");
  return (x, y) => dump.readInt16LE(2 * (y * scene.width + x));
}

/** The 2 Hz part of the heights. Half a period later it is reversed, and the slow swell of rounding is not. */
async function swingAfter(scene, ticks) {
  const [now, later] = await Promise.all([
    heightsAfter(scene, ticks),
    heightsAfter(scene, ticks + PERIOD / 2),
  ]);
  return (x, y) => (now(x, y) - later(x, y)) / 2;
}

/** A steady 2 Hz wave as a complex number at each cell, from two moments about a quarter period apart. */
async function steadyWave(scene, ticks) {
  const delay = Math.round(PERIOD / 4);
  const turn = (2 * Math.PI * delay) / PERIOD;
  const [first, second] = await Promise.all([swingAfter(scene, ticks), swingAfter(scene, ticks + delay)]);
  const at = (x, y) => [first(x, y), (second(x, y) - first(x, y) * Math.cos(turn)) / Math.sin(turn)];
  return { at, amplitude: (x, y) => Math.hypot(...at(x, y)) };
}

/** The direction and wavelength of the plane wave that best fits a square of the tank. */
function strongestPlaneWave(wave, centreX, centreY, reach) {
  const offsets = range(-reach, reach, 2);
  const cells = offsets.flatMap((dx) =>
    offsets.map((dy) => [dx, dy, ...wave.at(centreX + dx, centreY + dy)]),
  );
  const fit = ({ degrees, wavelength }) => {
    const [kx, ky] = [Math.cos, Math.sin].map((part) => (2 * Math.PI * part(degrees * DEGREE)) / wavelength);
    let [real, imaginary] = [0, 0];
    for (const [dx, dy, a, b] of cells) {
      const [cos, sin] = [Math.cos(kx * dx + ky * dy), Math.sin(kx * dx + ky * dy)];
      real += a * cos + b * sin;
      imaginary += b * cos - a * sin;
    }
    return Math.hypot(real, imaginary);
  };
  const around = ({ degrees, wavelength }, step) =>
    range(-10, 10).flatMap((i) =>
      range(-10, 10).map((j) => ({
        degrees: degrees + 4 * i * step,
        wavelength: wavelength + 0.7 * j * step,
      })),
    );
  return [1, 0.1, 0.01].reduce((guess, step) => best(around(guess, step), fit), {
    degrees: 0,
    wavelength: 17,
  });
}

test("the double slit's fringes lie where the path difference puts them", async (t) => {
  const [middle, wall, screen, halfGap] = [380, 100, 250, 50];
  const slit = (y) => ({ op: "wall", x0: wall, y0: y - 4, x1: wall, y1: y + 4, erase: true });
  const scene = tank(540, 761, [
    paddle(60, 761, 900),
    { op: "wall", x0: wall, y0: 0, x1: wall, y1: 760 },
    slit(middle - halfGap),
    slit(middle + halfGap),
  ]);
  // By now the pattern has formed, and no echo from the tank's edges has reached the screen.
  const wave = await steadyWave(scene, 750);
  const pathDifference = (y) => Math.hypot(screen, y + halfGap) - Math.hypot(screen, y - halfGap);
  const placeOf = (order) =>
    best(range(0, 300, 0.1), (y) => -Math.abs(pathDifference(y) - order * WAVELENGTH));

  for (const order of [0.5, 1, 1.5, 2, 2.5]) {
    const expected = placeOf(order);
    const sign = Number.isInteger(order) ? 1 : -1;
    for (const side of [-1, 1]) {
      // A parabola through nearby intensities places the fringe between cells.
      const power = (y) =>
        range(-3, 3).reduce((sum, i) => sum + wave.amplitude(wall + screen, middle + side * (y + i)) ** 2, 0);
      const peak = best(range(Math.round(expected) - 20, Math.round(expected) + 20), (y) => sign * power(y));
      const [before, here, after] = [peak - 6, peak, peak + 6].map(power);
      const found = peak + (3 * (before - after)) / (before - 2 * here + after);
      if (side > 0)
        t.diagnostic(`order ${order}: at ${found.toFixed(1)} cells, predicted ${expected.toFixed(1)}`);
      assertWithin(found, expected, 0.03 * expected, `fringe ${side * order}`);
    }
  }
});

for (const [incidence, speed] of [
  [30, 0.6],
  [45, 0.75],
]) {
  test(`a slab at speed ${speed} bends a wave at ${incidence} degrees by Snell's law`, async (t) => {
    // The wave runs along x, and the slab's faces lean by the angle of incidence.
    const lean = Math.round(300 * Math.tan(incidence * DEGREE));
    const points = [
      [400 + lean, 0],
      [680 + lean, 0],
      [680 - lean, 600],
      [400 - lean, 600],
    ];
    const scene = tank(720, 601, [{ op: "slow", shape: "polygon", speed, points }, paddle(50, 601, 200)]);
    const inside = strongestPlaneWave(await steadyWave(scene, 1100), 520, 300, 50);
    const refraction = incidence - inside.degrees;
    const expected = Math.asin(speed * Math.sin(incidence * DEGREE)) / DEGREE;
    t.diagnostic(`refracted at ${refraction.toFixed(2)} degrees, predicted ${expected.toFixed(2)}`);
    assertWithin(refraction, expected, 0.03 * expected, "angle of refraction");
    assertWithin(inside.wavelength, speed * WAVELENGTH, 0.03 * speed * WAVELENGTH, "wavelength in the slab");
  });
}

test("a tank's energy is level after an hour of ticks", async (t) => {
  const scene = tank(192, 144, [
    { op: "oscillator", x: 70, y: 72, frequency: 2, strength: 4000 },
    { op: "wall", shape: "disc", x: 110, y: 56, radius: 8 },
    { op: "slow", shape: "disc", x: 110, y: 90, radius: 14, speed: 0.7 },
  ]);
  const cells = range(0, scene.width - 1).flatMap((x) => range(0, scene.height - 1).map((y) => [x, y]));
  const mean = (value) => cells.reduce((sum, cell) => sum + value(...cell), 0) / cells.length;
  const [minute, hour] = await Promise.all([heightsAfter(scene, 3600), heightsAfter(scene, 3600 * 60)]);
  const [early, late] = [minute, hour].map((height) => mean((x, y) => height(x, y) ** 2));
  t.diagnostic(`mean square height: ${early.toFixed(0)} after a minute, ${late.toFixed(0)} after an hour`);
  assert.ok(early > 100 ** 2, "the tank is moving");
  assertWithin(late, early, 0.03 * early, "energy");
  assertWithin(mean(hour), mean(minute), 8, "water level");
});

test("the lens preset focuses on its probe", async () => {
  const scene = preset("lens");
  const focus = scene.script.find(({ op }) => op === "probe");
  const { amplitude } = await steadyWave(scene, 1400);
  assertWithin(
    best(range(340, 720), (x) => amplitude(x, focus.y)),
    focus.x,
    1.5 * WAVELENGTH,
    "focus",
  );
  assert.ok(amplitude(focus.x, focus.y) > 4 * amplitude(focus.x, focus.y + 80));
});

test("the mirror preset makes a plane wave", async () => {
  const beam = strongestPlaneWave(await steadyWave(preset("mirror"), 1400), 520, 276, 30);
  // Straight from the source, the wave would pass here at 9 degrees.
  assertWithin(beam.degrees, 0, 3, "direction");
});

test("the Doppler preset's waves are shorter ahead of the source", async () => {
  const scene = preset("doppler");
  const { x, y, to_x: end, travel, frequency } = scene.script[0];
  const [ticks, pace] = [700, (end - x) / travel];
  const height = await heightsAfter(scene, ticks);
  const source = Math.round(x + pace * ticks);
  for (const side of [-1, 1]) {
    const smooth = (far) => range(-1, 2).reduce((sum, i) => sum + height(source + side * (far + i), y), 0);
    const rises = range(20, 190).filter((far) => smooth(far) < 0 && smooth(far + 1) >= 0);
    const expected = ((SPEED - side * pace) * 60) / frequency;
    assertWithin((rises.at(-1) - rises[0]) / (rises.length - 1), expected, 0.04 * expected, "wavelength");
  }
});

for (const name of [
  "pond",
  "single-slit",
  "double-slit",
  "two-sources",
  "doppler",
  "lens",
  "mirror",
  "harbour",
]) {
  test(`the ${name} preset has a title, and moves by itself`, async () => {
    const scene = preset(name);
    assert.ok(scene.title);
    const [start, later] = await Promise.all([simulate(scene, 1, "--png"), simulate(scene, 120, "--png")]);
    assert.deepEqual([later.readUInt32BE(16), later.readUInt32BE(20)], [scene.width, scene.height]);
    assert.ok(!start.equals(later));
  });
}
