// The head-to-head of any two ranked titles.

import { idsIn, titleCode } from "../core/addresses.js";
import { load, loadShard } from "../core/data.js";
import { $, el, field, nameTab, svg } from "../core/dom.js";
import { _, ngettext, number } from "../core/i18n.js";
import { currentQuery, followQuery } from "../core/query.js";
import { complain, say } from "../core/status.js";
import { titlePicker } from "../search/lazy.js";
import { card } from "../titles/cards.js";
import { factsTable } from "../titles/facts-table.js";
import { loadTitles } from "../titles/titles.js";

/** @import { Title } from "../titles/titles.js" */
/** @typedef {{first: number, ties: number, second: number}} Tally How many voters prefer each, and neither. */

// A lead counts once it is this many times what chance would give, which luck exceeds one time in ten.
const CLEAR_LEAD = 1.645;
// Without common voters, the model must give one side at least this chance, in percent.
const CLEAR_CHANCE = 55;

const outcome = $("#outcome");
const [ownHeading, ownLead] = [$("h1").textContent, $(".lead").textContent];

/** Null if the two have too few common voters. @param {number} a @param {number} b @returns {Promise<Tally | null>} */
async function headToHead(a, b) {
  const [low, high] = [Math.min(a, b), Math.max(a, b)];
  const { id, opponents, wins, losses, ties } = await loadShard("pairs", low);
  const owner = id.indexOf(low);
  const place = opponents[owner]?.indexOf(high) ?? -1;
  if (place < 0) return null;
  const at = opponents.slice(0, owner).reduce((sum, { length }) => sum + length, place);
  return { first: (a < b ? wins : losses)[at], ties: ties[at], second: (a < b ? losses : wins)[at] };
}

/** The chance, in percent, that a reader prefers `a`; null if one has no Strength. @param {Title} a @param {Title} b */
async function chanceOf(a, b) {
  const { thousandths } = await load("strength");
  const percent = 100 / (1 + Math.exp((thousandths[b.position] - thousandths[a.position]) / 1000));
  // No model is certain.
  return a.rank && b.rank ? Math.min(99, Math.max(1, Math.round(percent))) : null;
}

/** @param {Title} a @param {Title} b @param {Tally | null} tally @param {number | null} chance */
function verdict(a, b, tally, chance) {
  const lead = tally ? tally.first - tally.second : (chance ?? 50) - 50;
  const names = lead > 0 ? { winner: a.name, loser: b.name } : { winner: b.name, loser: a.name };
  const needed = tally ? CLEAR_LEAD * Math.sqrt(tally.first + tally.second) : CLEAR_CHANCE - 50;
  if (!lead || Math.abs(lead) < needed) return _("Too close to call: %(a)s and %(b)s", { a: a.name, b: b.name });
  return tally
    ? _("Readers prefer %(winner)s to %(loser)s", names)
    : _("Readers would probably prefer %(winner)s to %(loser)s", names);
}

/** @param {string} heading @param {{kind: string, size: number, text: string}[]} shares @param {string} words */
function barPanel(heading, shares, words) {
  let right = 0;
  const blocks = shares.map(({ kind, size }) => {
    right += size;
    return svg("rect", { class: kind, x: right - size, width: size, height: 1 });
  });
  const captions = el(
    "p",
    { class: "shares", "aria-hidden": true },
    shares.map(({ kind, text }) => el("span", { class: kind }, text)),
  );
  const bar = svg("svg", { viewBox: `0 0 ${right} 1`, preserveAspectRatio: "none", "aria-hidden": true }, blocks);
  return el("div", {}, el("h2", {}, heading), captions, bar, el("p", {}, words));
}

/** @param {Tally | null} tally @param {{a: string, b: string}} names */
function counted(tally, names) {
  const heading = _("What their common voters said");
  if (!tally) {
    const words = _("These two have too few common voters: fewer than %(least)s.", {
      least: outcome.dataset.minCommon ?? "",
    });
    return el("div", {}, el("h2", {}, heading), el("p", {}, words));
  }
  const [x, ties, y] = [tally.first, tally.ties, tally.second].map((count) => number(count));
  const words = ngettext(
    "%(n)s reader voted on both: %(x)s rated %(a)s higher, %(y)s rated %(b)s higher, and %(ties)s rated them the same.",
    "%(n)s readers voted on both: %(x)s rated %(a)s higher, %(y)s rated %(b)s higher, and %(ties)s rated them the same.",
    tally.first + tally.ties + tally.second,
    { x, y, ties, ...names },
  );
  const shares = [
    { kind: "first", size: tally.first, text: x },
    { kind: "tied", size: tally.ties, text: _("%(ties)s tied", { ties }) },
    { kind: "second", size: tally.second, text: y },
  ];
  return barPanel(heading, shares, words);
}

/** @param {number} chance @param {{a: string, b: string}} names */
function modelled(chance, names) {
  const words = _("By Strength, the chance that a reader prefers %(a)s to %(b)s is %(chance)s, a tie counting half.", {
    chance: `${chance}%`,
    ...names,
  });
  const shares = [chance, 100 - chance].map((size, i) => ({ kind: i ? "second" : "first", size, text: `${size}%` }));
  return barPanel(_("What the model expects"), shares, words);
}

function clear() {
  for (const part of [outcome, $("#shown-a"), $("#shown-b")]) part.replaceChildren();
  $("h1").textContent = ownHeading;
  $(".lead").textContent = ownLead;
  $("#swap").hidden = true;
  $("#suggestions").hidden = false;
  nameTab(ownHeading);
}

const go = followQuery(async ({ query, isStale }) => {
  const ids = ["a", "b"].map((side) => idsIn(query.get(side))[0]);
  const byId = ids.some(Boolean) ? (await loadTitles()).byId : new Map();
  /** @type {(Title | undefined)[]} */
  const [a, b] = ids.map((id) => byId.get(id));
  const results =
    a && b && a !== b && (await Promise.all([headToHead(a.id, b.id), chanceOf(a, b), factsTable([a, b])]));
  if (isStale()) return;

  clear();
  say("");
  if (a) $("#shown-a").append(card(a));
  if (b) $("#shown-b").append(card(b));
  const unranked = ids.find((id) => id && !byId.has(id));
  if (unranked) complain(_("%(id)s is not a ranked title.", { id: titleCode(unranked) }));
  else if (a && a === b) complain(_("Choose two different titles."));
  if (!a || !b || !results) return;

  const [tally, chance, facts] = results;
  const names = { a: a.name, b: b.name };
  $("h1").textContent = verdict(a, b, tally, chance);
  $(".lead").textContent = "";
  nameTab(`${a.name} ${_("vs")} ${b.name}`);
  $("#swap").hidden = false;
  $("#suggestions").hidden = true;
  outcome.append(counted(tally, names), chance ? modelled(chance, names) : "", facts);
}, clear);

for (const side of ["a", "b"]) titlePicker(field(`#${side}`), (id) => go({ [side]: titleCode(id) }));
$("#swap").addEventListener("click", () => go({ a: currentQuery().get("b"), b: currentQuery().get("a") }));
