// Connects a search box to the indexes that it needs. They load one after another, and each improves the answer.

import { DataError } from "../core/data.js";
import { combobox } from "./combobox.js";
import { find } from "./finding.js";
import { loadIndex } from "./indexes.js";

/** @import { Found, Kind } from "./finding.js" */
/** @import { Index } from "./indexes.js" */
/** @import { Option } from "./combobox.js" */
/**
 * @typedef {object} BoxOptions
 * @property {Kind[]} kinds
 * @property {(found: Found) => void} choose
 * @property {boolean} [withUnranked]
 * @property {Option[]} [adultSwitches] Offered in place of tags when the text is about adult content.
 */

const ABOUT_ADULT_CONTENT =
  /\b(sex|adult c|adult$|ero\b|erot|porn|hentai|nuki|nsfw|r-?18|18)|成人|色情|工口|拔作|エロ|抜き|アダルト/i;

/** @param {HTMLInputElement} input @param {BoxOptions} options @param {boolean} wantsEnter Whether Enter has already been pressed. */
export function connectBox(input, { kinds, choose, withUnranked, adultSwitches = [] }, wantsEnter) {
  const names = kinds.includes("title")
    ? ["famous", "ranked", "topics", ...(withUnranked ? ["unranked"] : [])]
    : ["topics"];
  /** @type {Map<string, Index>} */
  const indexes = new Map();

  /** Yields better and better answers, each with whether it is good enough to act on. @param {string} text */
  async function* suggest(text) {
    const switches = ABOUT_ADULT_CONTENT.test(text.normalize("NFKC")) ? adultSwitches : [];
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
      const found = find(indexes, text, kinds);
      const options = [...switches, ...found.map((one) => ({ ...one, act: () => choose(one) }))];
      if (options.length || isLast)
        yield { options, isSure: isLast || Boolean(found[0]?.isExact) || indexes.has("topics") };
    }
  }

  combobox(input, suggest, wantsEnter);
}
