// The view of a rack of bottles: the water-sort game. The core draws it; this joins up its parts.
import { element } from "./dom.js";
import { RackCanvas } from "./rack-canvas.js";
import { RackControls } from "./rack-controls.js";
import { NONE, RackGame } from "./rack-game.js";
import { BottleButtons } from "./rack-input.js";
import { readRack } from "./rack-state.js";
import { Tilter } from "./rack-tilt.js";

export class RackView {
  #context;
  #canvas;
  #game;
  #tilter;
  #bottles;
  #controls;
  /** For screen readers alone. */
  #speech = element("p", { className: "rack-speech", role: "status" });
  #symbols = true;
  #moved = true;
  /** @type {import("./rack-state.js").RackState | null} */
  #rack = null;

  /** @param {import("./view.js").ViewContext} context */
  constructor(context) {
    const { hello, stage, send, signal } = context;
    const playing = hello.role !== "watch";
    this.#context = context;
    this.#canvas = new RackCanvas(context);
    this.#game = new RackGame(context);
    this.#tilter = new Tilter(send);
    this.#bottles = new BottleButtons(this.#game, this.#tilter, playing);
    const table = element("div", { className: "rack" }, this.#canvas.canvas, this.#bottles.element);
    table.onclick = ({ target }) => target instanceof HTMLButtonElement || this.#game.putDown();
    stage.append(table, this.#speech);
    this.#controls = new RackControls(context, this.#actions);
    this.#showModes();
    if (playing)
      addEventListener("keydown", (event) => this.#key(event) && event.preventDefault(), { signal });
  }

  #actions = {
    undo: () => this.#context.send({ op: "undo" }),
    reset: () => this.#context.send({ op: "reset" }),
    hint: async () => {
      const hint = await this.#game.askForHint();
      if (hint) this.#speech.textContent = `Pour bottle ${hint.from} into bottle ${hint.to}.`;
    },
    free: () => {
      this.#letGo();
      this.#bottles.free = !this.#bottles.free;
      if (this.#bottles.free) this.#context.say("Drag a bottle sideways to tilt it.");
      this.#showModes();
    },
    symbols: () => {
      this.#symbols = !this.#symbols;
      this.#showModes();
    },
  };

  #showModes() {
    this.#controls.showModes({ free: this.#bottles.free, symbols: this.#symbols });
    this.#bottles.element.classList.toggle("free", this.#bottles.free);
  }

  #letGo() {
    this.#game.putDown();
    this.#tilter.releaseAll();
    this.#controls.showPanel(false);
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was the game's */
  #key(event) {
    const { undo, hint, free, symbols } = this.#actions;
    if (event.altKey || document.querySelector("dialog[open]")) return false;
    if (event.key === "Escape") this.#letGo();
    if (event.target instanceof HTMLInputElement) return false;
    const chord = event.ctrlKey || event.metaKey;
    /** @type {Record<string, (() => unknown) | undefined>} */
    const keys = chord
      ? { z: undo }
      : { u: undo, h: hint, t: free, s: symbols, n: () => this.#controls.showPanel(true) };
    const action = keys[event.key.toLowerCase()];
    action?.();
    return Boolean(action) || (!chord && this.#bottles.arrow(event));
  }

  /** @param {boolean} replaced */
  setupChanged(replaced) {
    const rack = readRack(this.#context.core);
    if (this.#rack) this.#game.rackChanged(this.#rack, rack);
    if (replaced) this.#game.restart();
    this.#rack = rack;
    this.#controls.show(rack);
    this.#moved = true;
  }

  /** @param {import("./view.js").Frame} frame */
  draw(frame) {
    const [rack, game] = [this.#rack, this.#game];
    if (!rack) return;
    if (this.#canvas.fit() || this.#moved) this.#bottles.show(rack, this.#canvas);
    this.#moved = false;
    game.update(frame.tick);
    this.#bottles.mark(game.selected);
    const hint = game.hint ?? { from: NONE, to: NONE };
    const hintFrom = hint.from === game.selected ? NONE : hint.from;
    this.#canvas.draw(frame, [game.selected, hintFrom, hint.to, game.refused, Number(this.#symbols)]);
    if (this.#controls.showBanner(rack.solved && !this.#pouring())) this.#speech.textContent = "Solved!";
  }

  #pouring() {
    return Boolean(this.#rack?.bottles.some((_, bottle) => this.#context.core.exports.rack_is_busy(bottle)));
  }

  inspect() {
    return { ...this.#rack, selected: this.#game.selected, hint: this.#game.hint, pouring: this.#pouring() };
  }
}
