// The dock under a pond: the tools, the options of the one in hand, and pause, step and undo.
import { addShortcuts } from "./chrome.js";
import { group, shownIf } from "./controls.js";
import { element, icon, iconButton } from "./dom.js";
import { probeTool, sourceTool } from "./marker-tools.js";
import { PaintTool } from "./paint-tools.js";
import { rippleTool, rulerTool } from "./water-tools.js";

/**
 * @typedef {import("./controls.js").Control} Control
 * @typedef {import("./input.js").Tool & { options?: (Control | HTMLElement)[] }} ToolWithOptions
 * @typedef {{ name: string, label: string, key: string, edits: boolean, tool: ToolWithOptions }} Entry
 */

/** @param {import("./pond.js").Pond} pond @returns {Entry[]} */
function makeTools(pond) {
  return [
    { name: "ripple", label: "Ripple", key: "1", edits: false, tool: rippleTool(pond) },
    { name: "wall", label: "Wall", key: "2", edits: true, tool: new PaintTool(pond, "wall") },
    { name: "slow", label: "Slow water", key: "3", edits: true, tool: new PaintTool(pond, "slow") },
    { name: "erase", label: "Erase", key: "4", edits: true, tool: new PaintTool(pond, "erase") },
    { name: "source", label: "Source", key: "5", edits: true, tool: sourceTool(pond) },
    { name: "probe", label: "Probe", key: "6", edits: true, tool: probeTool(pond) },
    { name: "ruler", label: "Ruler", key: "7", edits: false, tool: rulerTool(pond) },
  ];
}

export class Toolbar {
  #pond;
  #entries;
  #current;
  #controls;

  /** @param {import("./pond.js").Pond} pond @param {HTMLElement[]} extras more buttons */
  constructor(pond, extras) {
    this.#pond = pond;
    this.#entries = makeTools(pond);
    this.#current = this.#entries[0];
    const options = this.#entries.filter(({ tool }) => tool.options).map((entry) => this.#optionsBar(entry));
    const tools = group("bar", ...this.#entries.map((entry) => this.#toolButton(entry)));
    this.#controls = [...options, group("row", tools, group("bar", ...this.#transport(), ...extras))];
    this.elements = this.#controls.map((control) => control.element);
  }

  get tool() {
    return this.#current.tool;
  }

  refresh() {
    if (!this.#allows(this.#current)) this.#choose(this.#entries[0]);
    for (const control of this.#controls) control.refresh();
  }

  /** @param {Entry} entry */
  #allows(entry) {
    return !entry.edits || this.#pond.canEdit();
  }

  /** @param {Entry} entry */
  #choose(entry) {
    if (!this.#allows(entry)) return;
    const last = this.#current;
    this.#current = entry;
    this.#pond.putDown(last.tool);
  }

  /** The name is there because a finger brings up no tooltip. @param {Entry} entry */
  #optionsBar(entry) {
    const bar = group("bar options", element("strong", {}, entry.label), ...(entry.tool.options ?? []));
    return shownIf(() => entry === this.#current, bar);
  }

  /** @param {Entry} entry @returns {Control} */
  #toolButton(entry) {
    const button = iconButton(entry.name, entry.label, () => this.#choose(entry));
    button.title = `${entry.label} (${entry.key})`;
    const refresh = () => {
      button.hidden = !this.#allows(entry);
      button.ariaPressed = String(entry === this.#current);
    };
    return { element: button, refresh };
  }

  #actions() {
    const pond = this.#pond;
    return {
      pause: () => pond.canEdit() && pond.send({ op: "set", paused: !pond.setup.paused }),
      step: () =>
        pond.canEdit() && pond.send(pond.setup.paused ? { op: "step" } : { op: "set", paused: true }),
      undo: () => pond.canEdit() && pond.send({ op: "undo" }),
    };
  }

  #transport() {
    const { pause, step, undo } = this.#actions();
    const button = iconButton("pause", "Pause", pause);
    const refresh = () => {
      const label = this.#pond.setup.paused ? "Play" : "Pause";
      if (button.ariaLabel !== label) button.replaceChildren(icon(label.toLowerCase()));
      button.title = button.ariaLabel = label;
    };
    const buttons = [
      { element: button, refresh },
      iconButton("step", "Step", step),
      iconButton("undo", "Undo", undo),
    ];
    return buttons.map((each) => shownIf(this.#pond.canEdit, each));
  }

  addShortcuts() {
    const { pause, step, undo } = this.#actions();
    const tools = Object.fromEntries(this.#entries.map((entry) => [entry.key, () => this.#choose(entry)]));
    const escape = () => this.#choose(this.#current);
    addShortcuts({ ...tools, p: pause, ".": step, "ctrl+z": undo, escape }, this.#pond.signal);
  }
}
