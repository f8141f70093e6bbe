// Who may reach the server, and what each role may do.
import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { run, scratch, startServer, writeScene } from "./support/programs.js";
import { DROP, SMALL_POND, connect, connectRaw } from "./support/sockets.js";

const start = (t, options) => startServer(t, { pond: SMALL_POND }, options);
const statusOf = async (server, path, options) => (await server.request(path, options)).status;
const post = async (server, path, role) => (await server.request(path, { method: "POST", role })).json();

async function statusWithHost(t, server, host) {
  const raw = await connectRaw(t, server.port);
  raw.socket.write(`GET /healthz HTTP/1.1\r\nHost: ${host}\r\n\r\n`);
  return Number((await raw.read(/^HTTP\/1.1 (\d+)/))[1]);
}

describe("access", { concurrency: 4 }, () => {
  test("by default it listens on 127.0.0.1 and nowhere else", async (t) => {
    const server = await start(t);
    assert.equal(server.stdout().split("\n")[0], `listening on http://127.0.0.1:${server.port}`);
    const port = server.port.toString(16).toUpperCase().padStart(4, "0");
    const tables = ["/proc/net/tcp", "/proc/net/tcp6"].filter(existsSync).map((path) => readFileSync(path));
    const listeners = tables.join("").matchAll(new RegExp(`(\\w+):${port} 0+:0000 0A`, "g"));
    assert.deepEqual(
      [...listeners].map((match) => match[1]),
      ["0100007F"],
    );
  });

  test("a busy port is a failure, and a bad option a wrong call", async (t) => {
    const busy = await run("tarn-server", ["--port", (await start(t)).port]);
    assert.deepEqual([busy.code, busy.stdout], [1, ""]);
    assert.match(busy.stderr, /already in use; choose another with --port/);
    for (const args of [["--open", "admin"], ["--edge"], ["--tls-key", "k"], ["--allow-embed", "a; b"]])
      assert.equal((await run("tarn-server", args)).code, 2, args.join(" "));
  });

  test("each role needs its token, on loopback too", async (t) => {
    const server = await start(t);
    const calls = [
      ["/healthz", {}, [200, 200, 200, 200]],
      ["/", {}, [200, 200, 200, 200]],
      ["/metrics", {}, [401, 200, 200, 200]],
      ["/api/worlds", {}, [401, 200, 200, 200]],
      ["/api/worlds/pond/thumbnail.png", {}, [401, 200, 200, 200]],
      [`/images/${"0".repeat(64)}.png`, {}, [401, 404, 404, 404]],
      ["/api/worlds/pond/commands", { method: "POST", body: JSON.stringify(DROP) }, [401, 403, 200, 200]],
      ["/api/worlds/new", { method: "PUT", body: JSON.stringify(SMALL_POND) }, [401, 403, 403, 200]],
      ["/api/worlds/new", { method: "DELETE" }, [401, 403, 403, 200]],
    ];
    for (const [path, options, expected] of calls) {
      const statuses = [];
      for (const role of [null, "watch", "play", "admin"])
        statuses.push(await statusOf(server, path, { ...options, role }));
      assert.deepEqual(statuses, expected, path);
    }
    for (const token of [server.tokens.admin.slice(0, -1), `${server.tokens.admin}0`, "x".repeat(2000)]) {
      const headers = { Authorization: `Bearer ${token}` };
      assert.equal(await statusOf(server, "/api/worlds", { role: null, headers }), 401);
    }
    await assert.rejects(connect(t, server, { role: null }), { status: 401 });
    await assert.rejects(connect(t, server, { role: null, world: "absent" }), { status: 401 });

    const watcher = await connect(t, server, { role: "watch" });
    const [drop, ping] = await watcher.ask(DROP, { op: "ping" });
    assert.match(drop.error, /watch role/);
    assert.equal(ping.ok, true);
    const shared = await (await server.request("/api/tokens", { role: "play" })).json();
    assert.deepEqual(shared, { watch: server.tokens.watch, play: server.tokens.play });
    const { stderr } = await server.stop();
    for (const token of Object.values(server.tokens)) assert.ok(!stderr.includes(token.slice(0, -1)));
  });

  test("the operator can open watching or playing, which gives no token away", async (t) => {
    for (const role of ["watch", "play"]) {
      const server = await start(t, { args: ["--open", role] });
      const stranger = await connect(t, server, { role: null });
      assert.equal((await stranger.ask(DROP))[0].ok, role === "play");
      assert.equal(stranger.news[0].role, role);
      assert.deepEqual(await (await server.request("/api/tokens", { role: null })).json(), {});
      assert.equal(await statusOf(server, "/api/worlds/pond", { method: "DELETE", role: null }), 401);
    }
  });

  test("a ticket opens one websocket, with its token's role", async (t) => {
    const server = await start(t);
    const { ticket, role } = await post(server, "/api/tickets", "play");
    assert.equal(role, "play");
    const redeem = (text) => connect(t, server, { role: null, query: `?ticket=${text}` });
    await assert.rejects(redeem(`${ticket.slice(0, -1)}g`), { status: 401 });
    assert.equal((await (await redeem(ticket)).ask(DROP))[0].ok, true);
    await assert.rejects(redeem(ticket), { status: 401, message: /used/ });
  });

  test("tokens last across restarts in a private file, until they are replaced", async (t) => {
    const first = await start(t);
    const file = join(first.env.XDG_STATE_HOME, "tarn/tokens.json");
    assert.equal(statSync(file).mode & 0o777, 0o600);
    assert.deepEqual(JSON.parse(readFileSync(file)), first.tokens);

    const [player, watcher] = await Promise.all(["play", "watch"].map((role) => connect(t, first, { role })));
    const { ticket } = await post(first, "/api/tickets", "play");
    const replaced = await post(first, "/api/tokens/play", "admin");
    assert.notEqual(replaced.play, first.tokens.play);
    assert.equal((await player.closed).code, 4401);
    assert.equal(await statusOf(first, "/api/worlds", { role: "play" }), 401);
    await assert.rejects(connect(t, first, { role: null, query: `?ticket=${ticket}` }), { status: 401 });
    await watcher.watch(2);
    await first.stop();

    assert.deepEqual((await start(t, { env: first.env })).tokens, replaced);
    const renewed = await start(t, { env: first.env, args: ["--new-tokens"] });
    for (const role in replaced) assert.notEqual(renewed.tokens[role], replaced[role]);
  });

  test("TARN_TOKEN is the admin token, and is never stored", async (t) => {
    const server = await start(t, { env: { TARN_TOKEN: "s3cret&#+/=" } });
    assert.equal(server.tokens.admin, "s3cret&#+/=");
    assert.equal((await server.send("pond", { op: "lock", locked: false })).ok, true);
    const read = (name) => readFileSync(join(server.env.XDG_STATE_HOME, "tarn", name), "utf8");
    assert.doesNotMatch(read("tokens.json") + read(`running/${server.port}.json`), /s3cret/);
    const headers = { Authorization: `Bearer ${JSON.parse(read("tokens.json")).admin}` };
    assert.equal(await statusOf(server, "/api/worlds", { role: null, headers }), 401);
    assert.equal(await statusOf(server, "/api/tokens/admin", { method: "POST" }), 409);
  });

  test("a damaged token file is reported and kept", async () => {
    const state = scratch();
    writeFileSync(join(state, "tokens.json"), '{"watch": ', { mode: 0o600 });
    const result = await run("tarn-server", [writeScene(SMALL_POND), "--port", 0, "--state", state]);
    assert.equal(result.code, 1);
    assert.match(result.stderr, /tokens\.json.*--new-tokens/);
    assert.equal(readFileSync(join(state, "tokens.json"), "utf8"), '{"watch": ');
  });

  test("Host and Origin are checked", async (t) => {
    const args = ["--allow-host", "pond.example", "--allow-origin", "https://friend.example/"];
    const server = await start(t, { args });
    for (const host of [`localhost:${server.port}`, "[::1]:1", "Pond.Example"])
      assert.equal(await statusWithHost(t, server, host), 200, host);
    for (const host of ["other.example", "localhost.other.example", "127.0.0.1.other.example", ""])
      assert.equal(await statusWithHost(t, server, host), 403, host);

    for (const origin of ["https://other.example", "null", "http://127.0.0.1:1", `${server.url}0`]) {
      await assert.rejects(connect(t, server, { origin }), { status: 403, message: /Origin/ });
      assert.equal(await statusOf(server, "/api/worlds", { headers: { Origin: origin } }), 403);
    }
    await connect(t, server, { origin: server.url });
    await connect(t, server, { origin: "https://friend.example" });
    const headers = { Origin: "https://friend.example" };
    const preflight = await server.request("/api/tickets", { method: "OPTIONS", role: null, headers });
    assert.equal(preflight.headers.get("access-control-allow-origin"), headers.Origin);
  });

  test("pages send no Referer, and only allowed sites may frame them", async (t) => {
    const plain = (await (await start(t)).request("/")).headers;
    assert.equal(plain.get("referrer-policy"), "no-referrer");
    assert.match(plain.get("content-security-policy"), /frame-ancestors 'self'$/);
    const framed = await start(t, { args: ["--allow-embed", "https://blog.example/post"] });
    const policy = (await framed.request("/")).headers.get("content-security-policy");
    assert.match(policy, /frame-ancestors 'self' https:\/\/blog\.example$/);
  });
});
