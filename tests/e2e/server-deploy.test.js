// TLS, and a real nginx with the example configuration.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import https from "node:https";
import net from "node:net";
import { join } from "node:path";
import { describe, test } from "node:test";

import { ROOT, eventually, run, scratch, startServer, writeScene } from "./support/programs.js";
import { DROP, SMALL_POND, connect, rainyPond } from "./support/sockets.js";

function makeCertificate() {
  const directory = scratch();
  const [certificate, key] = ["certificate.pem", "key.pem"].map((name) => join(directory, name));
  const options =
    "-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", ["req", ...options.split(" "), "-keyout", key, "-out", certificate], {
    stdio: "ignore",
  });
  return { certificate, key, ca: readFileSync(certificate) };
}

async function freePort() {
  const holder = net.createServer().listen(0, "127.0.0.1");
  await once(holder, "listening");
  const { port } = holder.address();
  await once(holder.close(), "close");
  return port;
}

function startNginx(t, port, serverPort) {
  const directory = scratch();
  const location = readFileSync(join(ROOT, "examples/deploy/nginx.conf"), "utf8").replace(
    ":8460",
    `:${serverPort}`,
  );
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (use) => `${use}_temp_path ${use};`,
  );
  writeFileSync(
    join(directory, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log access.log; ${temporary.join(" ")} server { listen 127.0.0.1:${port}; ${location} } }`,
  );
  const nginx = spawn("nginx", ["-p", directory, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  t.after(() => nginx.kill());
  return { accessLog: () => readFileSync(join(directory, "access.log"), "utf8") };
}

describe("deployment", { concurrency: true }, () => {
  test("TLS carries files, keyframes and commands", async (t) => {
    const { certificate, key, ca } = makeCertificate();
    const args = ["--tls-cert", certificate, "--tls-key", key];
    const server = await startServer(t, { pond: rainyPond(640, 360, 200) }, { args });
    assert.match(server.links.watch, /^https:\/\/127\.0\.0\.1:/);

    const [response] = await once(
      https.get(`${server.url}/tarn.wasm`, { ca, ALPNProtocols: ["h2", "http/1.1"] }),
      "response",
    );
    assert.ok(WebAssembly.validate(Buffer.concat(await response.toArray())));
    const viewer = await connect(t, server, { ca, origin: server.url });
    await viewer.watch(30);
    const replies = await viewer.ask(Array(300).fill(DROP), { op: "resync" });
    assert.ok(replies.every(({ ok }) => ok));
    await eventually(() => viewer.keyframes === 2);
    await assert.rejects(connect(t, server, { ca, role: null }), { status: 401 });
    await assert.rejects(fetch(server.url.replace("https", "http")));
    assert.equal((await server.stop()).code, 0);
    assert.deepEqual([(await viewer.closed).code, viewer.gaps], [1001, 0]);
  });

  test("a certificate that cannot be used stops the start, by name", async () => {
    const [{ certificate }, { key }] = [makeCertificate(), makeCertificate()];
    for (const wrongKey of [key, certificate, `${key}.absent`]) {
      const args = [writeScene(SMALL_POND), "--port", 0, "--tls-cert", certificate, "--tls-key", wrongKey];
      const { code, stdout, stderr } = await run("tarn-server", args);
      assert.deepEqual([code, stdout], [1, ""]);
      assert.ok(stderr.includes(wrongKey), stderr);
    }
  });

  test("behind nginx, under a path prefix, the printed links work", async (t) => {
    const port = await freePort();
    const base = `http://127.0.0.1:${port}/tarn/`;
    const server = await startServer(t, { pond: rainyPond(320, 200) }, { args: ["--public-url", base] });
    const nginx = startNginx(t, port, server.port);
    assert.equal(server.links.play, `${base}?world=pond#token=${server.tokens.play}`);
    const page = await eventually(() => fetch(server.links.play).catch(() => null), "nginx");
    assert.match(await page.text(), /<canvas|<script/);
    assert.equal((await fetch(`${base}api/worlds`)).status, 401);

    const origin = new URL(base).origin;
    const headers = { Authorization: `Bearer ${server.tokens.play}`, Origin: origin };
    const { ticket } = await (await fetch(`${base}api/tickets`, { method: "POST", headers })).json();
    const url = `${base.replace("http", "ws")}ws/pond?ticket=${ticket}`;
    await assert.rejects(connect(t, server, { url, role: null, origin: "https://other.example" }), {
      status: 403,
    });
    const viewer = await connect(t, server, { url, role: null, origin });
    const sent = await run("tarn", ["send", server.links.play, JSON.stringify(DROP)]);
    await viewer.reach(JSON.parse(sent.stdout).tick + 1);
    assert.equal(viewer.gaps, 0);
    assert.ok(!nginx.accessLog().includes(server.tokens.play));
  });
});
