// Large messages, credentials and TLS between origins and edges.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { join } from "node:path";
import { describe, test } from "node:test";

import { sendOnceReachable, startBroker, startEdge, startOrigin } from "./support/nats.js";
import { eventually, run, scratch } from "./support/programs.js";
import { connect, currentTick, DROP, SMALL_POND } from "./support/sockets.js";

const MEBIBYTE = 1 << 20;

/** Rough water all over, paused after one tick. */
function frozenStorm(width, height) {
  const script = Array.from({ length: 8000 }, (_, i) => {
    return {
      op: "drop",
      x: (i * 7919) % (width - 3),
      y: (i * 104729) % (height - 7),
      radius: 2,
      strength: 8000,
    };
  });
  script.push({ tick: 1, op: "set", paused: true });
  return { kind: "pond", width, height, damping: 0, steps_per_tick: 16, script };
}

/** A PNG of noise, which no format can make smaller. */
function noisePng(width, height) {
  const input = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", `${width}x${height}`, "-i", "-"];
  return execFileSync("ffmpeg", ["-v", "error", ...input, "-c:v", "png", "-f", "image2pipe", "-"], {
    input: randomBytes(width * height * 3),
    maxBuffer: 16 * MEBIBYTE,
  });
}

describe("the link to NATS", { concurrency: true }, () => {
  test("keyframes, images and scenes larger than a NATS payload get through", async (t) => {
    const broker = await startBroker(t);
    const [width, height] = [800, 600];
    const origin = await startOrigin(t, broker, { pond: frozenStorm(width, height) });
    const [one, other] = await Promise.all([0, 1].map(() => startEdge(t, broker)));
    await eventually(async () => (await currentTick(other)) > 1);
    const viewer = await connect(t, other);
    await viewer.watch(1);
    assert.ok(viewer.bytes > MEBIBYTE, `a keyframe of only ${viewer.bytes} bytes`);
    const dump = (server) => run("tarn", ["watch", server.links.watch, "--dump=-"]);
    assert.ok((await dump(other)).bytes.equals((await dump(origin)).bytes));

    const upload = async (layer) => {
      const request = { method: "POST", body: noisePng(width, height) };
      return (await one.request(`/api/worlds/pond/images?layer=${layer}&name=noise.png`, request)).json();
    };
    const image = await eventually(async () => (await upload("floor")).image);
    assert.equal((await sendOnceReachable(one, "pond", { op: "image", layer: "floor", image })).ok, true);
    const png = Buffer.from(await (await other.request(`/images/${image}.png`)).arrayBuffer());
    assert.ok(png.length > MEBIBYTE);
    assert.equal(createHash("sha256").update(png).digest("hex"), image);
    assert.equal((await other.request(`/images/${"0".repeat(64)}.png`)).status, 404);
    const scenes = [origin, other].map(async (server) =>
      (await server.request("/api/worlds/pond/scene")).text(),
    );
    assert.equal(await scenes[1], await scenes[0]);
    assert.equal((await other.request("/api/worlds/pond/thumbnail.png")).status, 200);
  });

  test("credentials and TLS reach the broker, and the password stays out of the log", async (t) => {
    const [key, certificate] = ["key.pem", "certificate.pem"].map((name) => join(scratch(), name));
    const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
    const files = ["-newkey", "ed25519", "-nodes", "-keyout", key, "-out", certificate];
    execFileSync("openssl", ["req", "-x509", ...subject, ...files], { stdio: "pipe" });
    const tls = ["--tls", "--tlscert", certificate, "--tlskey", key];
    const broker = await startBroker(t, { args: [...tls, "--user", "tarn", "--pass", "sesame"] });
    const url = (password) => `tls://tarn:${password}@localhost:${broker.port}`;
    const args = ["--nats-ca", certificate];

    const origin = await startOrigin(t, { url: url("sesame") }, { pond: SMALL_POND }, { args });
    const edge = await startEdge(t, { url: url("sesame") }, { args });
    assert.equal((await sendOnceReachable(edge, "pond", DROP)).ok, true);
    for (const { code, stderr } of [await edge.stop(), await origin.stop()]) {
      assert.equal(code, 0);
      assert.doesNotMatch(stderr, /sesame/);
    }

    const tryEdge = (...rest) => run("tarn-server", ["--edge", "--port=0", "--nats", ...rest]);
    const [wrongPassword, unknownBroker] = await Promise.all([
      tryEdge(url("wrong"), ...args),
      tryEdge(url("sesame")),
    ]);
    assert.deepEqual([wrongPassword.code, unknownBroker.code], [1, 1]);
    assert.match(wrongPassword.stderr, /cannot join NATS.*Auth/i);
    assert.match(unknownBroker.stderr, /cannot join NATS.*(SSL|certificate)/i);
  });
});
