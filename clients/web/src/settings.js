// The panel of a pond's settings, images and files. What it changes, it changes for everyone.
import { requestJson, worldAddress } from "./api.js";
import { choice, group, shownIf, slider, toggle } from "./controls.js";
import { button, element, iconButton, messageOf, onFileDrop } from "./dom.js";
import { offerNewWorld, saveScene } from "./manage.js";
import { LAYERS, VIEWS } from "./setup.js";

/** @typedef {import("./pond.js").Pond} Pond */

const MOST_DAMPING = 12;
const CALMEST_REFRACTION = 8;

/** @param {string} text */
const heading = (text) => element("h3", {}, text);

/** @param {Pond} pond @param {string} key */
const setter = (pond, key) => (/** @type {unknown} */ value) => pond.send({ op: "set", [key]: value });

/** @param {Pond} pond */
function lookControls(pond) {
  /** @type {Record<string, string>} */
  const views = { picture: "Picture", height: "Height", intensity: "Intensity" };
  const pictured = () => VIEWS[pond.setup.view] === "picture";
  // The setting is a shift, so the slider runs the other way.
  const refraction = slider(
    "Refraction",
    { min: 0, max: CALMEST_REFRACTION },
    {
      get: () => Math.max(CALMEST_REFRACTION - pond.setup.refraction, 0),
      set: (strength) => setter(pond, "refraction")(CALMEST_REFRACTION - strength),
    },
  );
  return [
    choice("View", views, { get: () => VIEWS[pond.setup.view], set: setter(pond, "view") }),
    shownIf(pictured, refraction),
    shownIf(
      pictured,
      toggle("Light on the crests", { get: () => Boolean(pond.setup.light), set: setter(pond, "light") }),
    ),
  ];
}

/** Damping 1 is the strongest and 12 the weakest, and 0 is none; the slider runs from none to most. @param {number} value */
const reversed = (value) => (value === 0 ? 0 : MOST_DAMPING + 1 - value);

/** @param {Pond} pond */
function waterControls(pond) {
  const dampings = {
    min: 0,
    max: MOST_DAMPING,
    format: (/** @type {number} */ at) => (at ? `1/${2 ** reversed(at)}` : "none"),
  };
  /** @param {number} rate */
  const rain = (rate) => {
    const { rainRadius: radius, rainStrength: strength, rainSeed: seed } = pond.setup;
    return pond.send({ op: "rain", rate, ...(radius ? { radius, strength, seed } : {}) });
  };
  return [
    slider(
      "Speed",
      { min: 1, max: 16, format: (steps) => `${steps}×` },
      { get: () => pond.setup.stepsPerTick, set: setter(pond, "steps_per_tick") },
    ),
    slider(
      "Rain",
      { min: 0, max: 60, format: (rate) => (rate ? `${rate} /s` : "none") },
      { get: () => pond.setup.rain, set: rain },
    ),
    slider("Damping", dampings, {
      get: () => reversed(pond.setup.damping),
      set: (at) => setter(pond, "damping")(reversed(at)),
    }),
    toggle("Edges absorb waves", {
      get: () => Boolean(pond.setup.absorbing),
      set: (on) => setter(pond, "edges")(on ? "absorbing" : "reflecting"),
    }),
    group(
      "buttons",
      button("Calm the water", () => pond.send({ op: "reset" })),
      button("Reset edits", () => pond.send({ op: "reset", edits: true })),
    ),
  ];
}

/** @param {Pond} pond @param {string} layer @param {File} file */
async function upload(pond, layer, file) {
  pond.say(`Sending ${file.name}…`);
  try {
    const address = `${worldAddress(pond.hello.world)}/images?${new URLSearchParams({ layer, name: file.name })}`;
    const { image } = await requestJson(address, { method: "POST", body: file });
    if ((await pond.send({ op: "image", layer, image })).ok) pond.say(`${file.name} is now the ${layer}.`);
  } catch (error) {
    const message = messageOf(error);
    pond.say(message.includes(file.name) ? message : `${file.name}: ${message}`);
  }
}

/** @param {Pond} pond @param {string} layer */
function imageControls(pond, layer) {
  const picker = element("input", {
    type: "file",
    accept: "image/png,image/jpeg",
    hidden: true,
    name: layer,
  });
  picker.onchange = () => {
    if (picker.files?.[0]) upload(pond, layer, picker.files[0]);
    picker.value = "";
  };
  const clear = iconButton("delete", `Remove the ${layer}`, () =>
    pond.send({ op: "image", layer, image: null }),
  );
  const present = () => Boolean(pond.setup.images[LAYERS.indexOf(layer)]);
  return group(
    "buttons",
    button(`Choose a ${layer} image…`, () => picker.click()),
    picker,
    shownIf(present, clear),
  );
}

/** A dropped image becomes the floor or the barrier; a scene file starts a new world. @param {Pond} pond @param {HTMLElement} stage */
export function acceptDrops(pond, stage) {
  const barrier = element("p", {}, "or here as the barrier");
  const zones = element(
    "div",
    { className: "drop-zones", hidden: true },
    element("p", {}, "Drop a picture as the floor"),
    barrier,
  );
  stage.append(zones);
  const { signal } = pond;
  addEventListener("dragenter", () => (zones.hidden = !pond.canEdit()), { signal });
  // No pointer event comes during a drag, so one shows that it is over, however it ended.
  addEventListener("pointermove", () => (zones.hidden = true), { signal });
  onFileDrop((file, { target }) => {
    zones.hidden = true;
    const scene = /\.json$/i.test(file.name);
    if (scene && pond.hello.role === "admin") offerNewWorld(file);
    else if (scene) pond.say("Only the admin can open a scene file.");
    else if (pond.canEdit()) upload(pond, target === barrier ? "barrier" : "floor", file);
    else
      pond.say(pond.hello.role === "watch" ? "You are watching only." : "The admin has locked this world.");
  }, signal);
}

/** @param {Pond} pond */
export function settingsControls(pond) {
  const admin = () => pond.hello.role === "admin";
  const editing = group(
    "stack",
    ...lookControls(pond),
    heading("Water"),
    ...waterControls(pond),
    heading("Images"),
    ...LAYERS.map((layer) => imageControls(pond, layer)),
  );
  const lock = toggle("Players can edit", {
    get: () => !pond.setup.locked,
    set: (open) => pond.send({ op: "lock", locked: !open }),
  });
  const note =
    pond.hello.role === "watch"
      ? "You are watching only."
      : "The admin has locked this world. You can still make waves.";
  return group(
    "stack",
    shownIf(() => !pond.canEdit(), element("p", { className: "hint" }, note)),
    shownIf(pond.canEdit, editing),
    heading("World"),
    shownIf(admin, lock),
    group(
      "buttons",
      button("Save scene", () => saveScene(pond.hello.world)),
      shownIf(
        admin,
        button("Open a preset or file…", () => offerNewWorld()),
      ),
    ),
  );
}
