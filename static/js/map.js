// The map page: the selected title, and "like A, less B, more C".

import { followAddress, idsIn } from "./address.js";
import { card } from "./cards.js";
import { load, loadTitles, once } from "./data.js";
import { $, chip, say } from "./dom.js";
import { _ } from "./i18n.js";
import { MapView } from "./map-view.js";
import { titlePicker } from "./search.js";

const TERMS = { like: 1, less: -1, more: 1 };
const BLENDED = 10;

let tapped;

const loadMap = once(async () => {
  const [titles, { id, x, y, units, regions, vectors }] = await Promise.all([loadTitles(), load("map")]);
  const size = vectors.length / id.length;
  const points = Array.from(id, (one, i) => ({ ...titles.get(one), x: x[i] / units, y: y[i] / units, vector: vectors.subarray(i * size, (i + 1) * size) }))
    .filter((point) => point.id)
    .sort((a, b) => b.votes - a.votes);
  const view = new MapView($("canvas"), points, regions, (point) => {
    tapped = point;
    go({ v: point && `v${point.id}` }, { replace: true });
  });
  $("#zoom-in").addEventListener("click", () => view.zoomBy(2));
  $("#zoom-out").addEventListener("click", () => view.zoomBy(0.5));
  $("#zoom-reset").addEventListener("click", () => view.show(null));
  return { view, byId: new Map(points.map((point) => [point.id, point])) };
});

/** The titles nearest, by cosine, to the signed sum of the terms' vectors. */
function blend(points, terms) {
  if (!terms.length) return [];
  const target = terms[0].point.vector.map((_value, d) => terms.reduce((sum, { point, sign }) => sum + sign * point.vector[d], 0));
  const closeness = ({ vector }) => vector.reduce((sum, value, d) => sum + value * target[d], 0) / Math.hypot(...vector);
  return points
    .filter((point) => !terms.some((term) => term.point === point))
    .map((point) => [closeness(point), point])
    .filter(([value]) => value > 0)
    .sort(([a], [b]) => b - a)
    .slice(0, BLENDED)
    .map(([, point]) => point);
}

const go = followAddress(async (query, isStale) => {
  const { view, byId } = await loadMap();
  if (isStale()) return;
  const named = (name) => byId.get(idsIn(query.get(name))[0]);
  const unranked = ["v", ...Object.keys(TERMS)].find((name) => query.get(name) && !named(name));
  say(unranked ? _("%(id)s is not a ranked title.", { id: query.get(unranked) }) : "", { isError: Boolean(unranked) });

  const selected = named("v");
  if (selected && selected !== tapped && selected !== view.selected) view.show(selected);
  view.selected = selected;
  $("#selected").replaceChildren(...(selected ? [card(selected)] : []));

  const terms = Object.entries(TERMS).map(([name, sign]) => ({ name, sign, point: named(name) }));
  for (const { name, point } of terms) $(`#chosen-${name}`).replaceChildren(...(point ? [chip(point.name, () => go({ [name]: "" }))] : []));
  view.highlighted = blend(view.points, terms.filter(({ point }) => point));
  $("#blended").replaceChildren(...view.highlighted.map((point) => card(point)));
  view.redraw();
});

titlePicker($("#find"), async (id) => {
  await go({ v: `v${id}` });
  const { view } = await loadMap();
  view.show(view.selected);
});
for (const name of Object.keys(TERMS)) titlePicker($(`#${name}`), (id) => go({ [name]: `v${id}` }));
addEventListener("readerlist", () => go());
