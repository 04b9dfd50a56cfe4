// Two titles' facts, side by side.

import { topicCode } from "../core/addresses.js";
import { LABELS } from "../core/contract.js";
import { load, loadShard, naming } from "../core/data.js";
import { el } from "../core/dom.js";
import { _, ngettext, number, translated } from "../core/i18n.js";
import { dotted, lengthText, rankText, scoreText } from "./cards.js";
import { languageName } from "./languages.js";

/** @import { Title } from "./titles.js" */

/** @param {Record<string, string>} labels @param {string} key */
const label = (labels, key) => translated(labels[key] ?? key);
/** @param {string[]} texts */
const listed = (texts) => texts.join(_(", "));

/** By their captions. @param {Title} title @returns {Promise<Record<string, string>>} */
async function factsOf(title) {
  const [{ titles }, { names }] = await Promise.all([loadShard("facts", title.id), load("makers", naming())]);
  const { facts, credits, languages, platforms, stores, ages, voiced, is_free } = titles[title.id];
  const hours = title.hours && ngettext("about %(n)s hour", "about %(n)s hours", title.hours);
  const noted = (/** @type {string[]} */ [code, note]) =>
    note ? `${languageName(code)} (${label(LABELS.language_notes, note)})` : languageName(code);
  const people = (/** @type {number[]} */ ids) => listed(ids.map((id) => names[topicCode("person", id)]));
  return {
    [_("Score")]: scoreText(title),
    [_("Rank")]: dotted(rankText(title.rank), title.is_provisional && _("Provisional")),
    [_("VNDB rank")]: rankText(title.vndb_rank),
    [_("Status")]: translated(LABELS.status_marks[title.status_mark]),
    [_("Genre")]: title.genre,
    [_("Length")]: hours || lengthText(title),
    [_("Readers who dropped it")]: facts.dropped === null ? "" : `${facts.dropped}%`,
    [_("Wishlists")]: facts.wishes ? number(facts.wishes) : "",
    [_("Edition")]: dotted(
      listed(ages.map((age) => (age ? `${age}+` : _("All ages")))),
      facts.mainly_adult && _("Mainly adult content"),
      is_free && _("Free"),
    ),
    [_("Voices")]: label(LABELS.voiced, voiced),
    [_("Languages")]: listed(Object.entries(languages).map(noted)),
    [_("Platforms")]: listed(platforms.map((code) => label(LABELS.platforms, code))),
    [_("Stores")]: listed(stores),
    ...Object.fromEntries(Object.entries(credits).map(([role, ids]) => [label(LABELS.roles, role), people(ids)])),
  };
}

/** A row that is empty for both is left out. @param {Title[]} pair */
export async function factsTable(pair) {
  const [a, b] = await Promise.all(pair.map(factsOf));
  const captions = Object.keys({ ...a, ...b }).filter((caption) => a[caption] || b[caption]);
  const cells = captions.map((caption) =>
    el("tr", {}, el("td", {}, a[caption] || "–"), el("th", { scope: "row" }, caption), el("td", {}, b[caption] || "–")),
  );
  return el("table", { class: "side-by-side" }, el("tbody", {}, cells));
}
