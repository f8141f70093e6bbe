// Labelled controls, each bound to a value that others may change too.
import { element } from "./dom.js";

/** @typedef {{ element: HTMLElement, refresh: () => void }} Control */
/** @template T @typedef {{ get: () => T, set: (value: T) => unknown }} Binding `set` may return a promise of a reply */

/** @template {object} O @template {keyof O} K @param {O} object @param {K} key @param {() => void} [after] @returns {Binding<O[K]>} */
export function field(object, key, after) {
  return {
    get: () => object[key],
    set(value) {
      object[key] = value;
      after?.();
    },
  };
}

/** Sets the value, and puts the control back if the server refuses. @template T @param {Binding<T>} binding @param {T} value @param {() => void} refresh */
async function commit(binding, value, refresh) {
  const reply = /** @type {{ ok: boolean } | undefined} */ (await binding.set(value));
  if (reply?.ok === false) refresh();
}

/**
 * @param {string} label
 * @param {{ min: number, max: number, step?: number, format?: (value: number) => string }} range
 * @param {Binding<number>} binding
 * @returns {Control}
 */
export function slider(label, { min, max, step = 1, format = String }, binding) {
  const input = element("input", {
    type: "range",
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
    ariaLabel: label,
  });
  const shown = element("span", { className: "value", ariaHidden: "true" });
  let sliding = false;
  /** @param {number} value */
  const show = (value) => (shown.textContent = input.ariaValueText = format(value));
  const refresh = () => {
    if (sliding) return;
    input.valueAsNumber = binding.get();
    show(binding.get());
  };
  input.oninput = () => {
    sliding = true;
    show(input.valueAsNumber);
  };
  input.onchange = () => {
    sliding = false;
    commit(binding, input.valueAsNumber, refresh);
  };
  // A slide that ends where it began brings no change event.
  input.onpointerup = input.onblur = () => setTimeout(() => (sliding = false));
  return {
    element: element("label", { className: "slider" }, element("span", {}, label), input, shown),
    refresh,
  };
}

let groups = 0;

/**
 * @template {string} T
 * @param {string} label @param {Record<T, string>} options the label of each value @param {Binding<T>} binding
 * @returns {Control}
 */
export function choice(label, options, binding) {
  const name = `choice-${groups++}`;
  const values = /** @type {T[]} */ (Object.keys(options));
  const radios = values.map((value) =>
    element("input", { type: "radio", name, value, onchange: () => commit(binding, value, refresh) }),
  );
  const refresh = () => radios.forEach((radio) => (radio.checked = radio.value === binding.get()));
  const labels = values.map((value, at) => element("label", {}, radios[at], options[value]));
  return {
    element: element("div", { className: "choice", role: "radiogroup", ariaLabel: label }, ...labels),
    refresh,
  };
}

/** @param {string} label @param {Binding<boolean>} binding @returns {Control} */
export function toggle(label, binding) {
  const input = element("input", { type: "checkbox" });
  const refresh = () => void (input.checked = binding.get());
  input.onchange = () => commit(binding, input.checked, refresh);
  return { element: element("label", { className: "toggle" }, label, input), refresh };
}

/** @param {() => boolean} condition @param {Control | HTMLElement} content @returns {Control} */
export function shownIf(condition, content) {
  const control = content instanceof HTMLElement ? { element: content, refresh() {} } : content;
  const refresh = () => {
    control.element.hidden = !condition();
    control.refresh();
  };
  return { element: control.element, refresh };
}

/** @param {string} className @param {(Control | HTMLElement)[]} members @returns {Control} */
export function group(className, ...members) {
  const elements = members.map((member) => (member instanceof HTMLElement ? member : member.element));
  const refresh = () => members.forEach((member) => member instanceof HTMLElement || member.refresh());
  return { element: element("div", { className }, ...elements), refresh };
}
