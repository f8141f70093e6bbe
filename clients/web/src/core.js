// The core as WebAssembly. The files in ../wasm are the other half.

/**
 * @typedef {object} Progress
 * @property {number} sync one of Sync
 * @property {number} queued ticks received and not yet played
 * @property {number} keyframes
 * @property {number} checksums how many have agreed with the server's
 * @property {number} checkedTick
 * @property {number} tick
 * @property {number} setupVersion
 * @property {number} still 1 if the water is flat
 */

export const Sync = Object.freeze({ none: 0, preview: 1, exact: 2 });

export class Core {
  /** The bridge's functions by name. @type {Record<string, (...parameters: number[]) => number>} */
  exports = {};
  #memory = new WebAssembly.Memory({ initial: 0 });
  /** @type {Record<string, number>} */
  #report = {};
  /** Names are literals in C, so each address is decoded once. @type {Map<number, string>} */
  #names = new Map();

  static async load() {
    const core = new Core();
    const page = { report: core.#takeReport.bind(core) };
    const { instance } = await WebAssembly.instantiateStreaming(fetch("tarn.wasm"), { page });
    core.exports = /** @type {any} */ (instance.exports);
    core.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    core.exports._initialize();
    core.restart();
    return core;
  }

  /** @param {number} name @param {number} value */
  #takeReport(name, value) {
    const key = this.#names.get(name) ?? this.text(name);
    this.#names.set(name, key);
    this.#report[key] = value;
  }

  /**
   * Calls a function of the bridge, and returns as an object what it passed to report().
   * @param {string} name @param {number[]} parameters @returns {any}
   */
  read(name, ...parameters) {
    this.#report = {};
    this.exports[name](...parameters);
    return this.#report;
  }

  /**
   * A view of the core's memory, good only until the core next allocates.
   * @param {number} address @param {number} size
   */
  bytes(address, size) {
    if (address === 0) throw new Error("this device has too little memory for this world");
    return new Uint8ClampedArray(this.#memory.buffer, address >>> 0, size);
  }

  /** Reads a C string. @param {number} address */
  text(address) {
    const rest = new Uint8Array(this.#memory.buffer, address >>> 0);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** Throws if a tarn_status is an error. @param {number} status */
  check(status) {
    if (status !== 0) throw new Error(this.text(this.exports.status_message(status)));
  }

  restart() {
    this.check(this.exports.stream_restart());
  }

  /**
   * Takes one binary message. Await it before giving another.
   * @param {ArrayBuffer} message @returns {Promise<boolean>} whether it replaced the water
   */
  async receive(message) {
    const size = message.byteLength;
    this.bytes(this.exports.stream_reserve(size), size).set(new Uint8Array(message));
    this.check(this.exports.stream_receive());
    const inflation = this.read("stream_report_inflation");
    if (inflation.into === 0) return false;
    await this.#inflate(inflation);
    this.check(this.exports.stream_inflated());
    return true;
  }

  /** @param {{ from: number, fromSize: number, into: number, size: number }} inflation */
  async #inflate({ from, fromSize, into, size }) {
    const { readable, writable } = new DecompressionStream("deflate");
    const [reader, writer] = [readable.getReader(), writable.getWriter()];
    // A fault in the data reaches the reader too, which reports it.
    Promise.allSettled([writer.write(this.bytes(from, fromSize).slice()), writer.close()]);
    let filled = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      this.bytes(into, size).set(part.value, filled); // throws if there is more than `size`
      filled += part.value.length;
    }
    if (filled < size) throw new Error("the data is cut short");
  }

  /** @param {number} ticks */
  play(ticks) {
    this.check(this.exports.stream_play(ticks));
  }

  /** @returns {Progress} */
  progress() {
    return this.read("stream_report_progress");
  }

  /** The last checksum that agreed, in hex. */
  checksum() {
    return BigInt.asUintN(64, BigInt(this.exports.stream_checksum())).toString(16).padStart(16, "0");
  }
}
