// The map page: the selected title and its neighbours, what is lit up, and "like A, less B, more C".

import { forYouAddress, idsIn, titleCode } from "../core/addresses.js";
import { language, load, once } from "../core/data.js";
import { $, chip, el, field } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { followQuery } from "../core/query.js";
import { complain, say } from "../core/status.js";
import { blend } from "../map/blend.js";
import { distance } from "../map/gestures.js";
import { MapView } from "../map/view.js";
import { readerList, statusOf } from "../reader/list.js";
import { searchBox, titlePicker } from "../search/lazy.js";
import { outsideNotes } from "../search/outside.js";
import { card, dotted, titleCount } from "../titles/cards.js";
import { filterFor, filtersInForce, loadTopic } from "../titles/filters.js";
import { showChips, showInForce } from "../titles/in-force.js";
import { loadTitles } from "../titles/titles.js";

/** @import { Point } from "../map/painter.js" */

/** @typedef {{value: string, name: string, isLit: (point: Point) => boolean}} Light */

const SIGNS = { like: 1, less: -1, more: 1 };
const BEST_LIT = 5;

/** A title that was tapped is already in view, so the map stays where it is. @type {Point | undefined} */
let tapped;
let [shownBlend, shownLight] = ["", ""];

export const loadMap = once(async () => {
  const [{ all }, { x, y, units, ...map }] = await Promise.all([loadTitles(), load("map")]);
  const regions = map.regions.map((region) => ({ ...region, tags: region.tags[language] }));
  const mostVotes = all.reduce((most, { votes }) => Math.max(most, votes), 1);
  const points = all.map((title) => {
    const spot = { x: x[title.position] / units, y: y[title.position] / units };
    const gaps = regions.map((region) => distance(spot, region));
    // Dots grow with their votes, and shrink as the map gets more crowded.
    const size = (0.5 + (title.votes / mostVotes) ** 0.33) * (230 / Math.sqrt(all.length + 800));
    return { ...title, ...spot, size, region: Math.max(0, gaps.indexOf(Math.min(...gaps))) };
  });
  const view = new MapView($("canvas"), regions, (point) => {
    tapped = point;
    go({ v: point && titleCode(point.id) }, { replace: true });
  });
  $("#zoom-in").addEventListener("click", () => view.move((camera) => camera.zoomBy(2)));
  $("#zoom-out").addEventListener("click", () => view.move((camera) => camera.zoomBy(0.5)));
  $("#zoom-reset").addEventListener("click", () => view.move((camera) => camera.frame([])));
  return { view, points, byId: new Map(points.map((point) => [point.id, point])) };
});

/** Which titles light up: those of a tag, or those on the reader's list, less the ones that they refuse.
 * @param {string | null} light @returns {Promise<Light | null>} */
async function lightOf(light) {
  const isListed = (/** @type {Point} */ { id }) => (statusOf(id) ?? "blacklist") !== "blacklist";
  if (light === "list") return readerList() && { value: light, name: _("My list"), isLit: isListed };
  const [id] = idsIn(light);
  const tag = id ? await loadTopic("tag", id) : null;
  return tag && { value: String(id), name: tag.name, isLit: (point) => tag.ids.has(point.id) };
}

/** @param {MapView} view @param {Light | null} light @param {boolean} mayMove */
function showLight(view, light, mayMove) {
  const { value = "", name = "", isLit = null } = light ?? {};
  const lit = isLit ? view.points.filter(isLit) : [];
  const menu = field("#light");
  if (!menu.querySelector(`[value="${value}"]`)) menu.append(el("option", { value }, name));
  menu.value = value;
  $("#lit").replaceChildren(...(light ? [chip(dotted(name, titleCount(lit.length)), () => go({ light: "" }))] : []));
  $("#best-lit").replaceChildren(
    ...lit
      .toSorted((a, b) => a.position - b.position)
      .slice(0, BEST_LIT)
      .map((point) => card(point)),
  );
  view.isLit = isLit;
  if (light && mayMove && value !== shownLight) view.camera.frame(lit);
  shownLight = value;
}

/** On a phone the controls lie below the map. @param {string | number} light */
async function lightUp(light) {
  // Even if it was lit already, it may have been moved out of view.
  shownLight = "";
  await go({ light, ...(light ? { v: "" } : {}) });
  if (light) $(".map").scrollIntoView({ block: "nearest" });
}

function askForList() {
  complain(_("Load your list on the For you page first."));
  $("#status").append(" ", el("a", { href: forYouAddress() }, _("Load a list")));
}

/** @param {{sign: number}[]} terms */
function whyNoBlend(terms) {
  if (!terms.some(({ sign }) => sign > 0)) return _("Choose a title to start from, under “Like”.");
  return _("Nothing is left of this blend: its titles cancel out, or share no readers with any other.");
}

const go = followQuery(async ({ query, isStale, isArrival }) => {
  const [{ view, points, byId }, light, filter] = await Promise.all([
    loadMap(),
    lightOf(query.get("light")),
    filterFor(filtersInForce(query)),
    showChips(),
  ]);
  const kept = filter(points).sort((a, b) => b.votes - a.votes);
  const named = (/** @type {string} */ name) => byId.get(idsIn(query.get(name))[0]);
  const terms = Object.entries(SIGNS).flatMap(([name, sign]) => {
    const point = named(name);
    return point ? [{ name, sign, point }] : [];
  });
  const blended = terms.some(({ sign }) => sign > 0) ? await blend(kept, terms, points.length) : [];
  // A title that the reader asked for is shown whatever the filters say.
  const selected = named("v");
  const isOutside = selected && !kept.includes(selected);
  const whyOutside = isOutside && (await outsideNotes())(selected.id);
  if (isStale()) return;
  view.points = isOutside ? [...kept, selected] : kept;
  showInForce(filter.tally(points));

  const unranked = ["v", ...Object.keys(SIGNS)].find((name) => query.get(name) && !named(name));
  if (unranked) complain(_("%(id)s is not a ranked title.", { id: query.get(unranked) ?? "" }));
  else if (query.get("light") === "list" && !light) askForList();
  // A blend's own notice lies below the map, out of the view of someone who arrives by a link.
  else if (terms.length > 1 && !blended.length && isArrival) complain(whyNoBlend(terms));
  else say("");
  showLight(view, light, !selected);

  for (const name of Object.keys(SIGNS)) $(`#chosen-${name}`).replaceChildren();
  for (const { name, point } of terms) $(`#chosen-${name}`).append(chip(point.name, () => go({ [name]: "" })));
  view.highlighted = blended;
  $("#blended").replaceChildren(...blended.map((point) => card(point)));
  Object.assign($("#no-blend"), { hidden: !terms.length || blended.length > 0, textContent: whyNoBlend(terms) });
  const blendNow = blended.map(({ id }) => id).join();
  if (blendNow && blendNow !== shownBlend) view.camera.frame(blended);
  shownBlend = blendNow;

  const isNews = selected && selected !== tapped && selected !== view.selected;
  tapped = undefined;
  view.select(selected);
  if (isNews) view.camera.frame(view.nearest, selected);
  $("#selected").replaceChildren(
    ...(selected ? [card(selected, [whyOutside && el("small", { class: "outside" }, whyOutside)])] : []),
  );
  $("#neighbours").replaceChildren(...view.nearest.map((point) => card(point)));
  view.redraw();
});

/** @param {number} id */
async function findTitle(id) {
  await go({ v: titleCode(id) });
  // Even if it was selected already, it may have been moved out of view.
  const { view } = await loadMap();
  view.move((camera) => camera.frame(view.nearest, view.selected));
}

searchBox(field("#find"), {
  kinds: ["title", "tag"],
  choose: ({ kind, id }) => (kind === "tag" ? lightUp : findTitle)(id),
});
searchBox(field("#any-tag"), { kinds: ["tag"], choose: ({ id }) => lightUp(id) });
for (const name of Object.keys(SIGNS)) titlePicker(field(`#${name}`), (id) => go({ [name]: titleCode(id) }));
$("#light").addEventListener("change", () => lightUp(field("#light").value));
