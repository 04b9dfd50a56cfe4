// Draws one frame of the map.

import { isKnown } from "../reader/list.js";
import { boxAround, holds, Room } from "./labels.js";

/** @import { Title } from "../titles/titles.js" */
/** @import { Camera, Spot } from "./camera.js" */
/** @import { Box } from "./labels.js" */
/** @typedef {Title & Spot & {region: number, size: number}} Point */
/** @typedef {Spot & {tags: string[]}} Region */
/** @typedef {{point: Point | null, box: Box, isName: boolean}} Label A region's name has no point. */
/**
 * @typedef {object} Scene
 * @property {Point[]} points The most voted first.
 * @property {Region[]} regions
 * @property {Point[]} chosen These are ringed, and named before all others.
 * @property {Point[]} nearest These are named next.
 * @property {((point: Point) => boolean) | null} isLit If there is such a test, the other points fade.
 * @property {Box[]} covered What lies on top of the canvas.
 * @property {(point: Point) => HTMLImageElement | null} coverOf Null until the picture has arrived.
 */

const NAMED = 70;
const [NAME_LENGTH, NARROW_NAME_LENGTH, NARROW] = [26, 17, 500];
// Covers replace dots once no more titles than this are in view.
const MOST_WITH_COVERS = 90;
const COVER_SIDE = 54;
// A name goes where it hides fewest dots. Among more than this, every place hides some.
const MOST_TO_AVOID = 400;
const GOLDEN_ANGLE = 137.5;

/** @param {Point} point @param {number} width Of the canvas. */
function shortName({ name }, width) {
  const [letters, most] = [[...name], width < NARROW ? NARROW_NAME_LENGTH : NAME_LENGTH];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
}

/** @param {{size: number}} point @param {Camera} camera */
export const dotRadius = ({ size }, { width, height, zoom }) =>
  size * Math.min(zoom, 16) ** 0.45 * Math.sqrt(Math.sqrt(width * height) / 850);

/** Returns what it drew that can be tapped. @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Scene} scene */
export function paint(context, camera, scene) {
  const { width, height, zoom } = camera;
  const { color: ink, backgroundColor: paper, caretColor: accent, fontFamily } = getComputedStyle(context.canvas);
  const growth = dotRadius({ size: 1 }, camera);
  const radiusOf = (/** @type {Point} */ point) => point.size * growth;
  const isInView = (/** @type {Spot} */ spot) => camera.shows(camera.place(spot));
  const inView = scene.points.filter(isInView);
  const lit = scene.isLit ? inView.filter(scene.isLit) : inView;

  /** Many small shapes are drawn far faster one by one than as a single path.
   * @param {Point[]} points @param {"fill" | "stroke"} how */
  function dots(points, how, extra = 0) {
    for (const point of points) {
      const [{ x, y }, radius] = [camera.place(point), radiusOf(point) + extra];
      if (radius < 1.3 && how === "fill") {
        context.fillRect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
        continue;
      }
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context[how]();
    }
  }

  context.clearRect(0, 0, width, height);
  for (let region = 0; region < Math.max(scene.regions.length, 1); region++) {
    context.fillStyle = `oklch(68% 0.13 ${region * GOLDEN_ANGLE} / ${scene.isLit ? 0.18 : 0.8})`;
    dots(
      inView.filter((point) => point.region === region),
      "fill",
    );
  }
  context.fillStyle = ink;
  if (scene.isLit) dots([...scene.chosen, ...scene.nearest], "fill");
  context.fillStyle = accent;
  if (scene.isLit) dots(lit, "fill", 0.7);
  Object.assign(context, { strokeStyle: ink, lineWidth: 1 });
  dots(
    inView.filter((point) => isKnown(point.id)),
    "stroke",
    1,
  );
  Object.assign(context, { strokeStyle: accent, lineWidth: 2.5 });
  dots(scene.chosen, "stroke", 3);

  const room = new Room(width, height, [...scene.covered]);
  /** @type {Label[]} */
  const labels = [];
  const dotBox = (/** @type {Point} */ point) =>
    boxAround(camera.place(point), 2 * radiusOf(point), 2 * radiusOf(point));

  const first = [...new Set([...scene.chosen, ...scene.nearest])].filter(isInView);
  const firstSpots = first.map((point) => camera.place(point));
  const otherSpots = lit.length <= MOST_TO_AVOID ? lit.map((point) => camera.place(point)) : [];
  /** @param {Box} box @param {Spot[]} spots */
  const under = (box, spots) => spots.filter((spot) => holds(box, spot)).length;
  const costOf = (/** @type {Box} */ box) => MOST_TO_AVOID * under(box, firstSpots) + under(box, otherSpots);

  /** Draws a point's cover if there is room. Returns the box that its name should stand beside. @param {Point} point */
  function cover(point) {
    const picture = inView.length <= MOST_WITH_COVERS && scene.coverOf(point);
    if (!picture) return dotBox(point);
    const scale = COVER_SIDE / Math.max(picture.naturalWidth, picture.naturalHeight);
    const size = { width: picture.naturalWidth * scale, height: picture.naturalHeight * scale };
    const box = boxAround(camera.place(point), size.width, size.height);
    const hidesANeighbour = under(box, firstSpots) > Number(first.includes(point));
    if (hidesANeighbour || !room.claim([box])) return dotBox(point);
    context.drawImage(picture, box.left, box.top, size.width, size.height);
    labels.push({ point, box, isName: false });
    return box;
  }

  /** @param {string} text @param {Point | null} point @param {Box} owner @param {{size: number, weight: number, colour: string}} style */
  function name(text, point, owner, { size, weight, colour }) {
    context.font = `${weight} ${size}px ${fontFamily}`;
    const box = room.claimBeside(owner, context.measureText(text).width + 4, size + 4, costOf);
    if (!box) return;
    context.fillStyle = colour;
    for (const how of /** @type {const} */ (["strokeText", "fillText"]))
      context[how](text, box.left + 2, (box.top + box.bottom) / 2);
    labels.push({ point, box, isName: true });
  }

  Object.assign(context, { strokeStyle: paper, lineWidth: 3.5, lineJoin: "round", textBaseline: "middle" });
  // Where room is short, knowing what a neighbour is matters more than seeing it.
  for (const point of first) {
    const isChosen = scene.chosen.includes(point);
    const style = isChosen ? { size: 13, weight: 700, colour: accent } : { size: 12, weight: 600, colour: ink };
    name(shortName(point, width), point, isChosen || width >= NARROW ? cover(point) : dotBox(point), style);
  }
  const isFar = zoom < 1.4 && scene.regions.length > 0;
  for (const region of inView.length > MOST_WITH_COVERS ? scene.regions.filter(isInView) : []) {
    const tags = region.tags.slice(0, width * zoom < 60 * scene.regions.length ? 1 : 2);
    name(tags.join(" · "), null, boxAround(camera.place(region), 0, 0), {
      size: width < NARROW ? 12 : 14,
      weight: 700,
      colour: ink,
    });
  }
  for (const point of isFar && !scene.isLit ? [] : lit.slice(0, NAMED)) {
    if (!first.includes(point))
      name(shortName(point, width), point, cover(point), { size: 12, weight: 400, colour: ink });
  }
  return labels;
}
