// A client of the exact stream that shares no code with Tarn, and follows docs/protocol.md line by line.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import WebSocket from "ws";
import { eventually, run, scratch, startServer, writeScene } from "./support/programs.js";

const unzigzag = (code) => (code >> 1) ^ -(code & 1);
const wrap = (value) => (value << 16) >> 16;
const clamp = (value) => Math.max(-8192, Math.min(8191, value));

class Reader {
  constructor(bytes) {
    this.rest = bytes;
  }
  take(size) {
    assert.ok(size <= this.rest.length);
    const taken = this.rest.subarray(0, size);
    this.rest = this.rest.subarray(size);
    return taken;
  }
  varint() {
    const [byte] = this.take(1);
    return byte < 128 ? byte : byte - 128 + 128 * this.varint();
  }
}

const FIELDS = {
  0: ["x", "y", "radius", "strength"],
  4: ["damping", "steps_per_tick", "edges", "refraction", "light", "view", "paused", "join"],
  8: ["layer", "image", "join"],
};

function readCommand(reader) {
  const command = { op: reader.varint() };
  const present = reader.varint();
  FIELDS[command.op].forEach((name, bit) => {
    if ((present >> bit) & 1) command[name] = unzigzag(reader.varint());
  });
  return command;
}

function readTicks(message) {
  const reader = new Reader(message.subarray(1));
  const first = reader.varint();
  return Array.from({ length: reader.varint() }, (_, index) => {
    const head = reader.varint();
    const commandBytes = new Reader(reader.take(head >> 1));
    const commands = [];
    while (commandBytes.rest.length) commands.push(readCommand(commandBytes));
    reader.take(8 * (head & 1));
    return { tick: first + index, commands };
  });
}

function readRuns(reader, cells) {
  const values = [];
  while (values.length < cells) {
    const value = reader.varint();
    values.push(...Array(reader.varint()).fill(value));
  }
  return values;
}

function readWater(reader, pond) {
  const { width, height, now, before } = pond;
  for (let y = 0, x = 0; y < height; y++) {
    const cellOf = (field) => (dx, dy) =>
      (x + dx >= 0 && x + dx < width && field[(y + dy) * width + x + dx]) || 0;
    const [N, B] = [cellOf(now), cellOf(before)];
    const guessNow = () =>
      N(-1, -1) +
      N(1, -1) +
      (wrap(N(-3, -1) + N(3, -1) + N(-1, -3) + N(1, -3) - 4 * (N(-2, -2) + N(0, -2) + N(2, -2)) + 4) >> 3);
    const guessBefore = () =>
      wrap(3 * (B(-1, -1) + B(1, -1)) - 2 * B(0, -2) + N(-1, 0) + N(1, 0) - N(-2, -1) - N(2, -1) + 2) >> 2;
    for (const field of [now, before]) {
      const count = reader.varint();
      x = count && reader.varint();
      for (const byte of reader.take(count)) {
        const code = byte < 255 ? byte : reader.take(2).readUInt16LE();
        field[y * width + x] = (field === now ? guessNow() : guessBefore()) + unzigzag(code);
        x++;
      }
    }
  }
}

function readKeyframe(parts) {
  const body = new Reader(inflateSync(Buffer.concat(parts.map((part) => part.subarray(24)))));
  assert.equal(body.rest.length, parts[0].readUInt32LE(4));
  body.varint();
  const setup = new Reader(body.take(body.varint()));
  const [version, kind, width, height, , , count] = Array.from({ length: 7 }, () => setup.varint());
  assert.deepEqual([version, kind], [1, 0]);
  const [{ damping }] = Array.from({ length: count }, () => readCommand(setup));
  const cells = width * height;
  const pond = {
    width,
    height,
    damping,
    walls: readRuns(setup, cells),
    tick: Number(parts[0].readBigUInt64LE(16)),
  };
  Object.assign(pond, { now: new Int16Array(cells), before: new Int16Array(cells) });
  readWater(body, pond);
  assert.equal(body.rest.length, 0);
  return pond;
}

function playTick(pond, commands) {
  const { width, now, before, walls } = pond;
  for (const { x, y, radius, strength } of commands) {
    walls.forEach((wall, i) => {
      const left = radius ** 2 - ((i % width) - x) ** 2 - (Math.floor(i / width) - y) ** 2;
      if (wall || left <= 0) return;
      for (const field of [now, before])
        field[i] = clamp(field[i] + Math.trunc((strength * left ** 2) / radius ** 4));
    });
  }
  walls.forEach((wall, i) => {
    const next = wall ? 0 : ((now[i - 1] + now[i + 1] + now[i - width] + now[i + width]) >> 1) - before[i];
    before[i] = clamp(next - (next >> pond.damping));
  });
  Object.assign(pond, { now: before, before: now, tick: pond.tick + 1 });
}

test("the page's example is a drop at tick 5", () => {
  const page = readFileSync(new URL("../../docs/protocol.md", import.meta.url), "utf8");
  const message = Buffer.from(page.match(/`(02 05[ 0-9a-f]+)`/)[1].replaceAll(" ", ""), "hex");
  assert.deepEqual(readTicks(message), [
    { tick: 5, commands: [{ op: 0, x: 100, y: 80, radius: 10, strength: -2048 }] },
  ]);
});

test("a client written from the page alone follows a pond exactly", async (t) => {
  const scene = {
    kind: "pond",
    width: 97,
    height: 61,
    damping: 11,
    script: [{ op: "wall", x0: 40, y0: 0, x1: 42, y1: 30 }],
  };
  const server = await startServer(t, { pond: scene });
  const drop = async (x, y, radius, strength) => {
    const command = { op: "drop", x, y, radius, strength };
    const { tick } = await server.send("pond", command);
    scene.script.push({ ...command, tick });
    return tick;
  };
  await drop(20, 20, 2, 8191);
  await drop(70, 40, 15, -8000);

  const socket = new WebSocket(server.socketUrl("pond"), {
    headers: { Authorization: `Bearer ${server.tokens.watch}` },
  });
  t.after(() => socket.terminate());
  const parts = [];
  const ticks = [];
  socket.on("message", (message, binary) => {
    if (binary && message[0] === 1) parts.push(message);
    if (binary && message[0] === 2) ticks.push(...readTicks(message));
  });
  await eventually(() => ticks.length);
  const end = (await drop(30, 45, 9, 3000)) + 10;
  await eventually(() => ticks.at(-1).tick >= end);

  const pond = readKeyframe(parts);
  assert.ok(pond.now.some((height) => height !== 0));
  for (const { tick, commands } of ticks) if (tick === pond.tick && tick < end) playTick(pond, commands);
  const dump = join(scratch(), "dump");
  await run("tarn", ["sim", writeScene(scene), "--ticks", end, "--dump", dump]);
  assert.ok(Buffer.from(pond.now.buffer).equals(readFileSync(dump)));
});
