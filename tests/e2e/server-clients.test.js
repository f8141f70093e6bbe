// `tarn send` and `tarn watch` against a real server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";

import { fresh, jsonLines, simulate, tarn, tarnFails, tarnJson } from "./support/cli.js";
import { eventually, run, start, startServer, writeScene } from "./support/programs.js";
import { currentTick, DROP, rainyPond, SMALL_POND } from "./support/sockets.js";

const drop = (id) => JSON.stringify({ id, ...DROP });

/** A web server that is not Tarn, and keeps the Authorization of all that it is asked. */
async function startStranger(t, port = 0, respond = (response) => response.writeHead(404).end()) {
  const seen = [];
  const stranger = createServer((request, response) => {
    seen.push(request.headers.authorization);
    respond(response);
  });
  await once(stranger.listen(port, "127.0.0.1"), "listening");
  t.after(() => stranger.close());
  return { seen, url: `http://127.0.0.1:${stranger.address().port}` };
}

/** Runs `watch --until-tick` for a tick to come, and aims further ahead if the machine was too slow. */
async function watchAhead(server, options) {
  for (let lead = 30; ; lead *= 2) {
    const tick = (await currentTick(server)) + lead;
    const result = await run("tarn", ["watch", server.links.watch, "--until-tick", tick, ...options]);
    if (result.code === 0) return { tick, bytes: result.bytes };
    assert.match(result.stderr, /past/);
  }
}

test("a late joiner's dump, picture and lossless snapshot equal tarn sim", async (t) => {
  const scene = { ...rainyPond(151, 77), floor: "art:pebbles", barrier: "art:lilies" };
  const server = await startServer(t, { pond: scene });
  const wall = { op: "wall", x0: 30, y0: 0, x1: 32, y1: 50 };
  const { stdout } = await tarn(["send", server.links.admin, JSON.stringify([DROP, wall])]);
  const sent = jsonLines(stdout).map(({ tick }, i) => ({ tick, ...[DROP, wall][i] }));
  const same = writeScene({ ...scene, script: [...scene.script, ...sent] });

  for (const what of ["--dump", "--png"]) {
    const { tick, bytes } = await watchAhead(server, [what, "-"]);
    assert.deepEqual(bytes, await simulate(same, tick, what));
  }
  const dump = fresh("dump");
  const { tick } = await tarnJson(["watch", server.links.watch, "--snapshots", "--dump", dump]);
  assert.deepEqual(readFileSync(dump), await simulate(same, tick));

  const late = fresh("late");
  await tarnFails(["watch", server.links.watch, "--until-tick", 3, "--dump", late], 1, /already past/);
  assert.ok(!existsSync(late));
});

test("a dump of the present shows a command that was just answered", async (t) => {
  const server = await startServer(t, { pond: { ...SMALL_POND, script: [{ op: "set", paused: true }] } });
  for (const stream of [[], ["--snapshots"]]) {
    const dump = async () => (await tarn(["watch", server.links.watch, "--dump", "-", ...stream])).bytes;
    const before = await dump();
    await tarn(["send", server.links.play, drop(1)]);
    assert.notDeepEqual(await dump(), before);
  }
});

test("every form of URL and every source of token works", async (t) => {
  const server = await startServer(t, { "koi é+": SMALL_POND });
  const name = encodeURIComponent("koi é+");
  const urls = [server.url, `${server.url}/${name}`, server.socketUrl("koi é+"), `localhost:${server.port}`];
  for (const url of urls) assert.equal((await tarnJson(["send", url, drop(7)], { env: server.env })).id, 7);
  await tarn(["send", server.url, drop(1)], { env: { TARN_TOKEN: server.tokens.play } });
  await tarn(["send", server.links.play, drop(1)], { env: { TARN_TOKEN: "the link comes first" } });

  await tarnFails(["send", server.url, drop(1)], 1, /needs a token/);
  await tarnFails(["send", server.url, drop(1)], 1, /refused the token/, { env: { TARN_TOKEN: "x" } });
  await tarnFails(["watch", server.links.play, "--world", "carp"], 1, /no world 'carp'.*koi é\+/);
  const { stdout } = await tarnFails(["send", server.links.watch, drop(1)], 1, /^$/);
  assert.equal(JSON.parse(stdout).ok, false);
});

test("the user's token goes to no other server, proxy or redirect", async (t) => {
  const server = await startServer(t, { pond: SMALL_POND });
  const other = await startStranger(t);
  await tarnFails(["send", other.url, drop(1)], 1, /no Tarn server/, { env: server.env });
  await tarn(["send", server.url, drop(1)], { env: { ...server.env, http_proxy: other.url } });
  const mover = await startStranger(t, 0, (response) =>
    response.writeHead(302, { location: `${other.url}/` }).end(),
  );
  for (const path of ["", "/ws/pond"])
    await tarnFails(["send", `${mover.url}${path}#token=x`, drop(1)], 1, /302/);
  assert.deepEqual(other.seen, [undefined]);

  const sender = start("tarn", ["send", server.url, "-"], { env: server.env });
  sender.child.stdin.write(`${drop(1)}\n`);
  await eventually(sender.stdout);
  await server.stop("SIGKILL");
  const heir = await startStranger(t, server.port);
  await eventually(() => heir.seen.length);
  sender.child.stdin.end();
  await sender.finished;
  assert.deepEqual(new Set(heir.seen), new Set([undefined]));
});

test("send - gives one reply a line, in order, for files as people save them", async (t) => {
  const server = await startServer(t, { pond: SMALL_POND });
  const ids = Array.from({ length: 1200 }, (_, i) => i);
  const input = `\ufeff${ids.map(drop).join("\r\n")}\r\n\r\n  \n${drop("last")}`;
  const replies = jsonLines((await tarn(["send", server.links.play, "-"], { input })).stdout);
  assert.deepEqual(
    replies.map((reply) => reply.id),
    [...ids, "last"],
  );
  assert.ok(replies.at(-1).tick - replies[0].tick < ids.length / 2, "many commands share a tick");

  const lines = [drop(1), "{oops", "caf\xe9", drop("x".repeat(70000)), "[1", `[${drop(2)},${drop(3)}]`];
  const mixed = Buffer.from(lines.join("\n"), "latin1");
  const { stdout } = await tarnFails(["send", server.links.play, "-"], 1, /^$/, { input: mixed });
  const outcomes = jsonLines(stdout).map((reply) => (reply.ok ? reply.id : reply.error));
  assert.match(outcomes.join("|"), /^1\|.*JSON.*\|.*UTF-8.*\|.*65536.*\|.*JSON.*\|2\|3$/);
});

test("send and watch answer as lines arrive, and outlast a restart", async (t) => {
  const server = await startServer(t, { pond: rainyPond(64, 48) });
  const sender = start("tarn", ["send", server.url, "-"], { env: server.env });
  const watcher = start("tarn", ["watch", server.links.watch]);
  const quitter = start("tarn", ["watch", server.links.watch, "--reconnect", 0]);
  sender.child.stdin.write(`${drop(1)}\n`);
  await eventually(() => sender.stdout() && watcher.stdout() && quitter.stdout());

  await server.stop();
  assert.equal((await quitter.finished).code, 1);
  await eventually(() => /reconnecting/.test(sender.stderr()) && /reconnecting/.test(watcher.stderr()));
  const checksums = jsonLines(watcher.stdout()).length;
  sender.child.stdin.end(`${drop(2)}\n`);
  await startServer(t, server.paths, { env: server.env, port: server.port });

  const { code, stdout } = await sender.finished;
  assert.deepEqual([code, ...jsonLines(stdout).map((reply) => reply.id)], [0, 1, 2]);
  await eventually(() => jsonLines(watcher.stdout()).length > checksums);
  watcher.child.kill("SIGINT");
  assert.equal((await watcher.finished).code, 0);
});

test("TLS checks the certificate and its host", async (t) => {
  const [key, certificate] = [fresh("key.pem"), fresh("certificate.pem")];
  const request = "req -x509 -newkey ed25519 -nodes -subj /CN=tarn -addext subjectAltName=DNS:localhost";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", certificate], { stdio: "ignore" });
  const pond = { ...SMALL_POND, floor: "art:pebbles" };
  const server = await startServer(t, { pond }, { args: ["--tls-cert", certificate, "--tls-key", key] });
  const link = server.links.play.replace("127.0.0.1", "localhost");

  await tarn(["send", link, drop(1), "--ca", certificate]);
  await tarn(["watch", link, "--png", fresh("p.png"), "--ca", certificate]);
  const load = await tarnJson([
    "load",
    link,
    "--viewers",
    3,
    "--seconds",
    0.2,
    "--json",
    "--ca",
    certificate,
  ]);
  assert.equal(load.viewers, 3);
  await tarnFails(["send", link, drop(1)], 1, /certificate/);
  await tarnFails(["send", server.links.play, drop(1), "--ca", certificate], 1, /certificate/);
  await tarnFails(["send", link, drop(1), "--ca", key], 1, /no PEM certificate/);
  await tarnFails(["send", link, drop(1), "--ca", "absent.pem"], 1, /absent\.pem/);
});
