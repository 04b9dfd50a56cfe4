// "Start with…" would warn a reader who has got this far against the right choice. This hides it wherever it stands.

import { $, $$ } from "../core/dom.js";
import { isKnown, readerList } from "./list.js";
import { loadPlaces, nextSteps, progress } from "./series.js";

/** @type {Set<number>} */
let nextIds = new Set();

function hideWarnings() {
  for (const note of $$("main .order:not(.began)")) {
    const id = Number($("cite", note.closest("li, tr") ?? $("h1")).dataset.id);
    note.hidden = nextIds.has(id) || isKnown(id);
  }
}

export async function fitToList() {
  const places = await loadPlaces("ranked");
  const entries = readerList()?.entries ?? new Map();
  nextIds = new Set(nextSteps(progress(places, entries), entries).flatMap(({ ids }) => ids));
  hideWarnings();
}

// Scripts make some lists later.
new MutationObserver(hideWarnings).observe($("main"), { childList: true, subtree: true });
