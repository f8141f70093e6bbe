// Headless Chromium for the viewer's tests.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

const PATIENCE_MS = 60_000;

export const DESKTOP = { viewport: { width: 960, height: 640 } };
export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2.5,
  hasTouch: true,
  isMobile: true,
};

export function launchBrowser() {
  const candidates = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const executablePath = candidates.find(existsSync);
  assert.ok(executablePath, "chromium is not on the PATH");
  return chromium.launch({
    executablePath,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--no-first-run",
    ],
  });
}

/**
 * A blank page with storage of its own. It closes when test `t` ends, and fails the test if a script
 * threw or broke the content security policy.
 */
export async function newPage(t, browser, device = DESKTOP) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on(
    "console",
    (line) => line.text().includes("Content Security Policy") && faults.push(line.text()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context.newPage();
}

/** Waits until `condition(argument)`, run in the page, is true. */
export function until(page, condition, argument) {
  return page.waitForFunction(condition, argument, { polling: 25 });
}

/** Opens a link to a world, and waits until the page holds an exact copy of it. */
export async function openViewer(t, browser, link, device = DESKTOP) {
  const page = await newPage(t, browser, device);
  await page.goto(link);
  await until(page, () => window.tarn?.sync === "exact");
  return page;
}

/** Waits until the page has played the tick. */
export function reachTick(page, tick) {
  return until(page, (wanted) => window.tarn.tick > wanted, tick);
}

/** Waits for one more of the server's checksums to agree, and sees that none has failed. */
export async function confirmSync(page) {
  await until(page, (tick) => window.tarn.checkedTick > tick, await page.evaluate(() => window.tarn.tick));
  assert.equal(await page.evaluate(() => window.tarn.resyncs), 0);
}
