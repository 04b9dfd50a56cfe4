// What the reader's browser remembers. Where storage is blocked or full, a value lasts until the page is left.

const PREFIX = "vnrank-";
/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} name @returns {any} */
export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** An empty value is forgotten. Returns false if the value could not be stored; the earlier one then stays stored.
 * @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    if (value) localStorage.setItem(PREFIX + name, JSON.stringify(value));
    else localStorage.removeItem(PREFIX + name);
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, value || null);
    return false;
  }
}

/** Calls `listener` when another tab changes one of `names`. @param {string[]} names @param {() => void} listener */
export function onChangeElsewhere(names, listener) {
  addEventListener("storage", ({ key }) => {
    const changed = names.filter((name) => key === null || key === PREFIX + name);
    for (const name of changed) unsaved.delete(name);
    if (changed.length) listener();
  });
}
