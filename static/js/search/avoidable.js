// The tags that no page names, such as the sexual ones. A reader sees one only by typing it, in order to avoid it.

import { load, once } from "../core/data.js";
import { _ } from "../core/i18n.js";
import { fold, joined } from "./fold.js";

/** @import { Found } from "./finding.js" */

// A long name may lack its last few letters. A shorter beginning is as likely to be that of some other word.
const TYPED_SHARE = 0.85;

const plain = (/** @type {string} */ name) => joined(fold(name, new Map()));

const loadTags = once(async () => {
  const { ids, names } = await load("avoidable");
  return names.map((own, i) => ({ id: ids[i], label: own[0], spellings: own.map(plain) }));
});

/** @param {number} id */
export const avoidableName = async (id) => (await loadTags()).find((tag) => tag.id === id)?.label;

/** The tags of which `text` is a name or an alias. @param {string} text @returns {Promise<Found[]>} */
export async function avoidableNamed(text) {
  const typed = plain(text);
  const isTyped = (/** @type {string} */ name) => name.startsWith(typed) && typed.length >= TYPED_SHARE * name.length;
  return (await loadTags())
    .filter(({ spellings }) => typed && spellings.some(isTyped))
    .map(({ id, label, spellings }) => {
      const isExact = spellings.includes(typed);
      return /** @type {Found} */ ({ kind: "tag", id, label, note: _("Tag"), hasPage: false, isKnown: true, isExact });
    })
    .sort((a, b) => Number(b.isExact) - Number(a.isExact));
}
