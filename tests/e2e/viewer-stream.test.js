// The viewer as a client: sync, links, reconnecting, hidden tabs, slow links and slow devices.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect, createServer as createTcpServer } from "node:net";
import { after, test } from "node:test";
import { confirmSync, launchBrowser, newPage, openViewer, reachTick, until } from "./support/browser.js";
import { clickCell, colourAt, heightAt, linkTo, press, SMALL } from "./support/pond-page.js";
import { eventually, startServer } from "./support/programs.js";
import { currentTick, startSlowLink } from "./support/sockets.js";

const browser = await launchBrowser();
after(() => browser.close());

const RAINY = { ...SMALL, script: [{ op: "rain", rate: 20 }] };
const PAUSED = { ...SMALL, script: [{ op: "set", paused: true }] };

const untilSync = (page, sync) => until(page, (wanted) => window.tarn?.sync === wanted, sync);
const untilStatus = (page, text) => page.getByRole("alert").filter({ hasText: text }).waitFor();
const devTools = (page) => page.context().newCDPSession(page);

test("a click in one page changes both, and their checksums agree with the server's", async (t) => {
  const server = await startServer(t, { pond: PAUSED });
  const player = await openViewer(t, browser, linkTo(server, "play"));
  const watcher = await openViewer(t, browser, linkTo(server, "watch"));
  await watcher.getByText("2 here").waitFor();
  const calm = await colourAt(watcher, [102, 62]);

  await clickCell(player, [100, 60]);
  for (const page of [player, watcher]) {
    await eventually(async () => (await heightAt(page, [100, 60])) === -2400);
    await eventually(async () => String(await colourAt(page, [102, 62])) !== String(calm));
  }
  await server.send("pond", { op: "set", paused: false });
  await Promise.all([player, watcher].map(confirmSync));

  await watcher.getByText("Watching only", { exact: true }).waitFor();
  await clickCell(watcher, [50, 50]);
  await watcher.getByRole("status").getByText("You are watching only").waitFor();
  await press(watcher, "Statistics");
  await watcher.locator("#figures", { hasText: /Exact.*Latency\d+ ms/ }).waitFor();
});

test("the token leaves the address bar, and each tab keeps its role", async (t) => {
  const server = await startServer(t, { pond: SMALL });
  const first = await openViewer(t, browser, linkTo(server, "admin"));
  assert.equal(first.url(), `${server.url}/?world=pond`);
  const roleAfter = async (page, navigation) => {
    await navigation;
    await untilSync(page, "exact");
    return page.evaluate(() => window.tarn.role);
  };

  const second = await first.context().newPage();
  assert.equal(await roleAfter(second, second.goto(first.url())), "admin");
  await second.goto(linkTo(server, "watch"));
  await until(second, () => window.tarn?.role === "watch");
  assert.equal(await roleAfter(first, first.reload()), "admin");
});

test("a refusal and a missing world are said plainly", async (t) => {
  const server = await startServer(t, { pond: SMALL });
  const page = await newPage(t, browser);
  await page.goto(`${server.url}/?world=pond#token=wrong`);
  await untilStatus(page, "Refused: this link is wrong or out of date");
  await page.goto(`${server.url}/`);
  await untilStatus(page, "Ask whoever runs this server for a link");
  await page.goto(linkTo(server, "play", "<b>lake</b>"));
  await untilStatus(page, "there is no world named “<b>lake</b>”");
});

test("the page says that it is disconnected, and comes back by itself", async (t) => {
  const server = await startServer(t, { pond: RAINY });
  const page = await openViewer(t, browser, linkTo(server, "play"));
  await server.stop();
  await untilStatus(page, "Disconnected");

  await startServer(t, server.paths, { env: server.env, port: server.port });
  await untilSync(page, "exact");
  await confirmSync(page);
  assert.equal(await page.locator("#status").textContent(), "");
});

test("a copy that has gone wrong is noticed and replaced", async (t) => {
  const server = await startServer(t, { pond: SMALL });
  const page = await newPage(t, browser);
  let spoil = false;
  await page.routeWebSocket(/ws\/pond/, (socket) => {
    socket.connectToServer().onMessage((message) => {
      // A drop's strength of -3000 is these two bytes on the wire.
      const at = spoil && typeof message !== "string" ? message.indexOf(Buffer.from([0xef, 0x2e])) : -1;
      if (at >= 0) [message[at + 1], spoil] = [0x2f, false];
      socket.send(message);
    });
  });
  await page.goto(linkTo(server, "watch"));
  await untilSync(page, "exact");

  spoil = true;
  await server.send("pond", { op: "drop", x: 100, y: 60, strength: -3000 });
  await until(page, () => window.tarn.resyncs === 1);
  const { tick } = await server.send("pond", { op: "drop", x: 50, y: 50 });
  await until(page, (past) => window.tarn.sync === "exact" && window.tarn.checkedTick > past, tick);
  assert.equal(await page.evaluate(() => window.tarn.resyncs), 1);
});

test("a second hello, as from a server whose clock has slipped, loses nothing", async (t) => {
  const server = await startServer(t, { pond: RAINY });
  const page = await newPage(t, browser);
  let greetAgain;
  await page.routeWebSocket(/ws\/pond/, (socket) => {
    socket.connectToServer().onMessage((message) => {
      greetAgain ??= () => socket.send(message);
      socket.send(message);
    });
  });
  await page.goto(linkTo(server, "watch"));
  await untilSync(page, "exact");
  greetAgain();
  await reachTick(page, (await currentTick(server)) + 5);
});

test("the page works under a path prefix", async (t) => {
  const server = await startServer(t, { pond: { ...SMALL, floor: "art:pebbles" } });
  const strays = [];
  const proxy = createTcpServer((client) => {
    const upstream = connect(server.port, "127.0.0.1");
    client.on("data", (chunk) => {
      const text = chunk.toString("latin1");
      if (/^(GET|POST) (?!\/water\/)/.test(text)) strays.push(text);
      upstream.write(text.replace(/^(GET|POST) \/water/, "$1 "), "latin1");
    });
    client.on("error", () => {}).on("close", () => upstream.destroy());
    upstream.on("error", () => {}).pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  const link = `http://127.0.0.1:${proxy.address().port}/water/#token=${server.tokens.play}`;
  const page = await openViewer(t, browser, link);
  await until(page, () => window.tarn.view.shownImages[0]);
  assert.deepEqual(strays, []);
});

test("a hidden tab holds no backlog, and a frozen one is current on return", async (t) => {
  const server = await startServer(t, { pond: RAINY });
  const page = await openViewer(t, browser, linkTo(server, "play"));

  // Headless Chromium never hides a tab, so do what hiding does: set the flag and hold back frames.
  await page.evaluate(async () => {
    const request = window.requestAnimationFrame;
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    const held = await new Promise((resolve) => (window.requestAnimationFrame = resolve));
    window.reveal = () => {
      delete document.hidden;
      window.requestAnimationFrame = request;
      request(held);
    };
  });
  const { frames } = await page.evaluate(() => window.tarn.totals);
  await reachTick(page, (await currentTick(server)) + 45);
  await until(page, () => window.tarn.queued === 0);
  assert.equal(await page.evaluate(() => window.tarn.totals.frames), frames);
  await page.evaluate(() => window.reveal());
  await until(page, (before) => window.tarn.totals.frames > before, frames);

  await page.evaluate(() => {
    document.dispatchEvent(new Event("freeze"));
    window.whileFrozen = window.tarn.connection;
  });
  assert.equal(await page.evaluate(() => window.whileFrozen), "closed");
  await reachTick(page, (await currentTick(server)) + 5);
  await untilSync(page, "exact");
  await confirmSync(page);
});

test("on a slow link the water moves in a preview, and is then exact", async (t) => {
  const rain = { op: "rain", rate: 600, strength: -8000, radius: 3 };
  const server = await startServer(t, {
    pond: { ...SMALL, width: 640, height: 360, damping: 9, script: [rain] },
  });
  await eventually(async () => (await currentTick(server)) > 60);
  const page = await newPage(t, browser);
  const port = await startSlowLink(t, server.port, 2_000_000);
  await page.goto(linkTo({ ...server, url: `http://127.0.0.1:${port}` }, "watch"));
  await until(page, () => window.tarn?.sync === "preview" && window.tarn.view.heightAt(320, 180) !== 0);
  await untilSync(page, "exact");
  await confirmSync(page);
});

test("a device that cannot keep up changes to snapshots by itself", async (t) => {
  const heavy = { ...RAINY, width: 640, height: 360, damping: 0 };
  const server = await startServer(t, { pond: heavy });
  const page = await openViewer(t, browser, linkTo(server, "play"));
  const session = await devTools(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 15 });
  await server.send("pond", { op: "set", steps_per_tick: 64 });
  await page.getByRole("status").getByText("now shows snapshots").waitFor();
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });

  await untilSync(page, "snapshots");
  await server.send("pond", [{ op: "set", paused: true }, { op: "reset" }]);
  await server.send("pond", { op: "drop", x: 300, y: 200, radius: 30, strength: 4096 });
  await eventually(async () => (await heightAt(page, [300, 200])) === 4096);
});

test("the share dialog's line of HTML puts a live pond on another site", async (t) => {
  let line = "";
  const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(line));
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    site.close();
    site.closeAllConnections();
  });
  const origin = `http://127.0.0.1:${site.address().port}`;
  const server = await startServer(t, { pond: PAUSED }, { args: ["--allow-embed", origin] });

  const page = await openViewer(t, browser, linkTo(server, "admin"));
  await press(page, "Share");
  await until(page, () => document.querySelector("#share-code").naturalWidth > 0);
  assert.equal(await page.getByLabel("Link", { exact: true }).inputValue(), linkTo(server, "play"));
  line = await page.getByLabel("HTML").inputValue();

  await page.goto(origin);
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await untilSync(frame, "exact");
  assert.equal(await frame.evaluate(() => window.tarn.role), "play");
  assert.equal(await frame.getByRole("button").count(), 0);
  await frame.locator("#water").click();
  await eventually(async () => (await heightAt(frame, [120, 67])) < 0);
});
