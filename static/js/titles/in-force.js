// The filters in force, in words: the bar of chips that `parts.in_force()` leaves room for.

import { forYouAddress, idsIn, leadsToList } from "../core/addresses.js";
import { script } from "../core/data.js";
import { $, $$, chip, el } from "../core/dom.js";
import { _, ngettext, translated } from "../core/i18n.js";
import { currentQuery, entry, go, keepInEntry, showInAddress } from "../core/query.js";
import { readerList } from "../reader/list.js";
import { PREFERENCE_KEYS, preferences, setPreferences } from "../reader/preferences.js";
import { activeFilters, filtersInForce, judgeFor, nameOfChoice, topicKindOf, topicsIn } from "./filters.js";

/** @import { Filter } from "../core/contract.js" */
/** @import { Group } from "./titles.js" */
/** @typedef {{count?: number, hidden?: number}} Tally The titles that a list keeps, and those that preferences hide. */

/** @param {string | null} ids @param {number} id */
const without = (ids, id) =>
  idsIn(ids)
    .filter((other) => other !== id)
    .join();

/** What a filter is set to: a text for each of its values, with the id of one of several.
 * @param {Filter} filter @param {string} value @returns {Promise<{text: string, id?: number}[]>} */
async function inWords(filter, value) {
  const [label, kind, ids] = [translated(filter.label), topicKindOf(filter), idsIn(value)];
  /** @param {string} name */
  const named = (name) => _("%(filter)s: %(value)s", { filter: label, value: name });
  if (kind) {
    const texts = (await topicsIn(kind, value)).map(async ({ name, isNamed }, i) => {
      // A sexual tag is named only to the reader who typed it.
      const isTyped = !isNamed && idsIn(preferences().get(filter.key)).includes(ids[i]);
      const typed = isTyped && (await (await script(import("../search/avoidable.js"))).avoidableName(ids[i]));
      return { text: named(typed || name), id: ids[i] };
    });
    return Promise.all(texts);
  }
  if (filter.control === "switch" || filter.control === "adult") return [{ text: label }];
  const codes = filter.control === "boxes" ? ids.map(String) : value.split(",");
  const names = await Promise.all(codes.map((code) => nameOfChoice(filter, code)));
  if (filter.control === "boxes") return names.flatMap((text, i) => (text ? [{ text, id: ids[i] }] : []));
  return [{ text: named(names.map((name, i) => name || codes[i]).join(_(", "))) }];
}

/** Gives a function that says in a note which preferences exclude a title; or gives "".
 * @param {Group[]} [groups] Those that the titles may be in. @param {URLSearchParams} [query] */
export async function outsideNotesFor(groups = ["ranked"], query = filtersInForce()) {
  const active = [...activeFilters(query)].filter(([filter]) => filter.is_preference);
  const own = new URLSearchParams(active.map(([{ key }, value]) => [key, value]));
  // Which avoided tag a title has may be a spoiler.
  const words = active.map(async ([filter, value]) =>
    topicKindOf(filter) ? _("Your avoided tags") : (await inWords(filter, value))[0].text,
  );
  const [judge, ...texts] = await Promise.all([judgeFor(own, groups), ...words]);
  const against = judge();
  /** @param {Filter} filter */
  const textOf = (filter) => texts[active.findIndex(([other]) => other === filter)];
  return (/** @type {number} */ id) => {
    const reason = against(id).map(textOf).join(_(", "));
    return reason && _("Outside your preferences (%(reason)s)", { reason });
  };
}

/** Takes a filter, or one of its ids, out of the address; and out of the preferences, unless those say something else.
 * @param {Filter} filter @param {string} value @param {number} [id] */
function remove({ key, is_preference }, value, id) {
  const stored = is_preference ? preferences().get(key) : null;
  if (stored && (id || stored === value)) setPreferences({ [key]: id && without(stored, id) });
  const role = key === "staff" && !without(value, id ?? 0) ? { role: "" } : {};
  go({ [key]: id && without(currentQuery().get(key), id), ...role, page: "" }, { replace: is_preference });
}

/** On this page only: the preferences stay stored. @param {boolean} isLifted */
async function lift(isLifted) {
  const cleared = Object.fromEntries(PREFERENCE_KEYS.map((key) => [key, ""]));
  // The link's own filters stay behind the back button.
  const done = go(isLifted ? { ...cleared, page: "" } : {});
  keepInEntry({ isLifted });
  await Promise.all([done, go()]);
}

/** A shared link may have a filter that goes by the list of whoever opens it. @param {Filter[]} filters Those in force. */
function sayIfListIsNeeded(filters) {
  for (const note of $$(".needs-list")) note.remove();
  const needing = readerList() ? [] : filters.filter((filter) => filter.needs_list);
  for (const { label } of needing) {
    const text = _("“%(filter)s” needs your own list, and this browser has none.", { filter: translated(label) });
    const link = () => el("a", { href: forYouAddress(), "data-own-filters": true }, _("Load a list"));
    for (const bar of $$(".in-force")) bar.append(el("p", { class: "needs-list" }, text, " ", link()));
  }
}

let latest = 0;

/** Shows the filters in force as chips, and in the address of a list. Any other page is shared for its own sake. */
export async function showChips() {
  const [turn, query] = [++latest, filtersInForce()];
  if (leadsToList(location.href) && $(".in-force")) showInAddress(query);
  const active = [...activeFilters(query)];
  const words = await Promise.all(active.map(([filter, value]) => inWords(filter, value)));
  if (turn !== latest) return;
  for (const holder of $$(".in-force .chips")) {
    const chips = active.flatMap(([filter, value], i) =>
      words[i].map(({ text, id }) => chip(text, () => remove(filter, value, id))),
    );
    const texts = (/** @type {Element[]} */ own) => own.map((one) => one.textContent).join();
    if (texts(chips) !== texts([...holder.children])) holder.replaceChildren(...chips);
  }
  sayIfListIsNeeded(active.map(([filter]) => filter));
  if (!active.length) showInForce({});
}

/** Says how many titles the preferences hide, beside the button that shows them. @param {Tally} tally */
export function showInForce({ count, hidden = 0 }) {
  const isLifted = Boolean(entry().isLifted) && preferences().size > 0;
  for (const bar of $$(".in-force")) {
    const line = $(".hidden-count", bar);
    if (!line.children.length)
      line.append(el("span"), el("button", { type: "button", click: () => lift(!entry().isLifted) }));
    line.hidden = !hidden && !isLifted;
    $("span", line).textContent = isLifted
      ? _("Your preferences are off on this page.")
      : ngettext("%(n)s title hidden.", "%(n)s titles hidden.", hidden);
    $("button", line).textContent = isLifted ? _("Turn them on") : _("Show them");
    for (const done of $$(".done", bar))
      done.textContent = count === undefined ? _("Done") : ngettext("Done: %(n)s title", "Done: %(n)s titles", count);
  }
}
