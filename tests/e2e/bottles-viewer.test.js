// The water-sort game, played in real browsers against a real server.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { confirmSync, launchBrowser, openViewer, PHONE, until } from "./support/browser.js";
import { startServer } from "./support/programs.js";

const PUZZLE = {
  kind: "bottles",
  capacity: 2,
  bottles: [["red", "blue"], ["blue", "red"], [], ["green"], ["green"]],
};

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const bottle = (page, number) => page.getByRole("button", { name: new RegExp(`^Bottle ${number},`) });
const view = (page) => page.evaluate(() => window.tarn.view);
const untilMoves = (page, moves) => until(page, (wanted) => window.tarn.view?.moves === wanted, moves);
const untilTilt = (page, angle) => until(page, (wanted) => window.tarn.view?.tilts[0] === wanted, angle);

test("two pages finish one puzzle together, by mouse, touch and keyboard", async (t) => {
  const server = await startServer(t, { rack: PUZZLE });
  const desk = await openViewer(t, browser, server.links.play);
  const phone = await openViewer(t, browser, server.links.play, { ...PHONE, deviceScaleFactor: 1 });

  for (const number of [0, 2]) await bottle(desk, number).click();
  await untilMoves(phone, 1);
  // Bottle 0 is still in the air, so the page holds this pour back rather than have it refused.
  for (const number of [1, 0]) await bottle(phone, number).tap();
  await untilMoves(desk, 2);
  for (const key of ["ArrowRight", "Enter", "ArrowRight", "Space"]) await desk.keyboard.press(key);
  await untilMoves(phone, 3);

  await phone.getByRole("button", { name: "Hint" }).tap();
  await until(phone, () => window.tarn.view?.hint);
  const { from, to } = (await view(phone)).hint;
  for (const number of [from, to]) await bottle(phone, number).tap();

  for (const page of [desk, phone]) {
    await page.getByText("in 4 moves").waitFor();
    await confirmSync(page);
  }
  assert.deepEqual((await view(desk)).bottles, (await view(phone)).bottles);

  await phone.getByRole("button", { name: "Next puzzle" }).tap();
  await until(desk, () => window.tarn.view?.solved === false);
});

test("a player is told why a pour is illegal, can undo, tilts by dragging, and deals", async (t) => {
  const server = await startServer(t, { rack: PUZZLE });
  const page = await openViewer(t, browser, server.links.play);

  for (const number of [0, 3]) await bottle(page, number).click();
  await page.getByText("The top colours differ").waitFor();
  for (const number of [0, 2]) await bottle(page, number).click();
  await untilMoves(page, 1);
  await page.keyboard.press("u");
  await untilMoves(page, 0);

  await page.getByRole("button", { name: "Tilt" }).click();
  const { x, y, width, height } = await bottle(page, 0).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + height / 2, y, { steps: 3 });
  await until(page, () => Math.abs(window.tarn.view?.tilts[0] + 100) <= 2);
  await page.mouse.up();
  await untilTilt(page, 0);
  await page.keyboard.press("Shift+ArrowLeft");
  await untilTilt(page, 15);

  await page.getByRole("button", { name: "New", exact: true }).click();
  await page.getByLabel("Colours").fill("12");
  await page.getByRole("button", { name: "Deal" }).click();
  await bottle(page, 13).waitFor();
  await confirmSync(page);
});

/** How many pixels over the bottles' lips are the blue of the liquid. */
function blueInTheAir() {
  const canvas = document.querySelector(".rack canvas");
  const rows = document.querySelector(".rack-bottles button").offsetTop + 20;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, rows);
  return data.filter((blue, at) => at % 4 === 2 && blue > 220 && data[at - 2] < 80).length;
}

test("one who only watches has no moves, and sees the liquid in the air", async (t) => {
  const server = await startServer(t, { rack: PUZZLE });
  const page = await openViewer(t, browser, server.links.watch);
  assert.ok(await bottle(page, 0).isDisabled());
  assert.equal(await page.getByRole("button", { name: "Hint" }).count(), 0);
  assert.equal(await page.evaluate(blueInTheAir), 0);

  // A slow page may miss one pour altogether, so pour until it has seen one.
  let seen = false;
  const watching = until(page, blueInTheAir).finally(() => (seen = true));
  while (!seen) {
    await server.send("rack", { op: "reset" });
    const { tick } = await server.send("rack", { op: "pour", from: 0, to: 2 }, "play");
    await Promise.race([watching, until(page, (end) => window.tarn.tick > end, tick + 90)]);
  }
  await watching;
});
