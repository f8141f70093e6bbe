// Chooses between the front page and a world.
import { setUpChrome } from "./chrome.js";
import { messageOf } from "./dom.js";
import { showFront } from "./front.js";
import { showStatus } from "./messages.js";
import { showWorld } from "./world.js";

const query = new URLSearchParams(location.search);

async function start() {
  if (!("DecompressionStream" in window && "WebAssembly" in window))
    throw new Error("this browser is too old");
  document.body.classList.toggle("embed", query.has("embed"));
  setUpChrome();
  const world = query.get("world") ?? (await showFront({ skipIfOne: !query.has("worlds") }));
  if (world) await showWorld(world, query.get("stream") === "snapshots");
}

start().catch((error) => showStatus("refused", `Tarn could not start: ${messageOf(error)}.`));
