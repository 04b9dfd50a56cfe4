// What the reader's browser remembers. Where storage is blocked or full, a value lasts until the page is left.

const unsaved = new Map();

export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(`vnrank-${name}`));
  } catch {
    return null;
  }
}

/** An empty value is forgotten. */
export function remember(name, value) {
  unsaved.delete(name);
  try {
    localStorage.removeItem(`vnrank-${name}`);
    if (value) localStorage.setItem(`vnrank-${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value || null);
  }
}
