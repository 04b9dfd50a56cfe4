// Names a filtered list: "The best of 2025 in English". Only names that the site itself shows go into it, so never that
// of a sexual tag, and nothing that a link made up.

import { idsIn } from "../core/addresses.js";
import { _, number } from "../core/i18n.js";
import { activeFilters, nameOfChoice, topicsIn } from "./filters.js";

/** @import { TopicKind } from "../core/addresses.js" */

const MOST_NAMES = 2;

/** @param {(string | false | undefined)[]} parts @returns {string[]} */
const present = (parts) => parts.filter((part) => typeof part === "string" && part !== "").map(String);

/** @param {number} from @param {number} to Either may be 0. */
function yearsText(from, to) {
  if (from && to) return from === to ? _("of %(year)s", { year: from }) : _("of %(from)s–%(to)s", { from, to });
  return from ? _("since %(year)s", { year: from }) : to ? _("up to %(year)s", { year: to }) : "";
}

/** @param {string[]} names */
function namesText(names) {
  const first = names.slice(0, MOST_NAMES).join(_(", "));
  return names.length > MOST_NAMES ? _("%(names)s and others", { names: first }) : first;
}

/** Length classes that are all short, or all long, make an adjective. @param {number[]} classes */
function lengthsInWords(classes) {
  if (classes.length && classes.every((own) => own < 3)) return _("short");
  return classes.length && classes.every((own) => own > 3) ? _("long") : "";
}

/** The heading, and the conditions that it has no room for.
 * @param {URLSearchParams} query The filters in force. @param {number} ownYear That of a year's page, or 0. */
export async function nameList(query, ownYear) {
  const active = new Map([...activeFilters(query)].map(([filter, value]) => [filter.key, { filter, value }]));
  const has = (/** @type {string} */ key) => active.has(key);
  const given = (/** @type {string} */ key) => active.get(key)?.value ?? "";
  const count = (/** @type {string} */ key) => Math.max(0, Number(given(key)));

  /** @param {string} key */
  async function choice(key) {
    const { filter, value = "" } = active.get(key) ?? {};
    return filter ? nameOfChoice(filter, value) : "";
  }
  /** @param {TopicKind} kind @param {string} key */
  const topics = async (kind, key) =>
    (await topicsIn(kind, given(key))).flatMap(({ name, isNamed }) => (isNamed ? name : []));
  const [[lang, origin, platform, store], [tags, developers, people]] = await Promise.all([
    Promise.all(["lang", "origin", "platform", "store"].map(choice)),
    Promise.all([topics("tag", "tag"), topics("developer", "developer"), topics("person", "staff")]),
  ]);

  const length = lengthsInWords(idsIn(given("length")));
  const kinds = present([has("free") && _("free"), length, has("allages") && _("all-ages"), namesText(tags)]);
  const makers = namesText([...developers, ...people]);
  const [from, to] = [ownYear || count("from"), ownYear || count("to")];
  const slots = {
    kind: kinds.length ? kinds.reduce((adjective, next) => _("%(adjective)s %(next)s", { adjective, next })) : "",
    years: yearsText(from, to),
    makers: makers && _("by %(name)s", { name: makers }),
  };
  const list =
    from && from === to && !slots.kind && !makers
      ? _("The best of %(year)s", { year: from })
      : _("The best %(kind)s visual novels %(years)s %(makers)s", slots).replace(/ +/g, " ").trim();

  const conditions = present([
    lang && _("in %(language)s", { language: lang }),
    platform && _("on %(platform)s", { platform }),
    store && _("at %(store)s", { store }),
    count("hours") > 0 && _("of up to %(count)s h", { count: count("hours") }),
  ]);
  const others = present([
    has("wishlist") && _("on my wishlist"),
    has("unread") && _("that I have not read"),
    origin && _("first written in %(language)s", { language: origin }),
    has("noadult") ? _("with no adult edition") : has("notmainlyadult") && _("that are not mainly adult"),
    has("official") && _("with an official release"),
    has("wayin") && _("that need no earlier part"),
    has("length") && !length && _("of the chosen length"),
    count("votes") > 0 && _("with %(count)s votes or more", { count: number(count("votes")) }),
    idsIn(given("tag")).length > tags.length && _("with certain tags"),
    has("without") && _("without certain tags"),
    has("series") && _("(one from each series)"),
  ]);
  if (!conditions.length && !Object.values(slots).some(Boolean)) conditions.push(...others.splice(0, 1));
  if (!conditions.length) return { heading: list, others };
  const joined = conditions.reduce((first, next) => _("%(first)s %(next)s", { first, next }));
  return { heading: _("%(list)s %(conditions)s", { list, conditions: joined }), others };
}
