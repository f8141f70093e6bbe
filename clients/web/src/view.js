// What the page and the view of one kind of world (pond.js, rack.js) give each other.

/**
 * @typedef {object} Hello the server's first message
 * @property {number} protocol
 * @property {string} world
 * @property {string} title
 * @property {"pond" | "bottles"} kind
 * @property {number} width
 * @property {number} height
 * @property {"watch" | "play" | "admin"} role
 *
 * @typedef {{ op: string } & Record<string, unknown>} Command
 * @typedef {{ ok: boolean, error?: string, tick?: number } & Record<string, any>} Reply
 *
 * @typedef {object} ViewContext
 * @property {import("./core.js").Core} core holds a world whenever a View's method is called, but
 *   not always in between: while reconnecting it has none
 * @property {Hello} hello
 * @property {HTMLElement} stage the whole window, empty; the header and the dock float over it
 * @property {HTMLElement} dock empty; for rows of controls, each a `<div class="bar">`
 * @property {HTMLElement} panels for `<section class="panel">` at the side
 * @property {(command: Command) => Promise<Reply>} send never rejects, and shows any error itself
 * @property {(text: string) => void} say shows a passing message, which screen readers speak
 * @property {AbortSignal} signal aborts when the view is removed; the page empties its elements
 *
 * @typedef {object} View
 * @property {(frame: Frame) => void} draw called for each frame of the display, after its ticks
 * @property {(replaced: boolean) => void} [setupChanged] called before the first draw, after an
 *   edit, and after each keyframe (`replaced`)
 * @property {() => ((tick: number) => void) | null} [sampler] a function to call after every single
 *   tick, while the view needs that
 * @property {() => object} [inspect] what window.tarn.view shows
 *
 * @typedef {object} Frame
 * @property {number} time in milliseconds, as requestAnimationFrame gives it
 * @property {number} tick
 * @property {boolean} previewing whether a keyframe is on its way, and wants the link to itself
 * @property {boolean} changed false if the world is just as it was at the last draw
 */

/** Whether one view can serve both. @param {Hello} a @param {Hello} b */
export function alike(a, b) {
  return a.kind === b.kind && a.width === b.width && a.height === b.height && a.role === b.role;
}
