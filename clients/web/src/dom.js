// Small builders for the page's elements. Text always goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}

/** An element of index.html. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {string} name of a symbol in icons.svg */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `icons.svg#${name}` }));
}

/** A button that shows its label. @param {string} label @param {() => unknown} onclick */
export function button(label, onclick) {
  return element("button", { type: "button", onclick }, label);
}

/** A button that shows only an icon. @param {string} name @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  const properties = { type: /** @type {const} */ ("button"), className: "round", onclick };
  return element("button", { ...properties, title: label, ariaLabel: label }, icon(name));
}

/** Has the browser save a file. @param {string} name @param {Blob} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** Takes the first file dropped anywhere on the page. @param {(file: File, event: DragEvent) => unknown} take @param {AbortSignal} [signal] */
export function onFileDrop(take, signal) {
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  /** @param {DragEvent} event */
  const drop = (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) take(file, event);
  };
  addEventListener("drop", drop, { signal });
}
