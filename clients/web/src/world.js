// The page of one world: joins the feed, the player, the view and the chrome round them.
import { showHeader, showViewers } from "./chrome.js";
import { Core, Sync } from "./core.js";
import { byId, messageOf } from "./dom.js";
import { Feed } from "./feed.js";
import { say, showStatus } from "./messages.js";
import { Player } from "./player.js";
import { Pond } from "./pond.js";
import { RackView } from "./rack.js";
import { setUpSharing } from "./share.js";
import { setUpStats } from "./stats.js";
import { alike } from "./view.js";

/** @typedef {import("./view.js").Hello} Hello */

export class WorldPage {
  core;
  feed;
  player;
  /** @type {import("./connection.js").State} */
  state = "connecting";
  /** @type {{ hello: Hello, life: AbortController, view: import("./view.js").View } | null} */
  shown = null;

  /** @param {string} world @param {Core} core */
  constructor(world, core) {
    this.core = core;
    this.feed = new Feed(world, core, {
      hello: (hello) => this.#greet(hello),
      viewers: showViewers,
      received: (replaced) => this.player.received(replaced),
      state: (state, explanation) => {
        this.state = state;
        showStatus(state, explanation);
      },
      say,
    });
    this.player = new Player(core, this.feed);
  }

  /** @returns {"none" | "preview" | "exact" | "snapshots"} */
  get sync() {
    const { sync } = this.core.progress();
    if (this.state !== "connected" || sync === Sync.none || !this.shown) return "none";
    if (this.feed.snapshots) return "snapshots";
    return sync === Sync.exact ? "exact" : "preview";
  }

  /** @param {Hello} hello */
  #greet(hello) {
    showHeader(hello);
    try {
      if (!this.shown || !alike(this.shown.hello, hello)) this.#replaceView(hello);
    } catch (error) {
      this.feed.stop(`This world cannot be shown: ${messageOf(error)}. Try reloading the page.`);
    }
    this.player.show(this.shown?.view ?? null);
  }

  /** @param {Hello} hello */
  #replaceView(hello) {
    this.shown?.life.abort();
    this.shown = null;
    const [stage, dock, panels] = ["stage", "dock", "view-panels"].map(byId);
    for (const part of [stage, dock, panels]) part.replaceChildren();
    document.body.classList.toggle("bottles", hello.kind === "bottles");
    const life = new AbortController();
    const send = this.#send.bind(this);
    const context = { core: this.core, hello, stage, dock, panels, send, say, signal: life.signal };
    this.shown = { hello, life, view: hello.kind === "bottles" ? new RackView(context) : new Pond(context) };
  }

  /** @param {import("./view.js").Command} command */
  async #send(command) {
    this.player.touched();
    const reply = await this.feed.connection.send(command);
    if (!reply.ok) say(reply.error ?? "refused");
    return reply;
  }
}

/** Publishes window.tarn, which can only be read. @param {WorldPage} page */
function expose(page) {
  const { core, feed } = page;
  const readers = {
    connection: () => page.state,
    role: () => feed.hello?.role,
    sync: () => page.sync,
    tick: () => core.progress().tick,
    queued: () => core.progress().queued,
    checksums: () => core.progress().checksums,
    checkedTick: () => core.progress().checkedTick,
    checksum: () => core.checksum(),
    resyncs: () => feed.resyncs,
    totals: () => ({ ...page.player.totals, bytes: feed.connection.bytesReceived }),
    view: () => (page.sync === "none" ? undefined : page.shown?.view.inspect?.()),
  };
  const tarn = {};
  for (const [name, get] of Object.entries(readers))
    Object.defineProperty(tarn, name, { get, enumerable: true });
  Object.defineProperty(window, "tarn", { value: Object.freeze(tarn) });
}

/** @param {string} world @param {boolean} snapshots */
export async function showWorld(world, snapshots) {
  document.body.classList.add("world");
  showStatus("connecting", "Connecting…");
  const page = new WorldPage(world, await Core.load());
  page.feed.open(snapshots);
  setUpSharing(world);
  setUpStats(page);
  expose(page);
}
