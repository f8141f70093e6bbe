// Times the viewer in headless Chromium: `node clients/web/measure.js`, after a build.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, until } from "../../tests/e2e/support/browser.js";
import { linkTo } from "../../tests/e2e/support/pond-page.js";
import { ROOT, startServer } from "../../tests/e2e/support/programs.js";
import { startSlowLink } from "../../tests/e2e/support/sockets.js";

const MEASURING_MS = 4000;
const SLOW_LINK = { offline: false, latency: 20, downloadThroughput: 250_000, uploadThroughput: 250_000 };

const endings = [];

/** Wraps the bridge's two heavy calls in a clock. Runs in the page, before its scripts. */
function clockTheCore() {
  const instantiate = WebAssembly.instantiateStreaming;
  window.spent = { stream_play: 0, picture_draw: 0 };
  WebAssembly.instantiateStreaming = async (...parameters) => {
    const original = (await instantiate(...parameters)).instance.exports;
    const exports = { ...original };
    for (const name of Object.keys(window.spent)) {
      exports[name] = (argument) => {
        const start = performance.now();
        const result = original[name](argument);
        window.spent[name] += performance.now() - start;
        return result;
      };
    }
    return { instance: { exports } };
  };
}

async function frames(page, link) {
  // Thirty drops a second keep all of the water moving.
  await server.send("pond", { op: "rain", rate: 30 });
  await page.addInitScript(clockTheCore);
  await page.goto(link);
  await until(page, () => window.tarn?.sync === "exact" && window.tarn.view.shownImages[0]);
  await sleep(1000);
  const read = () => page.evaluate(() => ({ ...window.spent, ...window.tarn.totals, ms: performance.now() }));
  const before = await read();
  await sleep(MEASURING_MS);
  const after = await read();
  const ratio = (above, below) => (after[above] - before[above]) / (after[below] - before[below]);
  return {
    "step, ms a tick": ratio("stream_play", "ticks"),
    "lit picture, ms a frame": ratio("picture_draw", "frames"),
    "all the page's work, ms a frame": ratio("workMs", "frames"),
    "frames a second": 1000 * ratio("frames", "ms"),
  };
}

/** Chromium shares its limit between connections, and the proxy makes the server feel it. */
async function joining(page, link) {
  const slow = new URL(link);
  slow.port = await startSlowLink({ after: (end) => endings.push(end) }, Number(slow.port), 2_000_000);
  await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", SLOW_LINK);
  const secondsUntil = async (condition) => {
    await until(page, condition);
    return page.evaluate(() => performance.now() / 1000);
  };
  const moving = () => {
    const view = window.tarn?.view;
    return view && Array.from({ length: 1280 }).some((_, x) => view.heightAt(x, 360) !== 0);
  };
  const figures = {};
  await page.goto(slow.href, { waitUntil: "commit" });
  figures["2 Mbit/s: s until water moves"] = await secondsUntil(moving);
  figures["  until exact"] = await secondsUntil(() => window.tarn.sync === "exact");
  figures["  until the floor too"] = await secondsUntil(() => window.tarn.view.shownImages[0]);
  await page.goto("about:blank");
  await page.goto(slow.href, { waitUntil: "commit" });
  figures["  until water moves, second visit"] = await secondsUntil(moving);
  return figures;
}

const server = await startServer(null, [join(ROOT, "scenes/pond.json")]);
const browser = await launchBrowser();
await sleep(2000); // for the rain to spread
for (const measurement of [joining, frames]) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const figures = await measurement(page, linkTo(server, "watch"));
  for (const [name, value] of Object.entries(figures))
    console.log(`${name.padEnd(34)}${value.toFixed(2).padStart(7)}`);
  await page.close();
}
await browser.close();
await server.stop();
for (const end of endings) end();
