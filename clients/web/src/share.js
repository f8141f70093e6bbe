// The dialog that gives a world's link, its QR code and a line of HTML to embed it.
import { loadInto, pageAddress, requestJson } from "./api.js";
import { openDialog } from "./chrome.js";
import { byId, element, messageOf } from "./dom.js";

/** The admin's token is never offered: a QR code on a projector is seen by the whole room. */
const ROLES = { play: "Can play", watch: "Can only watch" };
const LOOPBACK = /^(localhost|127\..*|\[::1\])$/;

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {unknown} error */
function showProblem(error) {
  byId("share-note").textContent = messageOf(error);
}

/** @param {string} world @param {string | undefined} token none where the server is open to all */
function showLinks(world, token) {
  const link = new URL(pageAddress(world), location.href);
  if (token) link.hash = new URLSearchParams({ token }).toString();
  input("share-link").value = link.href;
  const code = /** @type {HTMLImageElement} */ (byId("share-code"));
  loadInto(code, "api/qr", { method: "POST", body: link.href }).catch(showProblem);

  link.searchParams.set("embed", "1");
  const source = link.href.replaceAll("&", "&amp;");
  input("share-embed").value =
    `<iframe src="${source}" title="Tarn" width="640" height="360" allow="fullscreen"></iframe>`;
}

/** @param {string} world */
async function share(world) {
  byId("share-note").textContent = LOOPBACK.test(location.hostname)
    ? "This link works only on this computer. For other devices, start the server with --host, and open it by that address."
    : "";
  openDialog("share");
  const tokens = await requestJson("api/tokens");
  const choice = /** @type {HTMLSelectElement} */ (byId("share-role"));
  const roles = Object.entries(ROLES).filter(([role]) => role in tokens);
  choice.replaceChildren(...roles.map(([value, label]) => element("option", { value }, label)));
  byId("share-role-row").hidden = roles.length === 0;
  choice.onchange = () => showLinks(world, tokens[choice.value]);
  showLinks(world, tokens[choice.value]);
}

/** @param {string} id of a field, whose button is `${id}-copy` */
function setUpCopy(id) {
  const button = byId(`${id}-copy`);
  button.onclick = () => {
    input(id).select();
    // navigator.clipboard is missing over plain HTTP, which is how a classroom's server is reached.
    if (document.execCommand("copy")) button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  };
}

/** @param {string} world */
export function setUpSharing(world) {
  byId("open-share").onclick = () => share(world).catch(showProblem);
  setUpCopy("share-link");
  setUpCopy("share-embed");
}
