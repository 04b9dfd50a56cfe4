// The map page: the selected title and its neighbours, what is lit up, and "like A, less B, more C".

import { idsIn, titleCode } from "../core/addresses.js";
import { language, load, once } from "../core/data.js";
import { $, chip, field } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { followQuery } from "../core/query.js";
import { complain, say } from "../core/status.js";
import { blend } from "../map/blend.js";
import { distance } from "../map/gestures.js";
import { MapView } from "../map/view.js";
import { isKnown, readerList } from "../reader/list.js";
import { titlePicker } from "../search/lazy.js";
import { card } from "../titles/cards.js";
import { loadTopic } from "../titles/filters.js";
import { loadTitles } from "../titles/titles.js";

/** @import { Point } from "../map/painter.js" */

const SIGNS = { like: 1, less: -1, more: 1 };

/** A title that was tapped is already in view, so the map stays where it is. @type {Point | undefined} */
let tapped;
let shownBlend = "";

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
  points.sort((a, b) => b.votes - a.votes);
  const view = new MapView($("canvas"), points, regions, (point) => {
    tapped = point;
    go({ v: point && titleCode(point.id) }, { replace: true });
  });
  $("#zoom-in").addEventListener("click", () => view.move((camera) => camera.zoomBy(2)));
  $("#zoom-out").addEventListener("click", () => view.move((camera) => camera.zoomBy(0.5)));
  $("#zoom-reset").addEventListener("click", () => view.move((camera) => camera.frame([])));
  return { view, byId: new Map(points.map((point) => [point.id, point])) };
});

/** The test of which titles light up: those of a tag, or those that the reader has met. @param {string | null} light */
async function litBy(light) {
  if (light === "list") return readerList() && ((/** @type {Point} */ point) => isKnown(point.id));
  const [id] = idsIn(light);
  const tag = id ? await loadTopic("tag", id) : null;
  return tag && ((/** @type {Point} */ point) => tag.ids.has(point.id));
}

/** @param {{sign: number}[]} terms */
function whyNoBlend(terms) {
  if (!terms.some(({ sign }) => sign > 0)) return _("Choose a title to start from, under “Like”.");
  return _("Nothing is left of this blend: its titles cancel out, or share no readers with any other.");
}

const go = followQuery(async ({ query, isStale, isArrival }) => {
  const [{ view, byId }, isLit] = await Promise.all([loadMap(), litBy(query.get("light"))]);
  const named = (/** @type {string} */ name) => byId.get(idsIn(query.get(name))[0]);
  const terms = Object.entries(SIGNS).flatMap(([name, sign]) => {
    const point = named(name);
    return point ? [{ name, sign, point }] : [];
  });
  const blended = terms.some(({ sign }) => sign > 0) ? await blend(view.points, terms) : [];
  if (isStale()) return;

  const unranked = ["v", ...Object.keys(SIGNS)].find((name) => query.get(name) && !named(name));
  if (unranked) complain(_("%(id)s is not a ranked title.", { id: query.get(unranked) ?? "" }));
  else if (query.get("light") === "list" && !isLit) complain(_("Load your list on the For you page first."));
  // A blend's own notice lies below the map, out of the view of someone who arrives by a link.
  else if (terms.length > 1 && !blended.length && isArrival) complain(whyNoBlend(terms));
  else say("");
  field("#light").value = query.get("light") ?? "";
  view.isLit = isLit;

  for (const name of Object.keys(SIGNS)) $(`#chosen-${name}`).replaceChildren();
  for (const { name, point } of terms) $(`#chosen-${name}`).append(chip(point.name, () => go({ [name]: "" })));
  view.highlighted = blended;
  $("#blended").replaceChildren(...blended.map((point) => card(point)));
  Object.assign($("#no-blend"), { hidden: !terms.length || blended.length > 0, textContent: whyNoBlend(terms) });
  const blendNow = blended.map(({ id }) => id).join();
  if (blendNow && blendNow !== shownBlend) view.camera.frame(blended);
  shownBlend = blendNow;

  const selected = named("v");
  const isNews = selected && selected !== tapped && selected !== view.selected;
  view.select(selected);
  if (isNews) view.camera.frame(view.nearest, selected);
  $("#selected").replaceChildren(...(selected ? [card(selected)] : []));
  $("#neighbours").replaceChildren(...view.nearest.map((point) => card(point)));
  view.redraw();
});

titlePicker(field("#find"), async (id) => {
  await go({ v: titleCode(id) });
  // Even if it was selected already, it may have been moved out of view.
  const { view } = await loadMap();
  view.move((camera) => camera.frame(view.nearest, view.selected));
});
for (const name of Object.keys(SIGNS)) titlePicker(field(`#${name}`), (id) => go({ [name]: titleCode(id) }));
$("#light").addEventListener("change", () => go({ light: field("#light").value }));
addEventListener("readerlist", () => go());
