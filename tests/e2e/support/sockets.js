// Websocket viewers, raw HTTP and a slow link, for tests of the server.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import WebSocket from "ws";

import { eventually } from "./programs.js";

export const SMALL_POND = { kind: "pond", width: 64, height: 48 };
export const DROP = { op: "drop", x: 20, y: 20, radius: 3, strength: -500 };

export function rainyPond(width, height, rate = 30) {
  const rain = { op: "rain", rate, radius: 9, strength: -3000, seed: 1 };
  return { kind: "pond", width, height, damping: 7, script: [rain] };
}

function readVarint(bytes, at) {
  let value = 0;
  for (let scale = 1; ; scale *= 128) {
    const byte = bytes[at++];
    value += (byte & 127) * scale;
    if (byte < 128) return [value, at];
  }
}

/** Follows a stream as far as its headers, and keeps count of what came. */
class Viewer {
  news = [];
  replies = [];
  bytes = 0;
  keyframesBegun = 0;
  keyframes = 0;
  snapshotsBeforeKeyframe = 0;
  gaps = 0;
  /** The next tick, once there has been a keyframe. */
  tick = undefined;
  /** How many ticks the last message held. */
  batch = 0;

  constructor(socket) {
    this.socket = socket;
    this.closed = new Promise((resolve) => {
      socket.on("close", (code, reason) => resolve({ code, reason: String(reason) }));
    });
    socket.on("message", (data, isBinary) => {
      this.bytes += data.length;
      if (isBinary) return this.#takeFrame(data);
      const message = JSON.parse(data);
      (message.type ? this.news : this.replies).push(message);
    });
  }

  #takeFrame(frame) {
    if (frame[0] === 1 && frame[2] === 0) this.#takeKeyframePart(frame);
    if (frame[0] === 2) this.#takeTicks(frame);
    if (frame[0] === 3 && !this.keyframes) this.snapshotsBeforeKeyframe++;
  }

  #takeKeyframePart(part) {
    const offset = part.readUInt32LE(12);
    if (offset === 0) this.keyframesBegun++;
    if (offset + part.length - 24 < part.readUInt32LE(8)) return;
    this.keyframes++;
    this.tick = Number(part.readBigUInt64LE(16));
  }

  #takeTicks(frame) {
    const [first, next] = readVarint(frame, 1);
    [this.batch] = readVarint(frame, next);
    if (first !== this.tick) this.gaps++;
    this.tick = first + this.batch;
  }

  /** Sends each message at once, and gives their replies. */
  async ask(...messages) {
    const before = this.replies.length;
    for (const each of messages) this.socket.send(typeof each === "string" ? each : JSON.stringify(each));
    await eventually(() => this.replies.length >= before + messages.flat().length, "replies");
    return this.replies.slice(before);
  }

  reach(tick) {
    return eventually(() => this.tick >= tick, `tick ${tick}`);
  }

  async watch(ticks) {
    await this.reach(0);
    await this.reach(this.tick + ticks);
  }
}

/** Resolves to a Viewer, or rejects with an error that has the refusal's `status` and message. */
export function connect(
  t,
  server,
  { world = "pond", query = "", role = "admin", url, headers, ...rest } = {},
) {
  const authorization = role ? { Authorization: `Bearer ${server.tokens[role]}` } : {};
  const socket = new WebSocket(url ?? server.socketUrl(world, query), {
    headers: { ...authorization, ...headers },
    ...rest,
  });
  const viewer = new Viewer(socket);
  t.after(() => socket.terminate());
  return new Promise((resolve, reject) => {
    socket.on("open", () => resolve(viewer));
    socket.on("error", reject);
    socket.on("unexpected-response", async (_, response) => {
      const { error } = JSON.parse(Buffer.concat(await response.toArray()));
      reject(Object.assign(new Error(error), { status: response.statusCode }));
    });
  });
}

/** A TCP connection that keeps all that it is sent in `text()`. */
export async function connectRaw(t, port, host = "127.0.0.1") {
  const socket = net.connect(port, host);
  const chunks = [];
  t.after(() => socket.destroy());
  await once(socket, "connect");
  socket.on("data", (chunk) => chunks.push(chunk));
  socket.on("error", () => {});
  const closed = new Promise((resolve) => socket.on("close", resolve));
  const text = () => Buffer.concat(chunks).toString();
  const read = async (pattern) => {
    await eventually(() => pattern.test(text()) || socket.closed, String(pattern));
    assert.match(text(), pattern);
    return text().match(pattern);
  };
  return { socket, closed, text, read };
}

/** A proxy to a loopback port whose downstream carries so many bits a second. Gives its own port. */
export async function startSlowLink(t, port, bitsPerSecond) {
  const STEP_MS = 20;
  const bytesPerStep = (bitsPerSecond / 8) * (STEP_MS / 1000);
  const proxy = net.createServer((client) => {
    const upstream = net.connect(port, "127.0.0.1");
    const timer = setInterval(() => {
      const chunk = upstream.read(Math.min(bytesPerStep, upstream.readableLength) || undefined);
      if (chunk) client.write(chunk);
    }, STEP_MS);
    const end = () => {
      clearInterval(timer);
      client.destroy();
      upstream.destroy();
    };
    for (const side of [client, upstream]) side.on("error", end).on("close", end);
    client.pipe(upstream);
    t.after(end);
  });
  t.after(() => proxy.close());
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return proxy.address().port;
}

/** The value of one line of /metrics, such as `tarn_refusals_total{reason="rate"}`. */
export async function metric(server, name) {
  const lines = (await (await server.request("/metrics")).text()).split("\n");
  return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length));
}

export async function currentTick(server, world = "pond") {
  return (await (await server.request(`/api/worlds/${world}`)).json()).tick;
}
