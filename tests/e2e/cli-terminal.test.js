import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import { fresh, tarn } from "./support/cli.js";
import { BIN, eventually, startServer } from "./support/programs.js";

/** Runs `tarn watch` in a tmux server of its own. Afterwards the pane shows its exit status and modes. */
function watchInTmux(t, link) {
  const socket = fresh("tmux");
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args], { encoding: "utf8" });
  const script = '"$0" watch "$1"; echo "status $?"; stty -a; cat';
  tmux("new-session", "-d", "-x", "80", "-y", "21", "sh", "-c", script, join(BIN, "tarn"), link);
  t.after(() => tmux("kill-server"));
  return {
    tmux,
    shows: (pattern) => eventually(() => pattern.test(tmux("capture-pane", "-p", "-e")), String(pattern)),
    click: (column, row) => tmux("send-keys", "-l", `\x1b[<0;${column};${row}M\x1b[<0;${column};${row}m`),
  };
}

const POND = { kind: "pond", title: "Koi", width: 160, height: 80, script: [{ op: "set", paused: true }] };

test("a terminal shows colour, a click drops where it points, and q puts all back", async (t) => {
  const server = await startServer(t, { pond: POND });
  const { tmux, shows, click } = watchInTmux(t, server.links.play);
  await shows(/38;2;\d+;\d+;\d+m[^]*▀[^]*Koi .* click to drop/);

  click(61, 6);
  const heights = await eventually(async () => {
    const { bytes } = await tarn(["watch", server.links.watch, "--dump", "-"]);
    return bytes.some(Boolean) && new Int16Array(Uint8Array.from(bytes).buffer);
  });
  const deepest = heights.indexOf(Math.min(...heights));
  assert.deepEqual([deepest % POND.width, Math.floor(deepest / POND.width)], [121, 22]);

  tmux("resize-window", "-x", "40", "-y", "21");
  await eventually(() => /^\n{5}(▀{40}\n){10}\n{5} Koi/.test(tmux("capture-pane", "-p")));
  tmux("send-keys", "q");
  await shows(/status 0[^]* icanon[^]* echo /);
  assert.equal(tmux("display", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag}"), "0 0 1\n");
});

test("a terminal says when it only watches, and keeps a last error on the screen", async (t) => {
  const server = await startServer(t, { pond: POND });
  const { shows } = watchInTmux(t, server.links.watch);
  await shows(/watching only/);
  await server.request("/api/worlds/pond", { method: "DELETE" });
  await shows(/tarn watch: [^]*status 1/);
});

test("two clicks pour", async (t) => {
  const rack = { kind: "bottles", capacity: 2, bottles: [["red"], ["blue"]] };
  const server = await startServer(t, { rack });
  const { shows, click } = watchInTmux(t, server.links.play);
  await shows(/click a bottle/);
  click(34, 13);
  await shows(/now click one/);
  click(47, 13);
  await shows(/colours differ/);
});
