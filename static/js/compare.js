// The head-to-head of any two ranked titles.

import { followAddress, idsIn } from "./address.js";
import { card } from "./cards.js";
import { load, loadTitles } from "./data.js";
import { $, el, say, svg } from "./dom.js";
import { _, ngettext, number } from "./i18n.js";
import { titlePicker } from "./search.js";

const PAIR_FILES = 256; // as in generator/vnrank/site/files/app_data.py
const outcome = $("#status");

/** [voters who prefer a, ties, voters who prefer b], or null if the two have too few common voters. */
async function headToHead(a, b) {
  if (a > b) return (await headToHead(b, a))?.reverse() ?? null;
  const { id, count, step, x, y, ties } = await load(`pairs/${a % PAIR_FILES}`);
  const owner = id.indexOf(a);
  const start = count.subarray(0, owner).reduce((sum, games) => sum + games, 0);
  for (let at = start, other = a; at < start + count[owner]; at++) {
    if ((other += step[at]) === b) return [x[at], ties[at], y[at]];
  }
  return null;
}

function bar(parts, captions) {
  const kinds = parts.length === 3 ? ["first", "tied", "second"] : ["first", "second"];
  let right = 0;
  const blocks = parts.map((width, i) => svg("rect", { class: kinds[i], x: (right += width) - width, width, height: 1 }));
  return [
    el("p", { class: "shares", "aria-hidden": true }, captions.map((text, i) => el("span", { class: kinds[i] }, text))),
    svg("svg", { viewBox: `0 0 ${right} 1`, preserveAspectRatio: "none", "aria-hidden": true }, blocks),
  ];
}

function counted(result, names) {
  const heading = el("h2", {}, _("What their common voters said"));
  if (!result) {
    const least = outcome.dataset.minCommon;
    return el("div", {}, heading, el("p", {}, _("These two have too few common voters: fewer than %(least)s.", { least })));
  }
  const [x, ties, y] = result.map((count) => number(count));
  const words = ngettext(
    "%(n)s reader voted on both: %(x)s rated %(a)s higher, %(y)s rated %(b)s higher, and %(ties)s rated them the same.",
    "%(n)s readers voted on both: %(x)s rated %(a)s higher, %(y)s rated %(b)s higher, and %(ties)s rated them the same.",
    result[0] + result[1] + result[2],
    { x, y, ties, ...names },
  );
  return el("div", {}, heading, bar(result, [x, _("%(ties)s tied", { ties }), y]), el("p", {}, words));
}

function modelled(a, b, names) {
  // No model is certain.
  const percent = Math.min(99, Math.max(1, Math.round(100 / (1 + Math.exp((b.milliStrength - a.milliStrength) / 1000)))));
  const words = _("By Strength, the chance that a reader prefers %(a)s to %(b)s is %(chance)s, a tie counting half.", { chance: `${percent}%`, ...names });
  const parts = [percent, 100 - percent];
  return el("div", {}, el("h2", {}, _("What the model expects")), bar(parts, parts.map((part) => `${part}%`)), el("p", {}, words));
}

const go = followAddress(async (query, isStale) => {
  const ids = ["a", "b"].map((side) => idsIn(query.get(side))[0]);
  const titles = ids.some(Boolean) ? await loadTitles() : new Map();
  const [a, b] = ids.map((id) => titles.get(id));
  const isPair = a && b && a !== b;
  const result = isPair && (await headToHead(a.id, b.id));
  if (isStale()) return;

  $("#shown-a").replaceChildren(...(a ? [card(a)] : []));
  $("#shown-b").replaceChildren(...(b ? [card(b)] : []));
  $("#suggestions").hidden = Boolean(isPair);
  const unranked = ids.find((id) => id && !titles.has(id));
  if (unranked) return say(_("%(id)s is not a ranked title.", { id: `v${unranked}` }), { isError: true });
  if (a && a === b) return say(_("Choose two different titles."), { isError: true });
  say("");
  if (!isPair) return;
  const names = { a: a.name, b: b.name };
  outcome.append(counted(result, names), a.strength && b.strength ? modelled(a, b, names) : "");
});

for (const side of ["a", "b"]) titlePicker($(`#${side}`), (id) => go({ [side]: `v${id}` }));
