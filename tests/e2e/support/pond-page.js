// Using a pond's page as a person does.
import { until } from "./browser.js";

export const SMALL = { kind: "pond", width: 240, height: 135 };

export const linkTo = (server, role, world = "pond", query = "") =>
  `${server.url}/?world=${encodeURIComponent(world)}${query}#token=${server.tokens[role]}`;

/** Where the centre of a cell is in the viewport. */
export function screenOf(page, [x, y]) {
  return page.evaluate(
    (cell) => {
      const canvas = document.querySelector("#water");
      const box = canvas.getBoundingClientRect();
      return [
        box.left + ((cell.x + 0.5) * box.width) / canvas.width,
        box.top + ((cell.y + 0.5) * box.height) / canvas.height,
      ];
    },
    { x, y },
  );
}

export async function clickCell(page, cell) {
  await page.mouse.click(...(await screenOf(page, cell)));
}

/** Drags through the cells in single jumps, as the fastest of mice would. */
export async function drag(page, first, ...rest) {
  await page.mouse.move(...(await screenOf(page, first)));
  await page.mouse.down();
  for (const cell of rest) await page.mouse.move(...(await screenOf(page, cell)));
  await page.mouse.up();
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const pick = (page, name) => page.getByRole("radio", { name, exact: true }).check();

export const heightAt = (page, cell) => page.evaluate(([x, y]) => window.tarn.view.heightAt(x, y), cell);

/** The colour that the canvas shows at a cell, as [red, green, blue]. */
export function colourAt(page, cell) {
  const read = ([x, y]) => [
    ...document.querySelector("#water").getContext("2d").getImageData(x, y, 1, 1).data,
  ];
  return page.evaluate(read, cell).then((colour) => colour.slice(0, 3));
}

/** Waits until one of the pond's settings has a value. */
export function untilSetting(page, name, value) {
  return until(page, (wanted) => window.tarn.view?.[wanted.name] === wanted.value, { name, value });
}

/** Gives a list that fills with the commands that the page sends. Call it before the page connects. */
export function recordCommands(page) {
  const commands = [];
  page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => {
      const command = JSON.parse(payload);
      if (command.op !== "ping") commands.push(command);
    });
  });
  return commands;
}
