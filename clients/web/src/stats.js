// The small panel of rates, latency and sync.
import { linkPanel } from "./chrome.js";
import { byId, element } from "./dom.js";

/** @typedef {import("./world.js").WorldPage} WorldPage */

const SYNC_NAMES = { none: "Not connected", preview: "Preview", exact: "Exact", snapshots: "Snapshots" };

/** @param {WorldPage} page */
function measure({ player, feed, core }) {
  return {
    ...player.totals,
    bytes: feed.connection.bytesReceived,
    tick: core.progress().tick,
    ms: performance.now(),
  };
}

/** @param {number} bytes */
const formatBytes = (bytes) => (bytes < 1000 ? `${bytes.toFixed(0)} B` : `${(bytes / 1000).toFixed(1)} kB`);

/**
 * @param {WorldPage} page @param {ReturnType<typeof measure>} before @param {ReturnType<typeof measure>} now
 * @param {string} latency
 */
function describe(page, before, now, latency) {
  const seconds = (now.ms - before.ms) / 1000;
  const frames = now.frames - before.frames;
  const ticks = page.sync === "snapshots" ? Math.max(now.tick - before.tick, 0) : now.ticks - before.ticks;
  return {
    Sync: SYNC_NAMES[page.sync],
    "Checksums agreed": page.core.progress().checksums.toLocaleString(),
    Tick: now.tick.toLocaleString(),
    "Tick rate": `${(ticks / seconds).toFixed(0)} /s`,
    "Frame rate": `${(frames / seconds).toFixed(0)} /s`,
    "Work a frame": `${((now.workMs - before.workMs) / Math.max(frames, 1)).toFixed(1)} ms`,
    Received: `${formatBytes((now.bytes - before.bytes) / seconds)}/s`,
    Latency: latency,
  };
}

/** The time there and back. @param {import("./connection.js").Connection} connection */
async function ping(connection) {
  const start = performance.now();
  const { ok } = await connection.send({ op: "ping" });
  return ok ? `${(performance.now() - start).toFixed(0)} ms` : "–";
}

/** @param {WorldPage} page */
export function setUpStats(page) {
  const panel = byId("stats");
  const snapshots = /** @type {HTMLInputElement} */ (byId("use-snapshots"));
  let [before, now] = [measure(page), measure(page)];
  let latency = "–";

  const refresh = () => {
    if (panel.hidden) return;
    ping(page.feed.connection).then((result) => (latency = result));
    const rows = Object.entries(describe(page, before, measure(page), latency));
    byId("figures").replaceChildren(
      ...rows.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]),
    );
    snapshots.checked = page.feed.snapshots;
    snapshots.disabled = page.feed.hello?.kind !== "pond";
  };

  linkPanel(byId("open-stats"), panel);
  byId("open-stats").addEventListener("click", refresh);
  snapshots.onchange = () => page.feed.open(snapshots.checked);
  setInterval(() => {
    [before, now] = [now, measure(page)];
    refresh();
  }, 1000);
}
