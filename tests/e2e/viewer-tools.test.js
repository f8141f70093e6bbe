// What a person does in the viewer: pointing, drawing, uploading, locking and managing worlds.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  confirmSync,
  launchBrowser,
  newPage,
  openViewer,
  PHONE,
  reachTick,
  until,
} from "./support/browser.js";
import {
  clickCell,
  colourAt,
  drag,
  heightAt,
  linkTo,
  pick,
  press,
  recordCommands,
  screenOf,
  SMALL,
  untilSetting,
} from "./support/pond-page.js";
import { CASES, eventually, run, scratch, startServer, writeScene } from "./support/programs.js";

const browser = await launchBrowser();
after(() => browser.close());

const PAUSED = { ...SMALL, script: [{ op: "set", paused: true }] };

async function openRecorded(t, link, device) {
  const page = await newPage(t, browser, device);
  const commands = recordCommands(page);
  await page.goto(link);
  await until(page, () => window.tarn?.view);
  return { page, commands };
}

/** Whether each cell is wall: a drop over the whole of a paused pond leaves only walls at zero. */
async function areWalls(server, page, cells) {
  const { tick } = await server.send("pond", { op: "drop", x: 120, y: 67, radius: 400, strength: 100 });
  await reachTick(page, tick);
  return Promise.all(cells.map(async (cell) => (await heightAt(page, cell)) === 0));
}

const untilWalls = (server, page, cells, expected) =>
  eventually(
    async () => String(await areWalls(server, page, cells)) === String(expected),
    `walls at ${cells}`,
  );

async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return download.path();
}

test("the pointer lands on the right cell after resize, scroll and zoom, at pixel ratio 2.5", async (t) => {
  const server = await startServer(t, { pond: PAUSED });
  const { page, commands } = await openRecorded(t, linkTo(server, "play"), PHONE);
  const session = await page.context().newCDPSession(page);

  // Fingers are placed in the visual viewport, which a pinch zooms and scrolls.
  async function tapLandsOn(cell) {
    const [x, y] = await screenOf(page, cell);
    const view = await page.evaluate(() => [visualViewport.offsetLeft, visualViewport.offsetTop]);
    commands.length = 0;
    await page.touchscreen.tap(x - view[0], y - view[1]);
    const drop = await eventually(() => commands[0]);
    assert.deepEqual([drop.op, drop.x, drop.y], ["drop", ...cell]);
  }

  for (const corner of [
    [0, 0],
    [239, 134],
    [17, 101],
  ])
    await tapLandsOn(corner);
  await press(page, "Fill the window");
  await tapLandsOn([110, 40]);
  await press(page, "Fill the window");
  await page.setViewportSize({ width: 733, height: 411 });
  await tapLandsOn([201, 53]);
  await session.send("Emulation.setPageScaleFactor", { pageScaleFactor: 2 });
  await page.evaluate(() => document.querySelector("#dock button").scrollIntoView());
  await tapLandsOn([100, 90]);
});

test("each finger leaves an unbroken wake, however fast", async (t) => {
  const server = await startServer(t, { pond: PAUSED });
  const page = await openViewer(t, browser, linkTo(server, "play"), PHONE);
  const session = await page.context().newCDPSession(page);
  const rows = [30, 100];
  for (const [type, column] of [
    ["touchStart", 10],
    ["touchMove", 90],
    ["touchMove", 230],
  ]) {
    const places = await Promise.all(rows.map((row) => screenOf(page, [column, row])));
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: places.map(([x, y], id) => ({ x, y, id })),
    });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  const unbroken = (row) =>
    Array.from({ length: 220 }, (_, at) => window.tarn.view.heightAt(10 + at, row)).every(
      (height) => height < -500,
    );
  for (const row of rows) await until(page, unbroken, row);
  assert.equal(await heightAt(page, [120, 65]), 0);
});

test("a swipe beside the water does not leave the page", async (t) => {
  const server = await startServer(t, { pond: SMALL });
  const page = await openViewer(t, browser, linkTo(server, "play"), PHONE);
  await confirmSync(page);
  const session = await page.context().newCDPSession(page);
  for (const [type, x] of [
    ["touchStart", 16],
    ["touchMove", 146],
    ["touchMove", 370],
  ])
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: 150 }] });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await confirmSync(page);
  assert.ok(page.url().startsWith(server.url));
});

test("walls are drawn in every shape, erased, and undone a gesture at a time", async (t) => {
  const server = await startServer(t, { pond: PAUSED });
  const page = await openViewer(t, browser, linkTo(server, "admin"));
  const inside = [
    [40, 10],
    [60, 25],
    [100, 30],
    [150, 20],
    [200, 30],
    [60, 70],
  ];
  await press(page, "Wall");
  await drag(page, [10, 10], [60, 10], [60, 40]);
  await pick(page, "Line");
  await drag(page, [90, 10], [110, 50]);
  await pick(page, "Box");
  await drag(page, [160, 30], [140, 10]);
  await pick(page, "Disc");
  await drag(page, [200, 20], [215, 20]);
  await pick(page, "Polygon");
  for (const corner of [
    [30, 60],
    [90, 60],
    [60, 95],
    [30, 60],
  ])
    await clickCell(page, corner);
  await untilWalls(server, page, [...inside, [30, 30], [35, 90]], [...inside.map(() => true), false, false]);

  await press(page, "Erase");
  await drag(page, [40, 10], [60, 25], [100, 30]);
  await untilWalls(server, page, inside, [false, false, false, true, true, true]);
  await press(page, "Undo");
  await untilWalls(server, page, inside, [true, true, true, true, true, true]);
  await page.keyboard.press("Control+z");
  await untilWalls(server, page, inside, [true, true, true, true, true, false]);

  const open = await colourAt(page, [170, 80]);
  await press(page, "Slow water");
  await drag(page, [150, 80], [190, 80]);
  await eventually(async () => String(await colourAt(page, [170, 80])) !== String(open));
  await confirmSync(page);
});

test("the keyboard alone makes waves, draws, measures and steps", async (t) => {
  const server = await startServer(t, { pond: PAUSED });
  const page = await openViewer(t, browser, linkTo(server, "admin"));
  const type = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  while (await page.evaluate(() => document.activeElement.id !== "water")) await type("Tab");
  await type("ArrowRight Shift+ArrowDown Enter");
  await eventually(async () => (await heightAt(page, [123, 68])) === -2400);

  await type("7 Enter ArrowRight ArrowRight ArrowRight ArrowRight ArrowUp ArrowUp ArrowUp Enter");
  await page.getByText("15.0 cells at 36.9°").waitFor();
  await type("2 Enter");
  await untilWalls(server, page, [[135, 59]], [true]);
  await type(". .");
  await untilSetting(page, "steps", 2);
  await type("p");
  await untilSetting(page, "paused", 0);
});

test("sources are placed, tuned, moved and removed", async (t) => {
  const server = await startServer(t, { pond: PAUSED });
  const page = await openViewer(t, browser, linkTo(server, "admin"));
  const untilSources = (expected) =>
    until(
      page,
      (wanted) => {
        const sources = window.tarn.view.oscillators.map((s) => [
          s.x,
          s.y,
          s.x1,
          s.y1,
          s.shiftX,
          s.frequency,
        ]);
        return JSON.stringify(sources) === JSON.stringify(wanted);
      },
      expected,
    );
  await press(page, "Source");
  await clickCell(page, [50, 50]);
  await pick(page, "Line");
  await drag(page, [100, 20], [100, 80]);
  await pick(page, "Moving");
  await drag(page, [150, 40], [200, 40]);
  const [line, moving] = [
    [100, 20, 100, 80, 0, 2],
    [150, 40, 150, 40, 50, 2],
  ];
  await untilSources([[50, 50, 50, 50, 0, 2], line, moving]);

  await drag(page, [50, 50], [30, 60]);
  await untilSources([[30, 60, 30, 60, 0, 2], line, moving]);
  await page.getByRole("slider", { name: "Frequency" }).fill("3.5");
  await untilSources([[30, 60, 30, 60, 0, 3.5], line, moving]);
  await press(page, "Remove");
  await untilSources([line, moving]);
});

test("a probe's CSV has a sample for every tick, equal to the simulation's", async (t) => {
  const source = { op: "oscillator", x: 60, y: 60, strength: 3000 };
  const scene = writeScene({ ...SMALL, damping: 0, edges: "absorbing", script: [source] });
  const server = await startServer(t, [scene]);
  const page = await openViewer(t, browser, linkTo(server, "admin"));
  await press(page, "Probe");
  await clickCell(page, [80, 60]);
  await page.getByText(/([2-9]|\d\d) s kept/).waitFor();

  const [header, ...lines] = readFileSync(await save(page, "Export CSV"), "utf8")
    .trim()
    .split("\r\n");
  assert.equal(header, "tick,step,probe1_x80_y60");
  const rows = lines.map((line) => line.split(",").map(Number));
  assert.ok(rows.length >= 60 && rows.every(([tick], at) => tick === rows[0][0] + at));
  const [tick, , height] = rows.findLast((row) => row[2] !== 0);
  const dump = join(scratch(), "dump");
  await run("tarn", ["sim", scene, "--ticks", tick, "--dump", dump]);
  assert.equal(readFileSync(dump).readInt16LE(2 * (60 * SMALL.width + 80)), height);
});

test("the lock decides whether a player has the tools", async (t) => {
  const server = await startServer(t, { pond: PAUSED });
  const admin = await openViewer(t, browser, linkTo(server, "admin"));
  const player = await openViewer(t, browser, linkTo(server, "play"));
  const wallTool = player.getByRole("button", { name: "Wall" });
  assert.equal(await wallTool.count(), 0);

  await press(admin, "Settings");
  await admin.getByLabel("Players can edit").click();
  await wallTool.click();
  await clickCell(player, [50, 50]);
  await untilWalls(server, admin, [[50, 50]], [true]);
  await pick(admin, "Height");
  await admin.getByRole("slider", { name: "Speed" }).fill("4");
  await admin.getByRole("slider", { name: "Rain" }).fill("12");
  for (const [name, value] of Object.entries({ view: 1, stepsPerTick: 4, rain: 12 }))
    await untilSetting(player, name, value);

  await admin.getByLabel("Players can edit").click();
  await wallTool.waitFor({ state: "hidden" });
  await player.getByRole("button", { name: "Ripple", pressed: true }).waitFor();
});

test("a dropped floor and an uploaded barrier reach every viewer; a bad file is named", async (t) => {
  const server = await startServer(t, { pond: { ...PAUSED, light: false } });
  const admin = await openViewer(t, browser, linkTo(server, "admin"));
  const watcher = await openViewer(t, browser, linkTo(server, "watch"));

  const dataTransfer = await admin.evaluateHandle(async () => {
    const context = new OffscreenCanvas(50, 40).getContext("2d");
    context.fillStyle = "rgb(200 40 90)";
    context.fillRect(0, 0, 50, 40);
    const transfer = new DataTransfer();
    transfer.items.add(new File([await context.canvas.convertToBlob()], "rose.png"));
    return transfer;
  });
  await admin.dispatchEvent("#water", "drop", { dataTransfer });
  await eventually(async () => String(await colourAt(watcher, [5, 5])) === "200,40,90");

  const leaf = readFileSync(join(CASES, "picture/leaf.png"));
  const upload = (name, buffer) =>
    admin.setInputFiles("input[name=barrier]", { name, mimeType: "image/png", buffer });
  await upload("léaf cut.png", leaf.subarray(0, leaf.length >> 1));
  await admin
    .getByRole("status")
    .getByText(/léaf cut\.png.*(short|truncated)/)
    .waitFor();
  await upload("leaf.png", leaf);
  await until(watcher, () => window.tarn.view.shownImages.every(Boolean));
  await confirmSync(watcher);
});

test("the front page lists worlds; a saved scene and a preset make new ones", async (t) => {
  const wall = { op: "wall", x0: 10, y0: 10, x1: 20, y1: 20 };
  const tank = { ...SMALL, title: "<i>Tank</i>", script: [wall, { op: "probe", x: 7, y: 9 }] };
  const server = await startServer(t, { pond: SMALL, tank });
  const page = await newPage(t, browser);
  await page.goto(`${server.url}/#token=${server.tokens.admin}`);
  await until(
    page,
    () => [...document.querySelectorAll("#worlds img")].filter((image) => image.naturalWidth).length === 2,
  );
  await page.getByRole("link", { name: "<i>Tank</i>" }).click();
  await press(page, "Settings");
  const buffer = readFileSync(await save(page, "Save scene"));

  await press(page, "Open a preset or file…");
  await page.getByLabel("Start from").selectOption({ label: "A scene file…" });
  await page.setInputFiles("#create-file", { name: "tank.json", mimeType: "application/json", buffer });
  await press(page, "Create");
  await page.waitForURL(/world=tank-2/);
  await until(page, () => window.tarn?.view?.probes[0]?.x === 7);

  await page.getByRole("link", { name: "All worlds" }).click();
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete tank-2");
  await until(page, () => document.querySelectorAll("#worlds li").length === 2);
  await press(page, "New world…");
  await page.getByLabel("Start from").selectOption("lens");
  await press(page, "Create");
  await until(page, () => window.tarn?.view?.oscillators.length > 0);
});
