// The pond's canvas: fetches its images for the core's painter, and shows what that draws.
import { request } from "./api.js";
import { element } from "./dom.js";

const RETRY_MS = 3000;

/** @param {HTMLCanvasElement} canvas @param {CanvasRenderingContext2DSettings} settings */
function contextOf(canvas, settings) {
  const context = canvas.getContext("2d", settings);
  if (!context) throw new Error("it is too large for this browser");
  return context;
}

/** @param {Blob} file a PNG of the pond's size */
async function decode(file) {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const context = contextOf(element("canvas", { width, height }), { willReadFrequently: true });
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.getImageData(0, 0, width, height).data;
}

export class Picture {
  canvas;
  /** The hashes of the images that the painter has. */
  composed = ["", ""];
  #wanted = this.composed;
  #core;
  #context;
  #pixels;
  #signal;
  #stale = true;
  /** @type {Map<string, Promise<Blob>>} */
  #files = new Map();

  /** @param {import("./view.js").ViewContext} context */
  constructor({ core, hello: { width, height }, signal }) {
    this.#core = core;
    this.#signal = signal;
    this.canvas = element("canvas", { width, height });
    this.#context = contextOf(this.canvas, { alpha: false });
    this.#pixels = core.exports.picture_create(width, height);
    // A phone may discard the canvas of a tab in the background.
    this.canvas.addEventListener("contextrestored", () => (this.#stale = true));
  }

  /** Starts to load any images that are new. @param {string[]} images */
  want(images) {
    if (images.join() === this.#wanted.join()) return;
    this.#wanted = images;
    for (const hash of this.#files.keys()) if (!images.includes(hash)) this.#files.delete(hash);
    this.#load(images);
  }

  /** @param {boolean} changed */
  draw(changed) {
    if (!changed && !this.#stale) return;
    this.#stale = false;
    const { width, height } = this.canvas;
    this.#core.check(this.#core.exports.picture_draw());
    const pixels = this.#core.bytes(this.#pixels, width * height * 4);
    this.#context.putImageData(new ImageData(pixels, width, height), 0, 0);
  }

  /** @param {string} hash */
  #fetch(hash) {
    const file = this.#files.get(hash) ?? request(`images/${hash}.png`).then((response) => response.blob());
    this.#files.set(hash, file);
    file.catch(() => this.#files.delete(hash));
    return file;
  }

  /** The water goes on over the old backdrop until the new one is whole. @param {string[]} images */
  async #load(images) {
    const current = () => images === this.#wanted && !this.#signal.aborted;
    try {
      const layers = await Promise.all(
        images.map(async (hash) => (hash ? decode(await this.#fetch(hash)) : null)),
      );
      if (current()) this.#compose(images, layers);
    } catch (error) {
      console.warn("The pond's images did not load:", error);
      setTimeout(() => current() && this.#load(images), RETRY_MS);
    }
  }

  /** @param {string[]} images @param {(Uint8ClampedArray | null)[]} layers */
  #compose(images, layers) {
    const core = this.#core;
    const size = this.canvas.width * this.canvas.height * 4;
    layers.forEach(
      (pixels, layer) => pixels && core.bytes(core.exports.picture_reserve_layer(layer), size).set(pixels),
    );
    core.check(core.exports.picture_compose());
    this.composed = images;
    this.#stale = true;
  }
}
