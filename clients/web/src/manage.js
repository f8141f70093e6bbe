// Making, saving and deleting whole worlds.
import { listWorlds, pageAddress, request, requestJson, worldAddress } from "./api.js";
import { openDialog } from "./chrome.js";
import { byId, download, element, messageOf } from "./dom.js";
import { say } from "./messages.js";

const FROM_FILE = "";

const form = /** @type {HTMLFormElement} */ (byId("create-form"));
const source = /** @type {HTMLSelectElement} */ (byId("create-source"));
const fileField = /** @type {HTMLInputElement} */ (byId("create-file"));
const nameField = /** @type {HTMLInputElement} */ (byId("create-name"));

/** @param {unknown} error */
function showProblem(error) {
  byId("create-problem").textContent = messageOf(error);
}

/** A name that is not taken, so that a new world never replaces one by accident. @param {string} wanted @param {string[]} taken */
function freeName(wanted, taken) {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}-${number}`;
  return name;
}

/** @param {string[]} taken */
function suggestName(taken) {
  const fromFile = source.value === FROM_FILE;
  byId("create-file-row").hidden = !fromFile;
  fileField.required = fromFile;
  const wanted = fromFile ? (fileField.files?.[0]?.name.replace(/\.json$/i, "") ?? "scene") : source.value;
  nameField.value = freeName(wanted, taken);
}

const worldNames = async () => (await listWorlds()).map(({ name }) => name);

async function create() {
  const name = nameField.value.trim();
  if ((await worldNames()).includes(name)) throw new Error(`There is already a world named “${name}”.`);
  const body = source.value === FROM_FILE ? fileField.files?.[0] : JSON.stringify({ preset: source.value });
  await request(worldAddress(name), { method: "PUT", body });
  location.assign(pageAddress(name));
}

/** @param {File | undefined} file */
async function fillForm(file) {
  /** @type {[{ name: string, title: string }[], string[]]} */
  const [presets, taken] = await Promise.all([requestJson("api/presets"), worldNames()]);
  source.replaceChildren(
    ...presets.map(({ name, title }) => element("option", { value: name }, title || name)),
    element("option", { value: FROM_FILE, selected: Boolean(file) }, "A scene file…"),
  );
  if (file) {
    const chosen = new DataTransfer();
    chosen.items.add(file);
    fileField.files = chosen.files;
  }
  source.onchange = fileField.onchange = () => suggestName(taken);
  suggestName(taken);
}

/** Opens the dialog that makes a world from a preset or a scene file. @param {File} [file] */
export async function offerNewWorld(file) {
  form.reset();
  showProblem("");
  form.onsubmit = (event) => {
    event.preventDefault();
    create().catch(showProblem);
  };
  await fillForm(file).catch(showProblem);
  openDialog("create");
}

/** @param {string} world */
export async function saveScene(world) {
  try {
    download(`${world}.json`, await (await request(`${worldAddress(world)}/scene`)).blob());
  } catch (error) {
    say(messageOf(error));
  }
}

/** @param {string} world @returns {Promise<boolean>} whether it is gone */
export async function deleteWorld(world) {
  if (!confirm(`Delete “${world}” and its edits, for everyone?`)) return false;
  try {
    await request(worldAddress(world), { method: "DELETE" });
    return true;
  } catch (error) {
    say(messageOf(error));
    return false;
  }
}
