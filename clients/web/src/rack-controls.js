// The game's buttons, and the panel that deals a new game.
import { button, byId, element, iconButton } from "./dom.js";

/** @typedef {Record<"undo" | "reset" | "hint" | "free" | "symbols", () => unknown>} Actions */

const DEAL_FIELDS = [
  { name: "colours", label: "Colours", min: 2, max: 16 },
  { name: "capacity", label: "Layers", min: 2, max: 16 },
  { name: "empty", label: "Empty", min: 1, max: 8 },
];

const KEYS = {
  "Choose a bottle": "← ↑ ↓ →",
  "Pick it up, or pour into it": "Enter",
  "Put it down": "Esc",
  "Tilt it": "Shift ← →",
  Undo: "U",
  Hint: "H",
  "New game": "N",
  "Tilt by dragging": "T",
  Symbols: "S",
  "Full screen": "F",
};

/** Lists the game's keys in the page's help, for as long as the view lasts. @param {AbortSignal} signal */
function listKeys(signal) {
  const rows = Object.entries(KEYS).flatMap(([action, keys]) => [
    element("dt", {}, action),
    element("dd", {}, ...keys.split(" ").flatMap((key) => [" ", element("kbd", {}, key)])),
  ]);
  const list = element("dl", { className: "rack-keys" }, ...rows);
  byId("help").append(list);
  signal.addEventListener("abort", () => list.remove());
}

/** @param {(typeof DEAL_FIELDS)[number]} field */
function dealSlider({ name, label, min, max }) {
  const value = element("span", { className: "value" });
  const input = element("input", { type: "range", name, min: String(min), max: String(max) });
  input.oninput = () => (value.textContent = input.value);
  return { input, row: element("label", { className: "slider" }, element("span", {}, label), input, value) };
}

export class RackControls {
  #moves = element("span", { className: "rack-moves" });
  #banner = element("div", { className: "rack-banner", hidden: true });
  #score = element("p");
  #panel = element("section", { className: "panel", ariaLabel: "New game", hidden: true });
  #sliders = DEAL_FIELDS.map(dealSlider);
  #buttons;
  #send;
  /** @type {Record<string, number>} */
  #dealt = {};

  /** @param {import("./view.js").ViewContext} context @param {Actions} actions */
  constructor({ hello, stage, dock, panels, send, signal }, actions) {
    listKeys(signal);
    this.#send = send;
    this.#buttons = {
      undo: iconButton("undo", "Undo", actions.undo),
      reset: iconButton("reset", "Start again", actions.reset),
      hint: button("Hint", actions.hint),
      deal: button("New", () => this.showPanel(Boolean(this.#panel.hidden))),
      free: button("Tilt", actions.free),
      symbols: element("button", { className: "quiet round", title: "Symbols", ariaLabel: "Symbols" }, "★"),
    };
    this.#buttons.symbols.onclick = actions.symbols;
    const playing = hello.role !== "watch";
    const shown = playing ? Object.values(this.#buttons) : [this.#buttons.symbols];
    dock.append(element("div", { className: "bar rack-bar" }, this.#moves, ...shown));

    const again = playing ? [this.#dealButton("Next puzzle", () => ({}))] : [];
    this.#banner.append(element("h2", {}, "Solved!"), this.#score, ...again);
    stage.append(this.#banner);
    const chosen = () =>
      Object.fromEntries(this.#sliders.map(({ input }) => [input.name, input.valueAsNumber]));
    const rows = this.#sliders.map(({ row }) => row);
    const form = element("div", { className: "stack" }, ...rows, this.#dealButton("Deal", chosen));
    this.#panel.append(element("h2", {}, "New game, for everyone"), form);
    panels.append(this.#panel);
    this.showPanel(false);
  }

  /** @param {string} label @param {() => object} fields */
  #dealButton(label, fields) {
    const made = button(label, () => {
      this.showPanel(false);
      this.#send({ op: "deal", ...fields() });
    });
    made.className = "primary";
    return made;
  }

  /** @param {boolean} open */
  showPanel(open) {
    this.#panel.hidden = !open;
    this.#buttons.deal.ariaExpanded = String(open);
    if (!open) return;
    for (const { input } of this.#sliders) {
      input.valueAsNumber = this.#dealt[input.name];
      input.dispatchEvent(new Event("input"));
    }
    this.#sliders[0].input.focus();
  }

  /** @param {{ free: boolean, symbols: boolean }} modes */
  showModes({ free, symbols }) {
    this.#buttons.free.ariaPressed = String(free);
    this.#buttons.symbols.ariaPressed = String(symbols);
  }

  /** @param {import("./rack-state.js").RackState} rack */
  show({ bottles, capacity, colours, moves, undoable, solved }) {
    const count = `${moves} ${moves === 1 ? "move" : "moves"}`;
    this.#moves.textContent = count;
    this.#score.textContent = `in ${count}`;
    this.#buttons.undo.disabled = !undoable;
    this.#buttons.hint.disabled = solved;
    this.#dealt = { colours, capacity, empty: bottles.length - colours };
  }

  /** @param {boolean} solved @returns {boolean} whether the banner has just appeared */
  showBanner(solved) {
    if (this.#banner.hidden === !solved) return false;
    this.#banner.hidden = !solved;
    return solved;
  }
}
