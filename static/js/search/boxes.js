// Connects a search box to the indexes that it needs. They load one after another, and each improves the answer.

import { titleAddress, titleOnVndb, topicAddress, topicOnVndb } from "../core/addresses.js";
import { DataError, script } from "../core/data.js";
import { _ } from "../core/i18n.js";
import { recall } from "../core/storage.js";
import { combobox } from "./combobox.js";
import { find } from "./finding.js";
import { loadIndex } from "./indexes.js";

/** @import { Found, Kind } from "./finding.js" */
/** @import { Index } from "./indexes.js" */
/** @import { Option } from "./combobox.js" */
/**
 * @typedef {object} BoxOptions
 * @property {Kind[]} kinds
 * @property {(found: Found) => void} [choose]
 * @property {boolean} [isLinks] Instead of being chosen, a suggestion leads to its page.
 * @property {boolean} [withUnranked]
 * @property {boolean} [withAvoidable] Also the tags that no page names, once one has been typed.
 * @property {(text: string, options: Option[]) => Option[] | Promise<Option[]>} [amend] Has the last word on the list.
 */

/** @param {HTMLInputElement} input @param {BoxOptions} options @param {boolean} wantsEnter Whether Enter has already been pressed. */
export function connectBox(input, { kinds, choose, isLinks, withUnranked, withAvoidable, amend }, wantsEnter) {
  const names = kinds.includes("title")
    ? ["famous", "ranked", "topics", ...(withUnranked ? ["unranked"] : [])]
    : ["topics"];
  /** @type {Map<string, Index>} */
  const indexes = new Map();

  /** @param {string} text @returns {Promise<Found[]>} */
  async function search(text) {
    const found = find(indexes, text, kinds).filter(({ isKnown }) => isKnown || isLinks);
    if (!withAvoidable) return found;
    const typed = await (await script(import("./avoidable.js"))).avoidableNamed(text);
    return [...found.filter(({ isExact }) => isExact), ...typed, ...found.filter(({ isExact }) => !isExact)];
  }

  /** @param {Found} found @returns {Option} */
  const optionFor = (found) => ({
    ...found,
    mark: outsideNoteOn(found),
    ...(isLinks ? linkTo(found) : { act: () => choose?.(found) }),
  });

  /** Yields better and better answers, each with whether it is good enough to act on. @param {string} text */
  async function* suggest(text) {
    for (const name of names) {
      // Until there is text, only the first index is fetched.
      if (!text && indexes.size) return;
      const isLast = name === names.at(-1);
      if (indexes.has(name) && indexes.has(names[names.indexOf(name) + 1])) continue;
      try {
        indexes.set(name, await loadIndex(name));
      } catch (error) {
        // What was found in the earlier indexes stands.
        if (error instanceof DataError && text && find(indexes, text, kinds).length) return;
        throw error;
      }
      if (!text) return;
      const found = await search(text);
      const own = found.map(optionFor);
      const options = (await amend?.(text, own)) ?? own;
      if (options.length || isLast)
        yield { options, isSure: isLast || Boolean(found[0]?.isExact) || indexes.has("topics") };
    }
  }

  combobox(input, suggest, wantsEnter);
}

/** The list is whole without its marks, so their data failing to load is no news. @param {Found} found */
async function outsideNoteOn({ kind, id, hasPage, isKnown }) {
  if (kind !== "title" || !isKnown || !(recall("preferences") || location.search)) return;
  return import("./outside.js")
    .then(async ({ outsideNotes }) => (await outsideNotes(hasPage))(id))
    .catch(() => undefined);
}

/** @param {Found} found */
function linkTo({ kind, id, note, hasPage, isKnown }) {
  const isHere = kind === "title" ? hasPage : isKnown;
  if (isHere) return { href: kind === "title" ? titleAddress(id) : topicAddress(kind, id, hasPage) };
  return { href: kind === "title" ? titleOnVndb(id) : topicOnVndb(kind, id), note: `${note} · ${_("opens VNDB")}` };
}
