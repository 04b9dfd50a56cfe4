// Finds titles and topics in whichever indexes have arrived.

import { titleCode, titleIdIn, topicCode, topicIn } from "../core/addresses.js";
import { language, naming } from "../core/data.js";
import { _ } from "../core/i18n.js";
import { dotted, titleCount, voteCount } from "../titles/cards.js";
import { fold, joined } from "./fold.js";
import { correctedMatches, EXACT, matches, partialMatches } from "./matching.js";

/** @import { TopicKind } from "../core/addresses.js" */
/** @import { Index } from "./indexes.js" */
/** @import { Match } from "./matching.js" */
/** @typedef {"title" | TopicKind} Kind */
/**
 * @typedef {object} Found
 * @property {Kind} kind
 * @property {number} id
 * @property {string} label
 * @property {string} note
 * @property {boolean} hasPage
 * @property {boolean} isKnown If not, it is an id that only VNDB may know.
 * @property {boolean} isExact
 * @property {boolean} [isClose] See Match.
 */

const SHOWN = 8;
// Below this, the best match is poor enough that the reader may have mistyped something better known.
const CONVINCING_SCORE = 4;
// An exact name is never listed lower than this, however obscure.
const EXACT_PLACE = 3;

/** @param {Map<string, Index>} indexes By name. @param {string} text @param {Kind[]} kinds @returns {Found[]} */
export function find(indexes, text, kinds) {
  const searched = [...indexes.values()];
  /** @param {Index} index */
  const isWantedIn = (index) => (/** @type {number} */ entry) => kinds.includes(kindOf(index, entry));
  /** @param {Index} index */
  const topicsFor = (index) => (index === indexes.get("ranked") ? indexes.get("topics") : undefined);

  const found = searched.flatMap((index) => matches(index, text, isWantedIn(index), topicsFor(index)));
  // Guessing at what was meant takes several passes, which over the many unranked titles would delay the next key.
  const known = searched.filter((index) => index !== indexes.get("unranked"));
  if (!found.some(({ score }) => score >= CONVINCING_SCORE)) {
    found.push(...known.flatMap((index) => correctedMatches(index, text, isWantedIn(index), topicsFor(index))));
  }
  if (!found.length) found.push(...known.flatMap((index) => partialMatches(index, text, isWantedIn(index))));
  const options = distinct(
    found
      .sort((a, b) => b.score - a.score)
      .slice(0, 10 * SHOWN)
      .map((match) => described(match, text)),
  );
  const exact = options.findIndex((option) => option.isExact);
  if (exact >= EXACT_PLACE) options.splice(EXACT_PLACE - 1, 0, ...options.splice(exact, 1));

  const byId = withId(indexes, text.normalize("NFKC"), kinds);
  // "v17" is an id. "428" or "P4" may be a name, so it follows the names that it matches exactly.
  const isFirst = byId?.kind === "title" && byId.isExact;
  if (byId) options.splice(isFirst ? 0 : options.findLastIndex((option) => option.isExact) + 1, 0, byId);
  return distinct(options).slice(0, SHOWN);
}

/** @param {Index} index @param {number} entry @returns {Kind} */
const kindOf = ({ file }, entry) => /** @type {Kind} */ (file.kinds[file.kind[entry]]);

/** @template {Found} Option @param {Option[]} options */
export function distinct(options) {
  const seen = new Set();
  return options.filter(({ kind, id }) => !seen.has(kind + id) && seen.add(kind + id));
}

/** What an id or an address stands for.
 * @param {Map<string, Index>} indexes @param {string} text @param {Kind[]} kinds @returns {Found | undefined} */
export function withId(indexes, text, kinds) {
  const { kind, id } = topicIn(text) ?? { kind: /** @type {const} */ ("title"), id: titleIdIn(text) };
  const isExact = !/^\d+$/.test(text);
  if (!id || !kinds.includes(kind)) return;
  for (const index of indexes.values()) {
    const entry = index.file.id.findIndex((own, at) => own === id && kindOf(index, at) === kind);
    if (entry >= 0) return { ...described({ index, entry, closeness: 0, score: 0 }, ""), isExact };
  }
  if (!isExact || !indexes.has(kind === "title" ? "unranked" : "topics")) return;
  const label = kind === "title" ? titleCode(id) : topicCode(kind, id);
  return { kind, id, label, note: _("not in this data"), hasPage: false, isKnown: false, isExact };
}

/** @param {Match} match @param {string} text @returns {Found} */
export function described({ index, entry, closeness, isClose }, text) {
  const { file, hanForms } = index;
  const [kind, names, hasPage] = [kindOf(index, entry), index.names[entry].split("\n"), Boolean(file.has_page[entry])];
  const label = names[file.shown[file.namings.indexOf(kind === "tag" ? language : naming()) * file.id.length + entry]];
  // Where another of its names is the one that matched, that is shown too.
  const typed = joined(fold(text, hanForms));
  const matched = [label, ...names].find((own) => joined(fold(own, hanForms)).includes(typed));
  const facts =
    kind === "title"
      ? [file.year[entry], voteCount(file.count[entry]), !hasPage && _("Unranked")]
      : [{ developer: _("Developer"), person: _("Staff"), tag: _("Tag") }[kind], titleCount(file.count[entry])];
  return {
    kind,
    id: file.id[entry],
    hasPage,
    isKnown: true,
    label,
    note: dotted(matched !== label && matched, ...facts),
    isExact: closeness === EXACT,
    isClose,
  };
}
