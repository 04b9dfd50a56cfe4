// Finds titles by any name, alias or id. The ranked titles load first; the many unranked ones follow.

import { dotted, voteCount } from "./cards.js";
import { combobox } from "./combobox.js";
import { load, naming, once } from "./data.js";
import { _ } from "./i18n.js";
import { bestMatches, fold, searchKey } from "./matching.js";

const SHOWN = 8;
const KEYS_AT_A_TIME = 1500;

const loadIndex = once(async (part) => {
  const index = { ...(await load(`search/${part}`)), keys: [], isRanked: part === "ranked" };
  for (const names of index.names) {
    // Pauses let the reader go on typing.
    if (index.keys.push(searchKey(names)) % KEYS_AT_A_TIME === 0) await new Promise((resume) => setTimeout(resume));
  }
  return index;
});

function optionsIn(index, text) {
  const [, prefix, digits] = text.normalize("NFKC").match(/^(?:\S*\/(?=v))?(v?)(\d+)(?:(?<=v\d+)[/#?]\S*)?$/i) ?? [];
  const byId = { position: index.id.indexOf(Number(digits)), isExact: Boolean(prefix) };
  const byName = bestMatches(index.keys, text, SHOWN).filter(({ position }) => position !== byId.position);
  // "v17" is an id; a bare number may be a name, so it follows the names that it matches exactly.
  if (byId.position >= 0) byName.splice(prefix ? 0 : byName.filter((match) => match.isExact).length, 0, byId);
  return byName.map(({ position, isExact }) => {
    const names = index.names[position];
    const label = names[index[naming()][position]];
    const matched = [label, ...names].find((name) => fold(name).includes(fold(text)));
    const facts = [index.year[position], voteCount(index.votes[position]), !index.isRanked && _("unranked: opens VNDB")];
    return { id: index.id[position], isRanked: index.isRanked, isExact, label, note: dotted(matched !== label && matched, ...facts) };
  });
}

/** A box that finds ranked titles. `choose` gets the id. */
export function titlePicker(input, choose) {
  const suggest = async (text) => optionsIn(await loadIndex("ranked"), text).slice(0, SHOWN);
  combobox(input, suggest, ({ id }) => choose(id));
}

/** A box that finds every title. `choose` gets `{id, isRanked}`. */
export function titleSearch(input, choose) {
  let unranked;
  async function suggest(text, refresh) {
    const found = optionsIn(await loadIndex("ranked"), text);
    if (text && !unranked) {
      const arrival = loadIndex("unranked").then((index) => (unranked = index));
      if (found.length) arrival.then(refresh, () => {});
      else await arrival;
    }
    if (unranked) found.push(...optionsIn(unranked, text));
    // An unranked title that is named exactly must not be crowded out.
    return found.sort((a, b) => b.isExact - a.isExact).slice(0, SHOWN);
  }
  combobox(input, suggest, choose);
}
