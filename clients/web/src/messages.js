// The two places where the page speaks: a lasting status, and a passing remark.
import { byId } from "./dom.js";

const REMARK_MS = 3000;
const READING_MS_PER_LETTER = 40;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let remarkTimer;

/** @param {import("./connection.js").State} state @param {string} explanation empty when all is well */
export function showStatus(state, explanation) {
  document.body.dataset.connection = state;
  // Setting the same text again would have a screen reader repeat it at every retry.
  if (byId("status").textContent !== explanation) byId("status").textContent = explanation;
}

/** @param {string} text */
export function say(text) {
  const remark = byId("remark");
  if (remark.textContent !== text) remark.textContent = text;
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => remark.replaceChildren(), REMARK_MS + text.length * READING_MS_PER_LETTER);
}
