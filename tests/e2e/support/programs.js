// Running Tarn's programs, each test with a home of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const ROOT = join(import.meta.dirname, "../../..");
export const CASES = join(ROOT, "tests/cases");
export const BIN = resolve(process.env.TARN_BIN ?? join(ROOT, "build/bin"));

const SANITIZER_REPORT = /(Address|Leak|Thread|UndefinedBehavior)Sanitizer|runtime error:/;
const scratchRoot = mkdtempSync(join(tmpdir(), "tarn-test-"));
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 3 });
});

/** A new, empty directory that goes when the test file ends. */
export const scratch = () => mkdtempSync(join(scratchRoot, "d"));

/** Writes a scene as NAME.json and returns its path. */
export function writeScene(scene, name = "pond", directory = scratch()) {
  const path = join(directory, `${name}.json`);
  writeFileSync(path, JSON.stringify(scene));
  return path;
}

/** Resolves to the first truthy value of `probe`. The deadline only keeps a broken test from hanging. */
export async function eventually(probe, what = String(probe), seconds = 60) {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(20);
  }
}

/** Starts a program of ours. `finished` gives {code, signal, stdout, stderr, bytes}. */
export function start(program, args = [], { env = {}, cwd } = {}) {
  const environment = { ...process.env, TARN_TOKEN: undefined, XDG_STATE_HOME: scratch(), ...env };
  const child = spawn(resolve(BIN, program), args.map(String), { env: environment, cwd });
  const output = [];
  const errors = [];
  children.add(child);
  child.stdout.on("data", (chunk) => output.push(chunk));
  child.stderr.on("data", (chunk) => errors.push(chunk));
  child.stdin.on("error", () => {}); // a program may exit without reading its input
  const stdout = () => Buffer.concat(output).toString();
  const stderr = () => Buffer.concat(errors).toString();
  const finished = once(child, "close").then(([code, signal]) => {
    children.delete(child);
    if (SANITIZER_REPORT.test(stderr())) throw new Error(`${program}: ${stderr()}`);
    return { code, signal, stdout: stdout(), stderr: stderr(), bytes: Buffer.concat(output) };
  });
  return { child, stdout, stderr, finished };
}

/** Runs a program of ours to its end. Options: env, cwd, input. */
export function run(program, args = [], options = {}) {
  const started = start(program, args, options);
  started.child.stdin.end(options.input);
  return started.finished;
}

/**
 * Starts tarn-server on a free loopback port, and stops it when test `t` ends (pass null to do that
 * yourself). `scenes` is a list of paths, or an object of scenes by name. Give `env` back to start
 * again with the same state, or to let `tarn` find the tokens.
 */
export async function startServer(t, scenes = {}, { args = [], env = {}, port = 0 } = {}) {
  const paths = Array.isArray(scenes)
    ? scenes
    : Object.entries(scenes).map(([name, s]) => writeScene(s, name));
  const environment = { XDG_STATE_HOME: scratch(), ...env };
  const started = start("tarn-server", [...paths, "--port", port, ...args], { env: environment });
  const stop = (signal = "SIGTERM") => {
    started.child.kill(signal);
    return started.finished;
  };
  t?.after(() => stop());

  const linkOf = (role) =>
    started.stdout().match(new RegExp(`^\\W*${role}\\b.*?(https?://\\S+)\\s`, "im"))?.[1];
  await eventually(() => {
    if (started.child.exitCode !== null) throw new Error(`tarn-server exited: ${started.stderr()}`);
    return ["watch", "play", "admin"].every(linkOf);
  }, "the server's links");
  const url = started.stdout().match(/^listening on (\S+)/)[1];
  const links = { watch: linkOf("watch"), play: linkOf("play"), admin: linkOf("admin") };
  const tokenOf = (link) => new URLSearchParams(new URL(link).hash.slice(1)).get("token");
  const tokens = Object.fromEntries(Object.entries(links).map(([role, link]) => [role, tokenOf(link)]));
  tokens.admin ??= environment.TARN_TOKEN;

  const request = (path, { role = "admin", headers, ...rest } = {}) => {
    const authorization = tokens[role] ? { Authorization: `Bearer ${tokens[role]}` } : {};
    return fetch(url + path, { headers: { ...authorization, ...headers }, ...rest });
  };
  return {
    ...started,
    url,
    port: Number(new URL(url).port),
    env: environment,
    paths,
    links,
    tokens,
    stop,
    /** fetch() with a role's token; `role: null` sends none. */
    request,
    socketUrl: (world, query = "") => `${url.replace(/^http/, "ws")}/ws/${encodeURIComponent(world)}${query}`,
    /** Posts a command, or an array of them, and gives the reply. */
    async send(world, command, role = "admin") {
      const path = `/api/worlds/${encodeURIComponent(world)}/commands`;
      return (await request(path, { role, method: "POST", body: JSON.stringify(command) })).json();
    },
  };
}
