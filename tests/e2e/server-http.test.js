// The HTTP interface, as programs and browsers really use it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { CASES, eventually, startServer } from "./support/programs.js";
import { DROP, SMALL_POND, connect, connectRaw, metric } from "./support/sockets.js";

const COMMANDS = "/api/worlds/pond/commands";
const isPng = async (response) =>
  Buffer.from(await response.arrayBuffer()).toString("latin1", 1, 4) === "PNG";

describe("HTTP", { concurrency: 4 }, () => {
  let server;
  before(async () => (server = await startServer(null, { pond: SMALL_POND, 'étang "bleu"': SMALL_POND })));
  after(() => server.stop());

  const head = (line, ...headers) =>
    [
      `${line} HTTP/1.1`,
      "Host: localhost",
      `Authorization: Bearer ${server.tokens.admin}`,
      ...headers,
      "\r\n",
    ].join("\r\n");
  const json = async (path, options) => (await server.request(path, options)).json();

  test("the viewer's files come gzipped, typed and cacheable", async () => {
    const page = await server.request("/?world=pond", { headers: { Cookie: `a=${"x".repeat(12000)}` } });
    assert.match(page.headers.get("content-type"), /^text\/html/);
    assert.equal(page.headers.get("content-encoding"), "gzip");
    const plain = await server.request("/index.html", { headers: { "Accept-Encoding": "identity" } });
    assert.equal(await plain.text(), await page.text());
    const again = await server.request("/", { headers: { "If-None-Match": page.headers.get("etag") } });
    assert.equal(again.status, 304);
    assert.equal((await server.request("/", { method: "HEAD" })).status, 200);
  });

  test("a wrong address or method gets JSON that says so", async () => {
    const calls = [
      ["/absent.js", "GET", 404, /nothing at/],
      ["/..%2f..%2fetc/passwd", "GET", 404, /nothing at/],
      ["/api/worlds/absent/commands", "POST", 404, /no world named 'absent'/],
      ["/api/worlds/%ff/scene", "GET", 404, /no world/],
      [COMMANDS, "GET", 405, /try POST/],
      ["/ws/pond", "GET", 426, /Upgrade/],
      [`/${"x".repeat(600)}`, "GET", 414, /longer/],
    ];
    for (const [path, method, status, message] of calls) {
      const response = await server.request(path, { method });
      assert.equal(response.status, status, path);
      assert.match((await response.json()).error, message);
    }
  });

  test("one command gets its reply, and an array gets theirs in order", async () => {
    const one = await server.send('étang "bleu"', { id: "a", ...DROP });
    assert.deepEqual(one, { id: "a", ok: true, tick: one.tick });
    const wall = { op: "wall", x0: 1, y0: 1, x1: 2, y1: 2 };
    const commands = [wall, { ...DROP, radius: 0 }, DROP, 7].map((each, id) =>
      each.op ? { id, ...each } : each,
    );
    const replies = await server.send("pond", commands);
    assert.deepEqual(
      replies.map(({ id, ok }) => [id, ok]),
      [
        [0, true],
        [1, false],
        [2, true],
        [null, false],
      ],
    );
    assert.match(replies[1].error, /radius.*1 to 1024/);
    assert.deepEqual(await server.send("pond", []), []);
    for (const body of ["", "{", "[".repeat(5000)])
      assert.equal((await server.request(COMMANDS, { method: "POST", body })).status, 400);
  });

  test("worlds are made, listed, exported and deleted", async (t) => {
    const put = (name, scene) =>
      server.request(`/api/worlds/${name}`, { method: "PUT", body: JSON.stringify(scene) });
    assert.equal((await put("koi", { ...SMALL_POND, title: "Koi" })).status, 200);
    const viewer = await connect(t, server, { world: "koi" });
    await viewer.watch(1);
    const { tick, ...listed } = (await json("/api/worlds")).find(({ name }) => name === "koi");
    assert.deepEqual(listed, { name: "koi", title: "Koi", kind: "pond", width: 64, height: 48, viewers: 1 });
    assert.ok(tick > 0);
    assert.ok(await isPng(await server.request("/api/worlds/koi/thumbnail.png")));
    assert.equal((await put("copy", await json("/api/worlds/koi/scene"))).status, 200);
    assert.ok((await json("/api/presets")).some(({ name }) => name === "bottles"));
    assert.equal((await put("puzzle", { preset: "bottles" })).status, 200);

    const named = await put("leak", { kind: "pond", floor: join(CASES, "picture/floor.png") });
    assert.equal(named.status, 400);
    assert.equal((await server.request("/api/worlds/koi", { method: "DELETE" })).status, 200);
    assert.equal((await viewer.closed).code, 4404);
    await assert.rejects(connect(t, server, { world: "koi" }), { status: 404 });
  });

  test("an uploaded image is served by its hash", async () => {
    const body = readFileSync(join(CASES, "picture/floor.png"));
    const upload = (query, file, role) =>
      json(`/api/worlds/pond/images?${query}`, { method: "POST", body: file, role });
    const { image } = await upload("layer=floor&name=floor.png", body);
    assert.equal((await server.send("pond", { op: "image", layer: "floor", image })).ok, true);
    const served = await server.request(`/images/${image}.png`, { role: "watch" });
    assert.match(served.headers.get("cache-control"), /private.*immutable/);
    assert.ok(await isPng(served));
    assert.match((await upload("name=caf%C3%A9%20noir.png", body.subarray(0, 99))).error, /café noir\.png/);
    assert.match((await upload("layer=roof", body)).error, /floor or barrier/);
    assert.match((await upload("layer=floor", body, "play")).error, /locked/);
  });

  test("a link becomes a QR code", async () => {
    assert.ok(await isPng(await server.request("/api/qr", { method: "POST", body: server.links.watch })));
  });

  test("a body over the limit is refused before it is sent, or while it is", async (t) => {
    const raw = await connectRaw(t, server.port);
    raw.socket.write(
      head("POST /api/worlds/pond/images", "Content-Length: 99999999999", "Expect: 100-continue"),
    );
    await raw.read(/^HTTP\/1.1 413[^]*limit here is 33554432/);
    const response = await server.request(COMMANDS, { method: "POST", body: Buffer.alloc(3 << 20) });
    assert.equal(response.status, 413);
  });

  test("one connection carries many requests, one after another", async (t) => {
    const raw = await connectRaw(t, server.port);
    const body = (id) => JSON.stringify({ id, ...DROP });
    const length = `Content-Length: ${body(1).length}`;
    raw.socket.write(head(`POST ${COMMANDS}`, length, "Expect: 100-continue"));
    await raw.read(/100 Continue/);
    raw.socket.write(body(1));
    await raw.read(/"id":1/);
    const post = (id) => head(`POST ${COMMANDS}`, length) + body(id);
    raw.socket.write(post(2));
    await raw.read(/"id":2/);

    // libwebsockets cannot read pipelined requests. They may cost the connection, but not the server.
    raw.socket.write(head("GET /healthz") + post(3) + post(4));
    await eventually(() => raw.socket.closed || raw.text().includes('"id":4'));
  });

  test("odd requests, and callers that hang up", async (t) => {
    const answerTo = async (text, pattern) => {
      const raw = await connectRaw(t, server.port);
      raw.socket.write(text);
      await raw.read(pattern);
    };
    await answerTo(head("GET /api/worlds", "Connection: Upgrade", "Upgrade: h2c"), /^HTTP\/1.1 200/);
    await answerTo(head("POST /api/tickets"), /^HTTP\/1.1 200[^]*"ticket"/);
    await answerTo(head(`POST ${COMMANDS}`, "Content-Length: -1"), /^HTTP\/1.1 400/);
    await answerTo(
      `${head(`POST ${COMMANDS}`, "Transfer-Encoding: chunked")}2\r\n[]\r\n0\r\n\r\n`,
      /^HTTP\/1.1 411/,
    );
    const tunnel = await connectRaw(t, server.port);
    tunnel.socket.write(head(`CONNECT localhost:${server.port}`));
    await tunnel.closed;
    const drop = JSON.stringify(DROP);
    for (const text of [
      head("GET /api/worlds/pond/thumbnail.png"),
      head(`POST ${COMMANDS}`, `Content-Length: ${drop.length}`) + drop,
      `${head(`POST ${COMMANDS}`, "Content-Length: 50")}{`,
      "GET / HT",
    ]) {
      const raw = await connectRaw(t, server.port);
      raw.socket.end(text);
      await raw.closed;
    }
    assert.equal((await server.send("pond", DROP)).ok, true);
  });

  test("metrics are Prometheus text, with users' names escaped", async () => {
    await server.send('étang "bleu"', DROP);
    await eventually(
      async () => (await metric(server, 'tarn_world_commands_total{world="étang \\"bleu\\""}')) > 0,
    );
    const lines = (await (await server.request("/metrics")).text()).trimEnd().split("\n");
    for (const line of lines)
      assert.match(line, /^(# (HELP|TYPE) \w+ .+|\w+(\{\w+="([^"\\]|\\.)*"\})? [-+.\de]+)$/);
    assert.ok((await metric(server, "tarn_sent_bytes_total")) > 0);
  });
});
