// A real nats-server on loopback, and origins and edges that use it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";

import { eventually, start, startServer } from "./programs.js";

/** Starts a broker, which stops when test `t` ends. Port -1 picks a free one. */
export async function startBroker(t, { port = -1, args = [] } = {}) {
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn("nats-server", ["--addr", "127.0.0.1", "--port", port, ...args].map(String), { env });
  const closed = once(child, "close");
  const kill = () => {
    child.kill("SIGKILL");
    return closed;
  };
  t.after(kill);
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  await eventually(() => log.includes("Server is ready"), "nats-server");
  const bound = Number(log.match(/client connections on 127\.0\.0\.1:(\d+)/)[1]);
  return { child, kill, port: bound, url: `nats://127.0.0.1:${bound}` };
}

/** A way to the broker that can be cut and mended, while others stay connected. */
export async function startCable(t, broker) {
  const sockets = new Set();
  let isCut = false;
  const proxy = net.createServer((client) => {
    if (isCut) return client.destroy();
    const upstream = net.connect(broker.port, "127.0.0.1");
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from);
      from.on("error", () => {}).on("close", () => to.destroy());
      from.setNoDelay().pipe(to);
    }
  });
  const cut = () => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  };
  t.after(() => {
    cut();
    proxy.close();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return { url: `nats://127.0.0.1:${proxy.address().port}`, cut, mend: () => (isCut = false) };
}

export function startOrigin(t, broker, scenes, { args = [], ...rest } = {}) {
  return startServer(t, scenes, { args: ["--nats", broker.url, ...args], ...rest });
}

export async function listWorlds(server) {
  return (await server.request("/api/worlds")).json();
}

/** Resolves once the edge lists this many worlds. */
export async function startEdge(t, broker, { worlds = 1, args = [], ...rest } = {}) {
  const edge = await startServer(t, [], { args: ["--edge", "--nats", broker.url, ...args], ...rest });
  await eventually(async () => (await listWorlds(edge)).length >= worlds, "the edge's worlds");
  return edge;
}

/** Runs `tarn watch`. The function that it returns gives its checksums so far, by tick. */
export function watchChecksums(t, server, world = "pond") {
  const watcher = start("tarn", ["watch", server.links.watch, "--world", world, "--json"]);
  t.after(() => {
    watcher.child.kill();
    return watcher.finished;
  });
  return () => {
    const lines = watcher.stdout().split("\n").slice(0, -1);
    return new Map(lines.map((line) => JSON.parse(line)).map(({ tick, checksum }) => [tick, checksum]));
  };
}

/** Waits until every watcher has proved one and the same checksum at some tick after `tick`. */
export function agreeAfter(tick, watchers) {
  return eventually(() => {
    const [first, ...others] = watchers.map((checksums) => checksums());
    return [...first].some(([at, sum]) => at > tick && sum && others.every((each) => each.get(at) === sum));
  }, `equal checksums after tick ${tick}`);
}

/** An edge says that nothing was done while it takes its origin for away, so trying again is safe. */
export function sendOnceReachable(edge, world, command, role) {
  return eventually(async () => {
    const reply = await edge.send(world, command, role);
    return !/origin/.test(reply.error ?? "") && reply;
  }, "the origin to answer");
}
