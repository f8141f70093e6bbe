// The token from the link. It leaves the address bar, where a shared screen would show it, and stays
// with the tab, so that a reload keeps its role. A new tab gets the last token that was accepted.

const KEY = `tarn-token:${new URL(".", location.href).pathname}`;
const framed = window.top !== window;

/** @template T @param {() => T} use storage, which throws where the user has turned it off */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

const linked = () => new URLSearchParams(location.hash.slice(1)).get("token");

// A framed pond has only the role that its own link gives it, whatever this browser remembers.
const remembered = () =>
  framed ? null : attempt(() => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));

const fromLink = linked();
let current = fromLink ?? remembered();

if (fromLink && !framed) {
  attempt(() => {
    sessionStorage.setItem(KEY, fromLink);
    history.replaceState(null, "", location.pathname + location.search);
  });
}

// Pasting a link to the same world changes only the fragment, which loads nothing.
addEventListener("hashchange", () => linked() && location.reload());

export const token = {
  get: () => current,

  accept() {
    const accepted = current;
    if (!accepted || framed) return;
    attempt(() => [sessionStorage, localStorage].forEach((store) => store.setItem(KEY, accepted)));
  },

  /** Drops a token that the server has turned down. @param {string} refused */
  forget(refused) {
    current = null;
    attempt(() => {
      for (const store of [sessionStorage, localStorage]) {
        if (store.getItem(KEY) === refused) store.removeItem(KEY);
      }
    });
  },
};
