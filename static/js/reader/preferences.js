// The filters that the reader sets once, for every list. The page gets the event "preferences" when they change elsewhere.

import { FILTERS } from "../core/contract.js";
import { onChangeElsewhere, recall, remember } from "../core/storage.js";

// Stored as {key: value}, in the words of an address.
const NAME = "preferences";
export const PREFERENCE_KEYS = FILTERS.filter((filter) => filter.is_preference).map(({ key }) => key);

/** Whatever else the storage holds is passed over. @param {Record<string, unknown>} values */
const sound = (values) =>
  PREFERENCE_KEYS.flatMap((key) => (values[key] && typeof values[key] !== "object" ? [[key, `${values[key]}`]] : []));

export const preferences = () => new URLSearchParams(sound(recall(NAME) ?? {}));

let known = String(preferences());

/** Returns false if the browser could not store them. @param {import("../core/query.js").Changes} changes */
export function setPreferences(changes) {
  const next = sound({ ...Object.fromEntries(preferences()), ...changes });
  const isStored = remember(NAME, next.length && Object.fromEntries(next));
  known = String(preferences());
  return isStored;
}

function announceIfChanged() {
  if (known === String(preferences())) return;
  known = String(preferences());
  dispatchEvent(new Event(NAME));
}

// They may have changed in another tab, or while this page waited behind the back button.
onChangeElsewhere([NAME], announceIfChanged);
addEventListener("pageshow", announceIfChanged);
