// The front page: a card for each world.
import { explain, isFinal, listWorlds, loadInto, pageAddress, requestJson, worldAddress } from "./api.js";
import { byId, element, iconButton, onFileDrop } from "./dom.js";
import { deleteWorld, offerNewWorld } from "./manage.js";
import { showStatus } from "./messages.js";
import { token } from "./token.js";

/** @typedef {import("./api.js").Listing} Listing */

const REFRESH_MS = 5000;

class Card {
  #count = element("span", { className: "count" });
  #title = element("strong");
  #thumbnail = element("img", { alt: "" });

  /** @param {string} name @param {(() => void) | null} remove */
  constructor(name, remove) {
    const caption = element("span", { className: "caption" }, this.#title, this.#count);
    this.item = element("li", {}, element("a", { href: pageAddress(name) }, this.#thumbnail, caption));
    if (remove) this.item.append(iconButton("delete", `Delete ${name}`, remove));
    // Drawing a thumbnail costs the server something, so ask only for those in sight.
    const sight = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      loadInto(this.#thumbnail, `${worldAddress(name)}/thumbnail.png`).catch(() => {
        setTimeout(() => sight.observe(this.item), REFRESH_MS);
      });
      sight.unobserve(this.item);
    });
    sight.observe(this.item);
  }

  /** @param {Listing} world */
  update({ name, title, viewers }) {
    this.#title.textContent = title || name;
    this.#count.textContent = viewers > 0 ? `${viewers.toLocaleString()} here` : "";
  }
}

/** @type {Map<string, Card>} */
const cards = new Map();

/** Cards stay in place, so that a refresh does not move the keyboard's focus. @param {Listing[]} worlds @param {boolean} admin */
function showCards(worlds, admin) {
  for (const [name, card] of cards) {
    if (worlds.some((world) => world.name === name)) continue;
    card.item.remove();
    cards.delete(name);
  }
  for (const world of worlds) {
    const remove = async () => (await deleteWorld(world.name)) && showCards(await listWorlds(), admin);
    const card = cards.get(world.name) ?? new Card(world.name, admin ? remove : null);
    if (!cards.has(world.name)) byId("worlds").append(card.item);
    cards.set(world.name, card);
    card.update(world);
  }
  byId("no-worlds").hidden = worlds.length > 0;
}

function offerAdministration() {
  byId("new-world").hidden = false;
  byId("new-world").onclick = () => offerNewWorld();
  onFileDrop(offerNewWorld);
}

/** Resolves after a while, and not before the page can be seen. */
const nextRefresh = () => new Promise((resolve) => setTimeout(requestAnimationFrame, REFRESH_MS, resolve));

/**
 * Shows the worlds, and keeps them up to date.
 * @param {{ skipIfOne: boolean }} options
 * @returns {Promise<string | null>} the only world, to be shown instead; null if refused
 */
export async function showFront({ skipIfOne }) {
  for (let role = ""; ; await nextRefresh()) {
    try {
      const worlds = await listWorlds();
      if (!role) {
        if (skipIfOne && worlds.length === 1) return worlds[0].name;
        role = (await requestJson("api/tickets", { method: "POST" })).role;
        token.accept();
        byId("front").hidden = false;
        if (role === "admin") offerAdministration();
      }
      showCards(worlds, role === "admin");
      showStatus("connected", "");
    } catch (error) {
      showStatus(isFinal(error) ? "refused" : "disconnected", explain(error));
      if (isFinal(error)) return null;
    }
  }
}
