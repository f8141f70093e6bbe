// What surrounds every world: the header, full screen, panels, and fading out of the way.
import { byId } from "./dom.js";

const IDLE_AFTER_MS = 4000;

/** @param {import("./view.js").Hello} hello */
export function showHeader({ world, title, role }) {
  document.title = `${title || world} · Tarn`;
  byId("title").textContent = title || world;
  byId("watching").hidden = role !== "watch";
}

/** @param {number} count */
export function showViewers(count) {
  byId("viewers").textContent = `${count.toLocaleString()} here`;
}

/** Makes a button show and hide a panel. @param {HTMLElement} opener @param {HTMLElement} panel */
export function linkPanel(opener, panel) {
  /** @param {boolean} open */
  const show = (open) => {
    panel.hidden = !open;
    opener.ariaExpanded = String(open);
    (open ? panel : opener).focus();
  };
  panel.hidden = true;
  panel.tabIndex = -1;
  opener.ariaExpanded = "false";
  opener.addEventListener("click", () => show(opener.ariaExpanded === "false"));
  panel.querySelector(".close")?.addEventListener("click", () => show(false));
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
}

/** @param {string} id */
export function openDialog(id) {
  /** @type {HTMLDialogElement} */ (byId(id)).showModal();
}

/**
 * Runs the action for a key, in lower case, unless the key is being typed into something.
 * @param {Record<string, () => unknown>} actions by key; "ctrl+z" also means the Mac's command key
 * @param {AbortSignal} [signal]
 */
export function addShortcuts(actions, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const typing =
      event.target instanceof Element && event.target.closest("dialog, select, input[type=text]");
    const action = actions[(event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase()];
    if (typing || event.altKey || !action) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", listener, { signal });
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

function fadeWhenIdle() {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const stir = () => {
    document.body.classList.remove("idle");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.add("idle"), IDLE_AFTER_MS);
  };
  for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, stir);
  stir();
}

/** The dock grows and shrinks with the tool in hand; the style sheets need its height. */
function publishDockHeight() {
  const dock = byId("dock");
  const publish = () => document.body.style.setProperty("--dock-height", `${dock.offsetHeight}px`);
  new ResizeObserver(publish).observe(dock);
}

export function setUpChrome() {
  byId("full-screen").hidden = !document.fullscreenEnabled;
  byId("full-screen").onclick = toggleFullScreen;
  byId("open-help").onclick = () => openDialog("help");
  addShortcuts({ f: toggleFullScreen, "?": () => openDialog("help") });
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
  fadeWhenIdle();
  publishDockHeight();
}
