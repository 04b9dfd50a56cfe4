// The map on its canvas: what it shows, and what the reader points at.

import { $$, el } from "../core/dom.js";
import { coverOf } from "../titles/cards.js";
import { Camera } from "./camera.js";
import { distance, onGestures } from "./gestures.js";
import { holds } from "./labels.js";
import { dotRadius, paint } from "./painter.js";

/** @import { Spot } from "./camera.js" */
/** @import { Label, Point, Region, Scene } from "./painter.js" */

const TAP_REACH = 24;
// How far outside a dot a tap still counts as on it.
const DOT_SLACK = 2;
const NEAREST = 10;

export class MapView {
  camera = new Camera();
  /** Those to draw, the most-voted first. @type {Point[]} */
  points = [];
  /** What the last frame drew. @type {Label[]} */
  labels = [];
  /** @type {Point | undefined} */
  selected;
  /** @type {Point[]} */
  nearest = [];
  /** @type {Point[]} */
  highlighted = [];
  /** @type {Scene["isLit"]} */
  isLit = null;

  #frame = 0;
  #tip = el("p", { class: "tip", hidden: true });
  /** @type {Map<string, HTMLImageElement>} */
  #covers = new Map();

  /** @param {HTMLCanvasElement} canvas @param {Region[]} regions @param {(point: Point | undefined) => void} onSelect */
  constructor(canvas, regions, onSelect) {
    this.canvas = canvas;
    this.regions = regions;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    canvas.after(this.#tip);

    /** @type {Point | undefined} */
    let beforeTap;
    onGestures(canvas, {
      pan: (dx, dy) => this.move((camera) => camera.pan(dx, dy)),
      zoom: (...how) => this.move((camera) => camera.zoomBy(...how)),
      tap: (at) => {
        beforeTap = this.selected;
        onSelect(this.#pointAt(at, TAP_REACH));
      },
      undoTap: () => beforeTap && onSelect(beforeTap),
      hover: (at) => this.#hover(at),
      selectMiddle: () => onSelect(this.#closest({ x: this.camera.width / 2, y: this.camera.height / 2 })),
      deselect: () => onSelect(undefined),
    });
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(canvas);
    new MutationObserver(() => this.redraw()).observe(document.documentElement, { attributeFilter: ["data-theme"] });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
  }

  /** @param {(camera: Camera) => void} change */
  move(change) {
    change(this.camera);
    this.#hover(null);
    this.redraw();
  }

  /** @param {Point | undefined} point */
  select(point) {
    this.selected = point;
    const away = point
      ? this.points.map((other) => ({ other, gap: distance(point, other) })).filter(({ other }) => other !== point)
      : [];
    this.nearest = away
      .sort((a, b) => a.gap - b.gap)
      .slice(0, NEAREST)
      .map(({ other }) => other);
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.labels = paint(this.context, this.camera, {
        points: this.points,
        regions: this.regions,
        chosen: [...(this.selected ? [this.selected] : []), ...this.highlighted],
        nearest: this.nearest,
        isLit: this.isLit,
        covered: this.#covered(),
        coverOf: (point) => this.#coverOf(point),
      });
    });
  }

  /** The title whose cover, dot or name is at a place, in that order; or else the nearest dot within `reach`. A faded
   * dot gives way to all others. @param {Spot} at @param {number} reach */
  #pointAt(at, reach) {
    const label = this.labels.find(({ point, box }) => point && holds(box, at));
    if (label?.point && !label.isName) return label.point;
    /** @param {Point | undefined} point @param {number} slack */
    const ifWithin = (point, slack) =>
      point && distance(this.camera.place(point), at) <= dotRadius(point, this.camera) + slack ? point : undefined;
    const { isLit, selected, nearest, highlighted } = this;
    const bright = isLit && [...this.points.filter(isLit), ...nearest, ...highlighted, ...(selected ? [selected] : [])];
    const [dot, any] = [this.#closest(at, bright || this.points), this.#closest(at)];
    return ifWithin(dot, DOT_SLACK) ?? label?.point ?? ifWithin(dot, reach / 2) ?? ifWithin(any, reach);
  }

  /** @param {Spot} at @returns {Point | undefined} */
  #closest(at, points = this.points) {
    const gaps = points.map((point) => distance(this.camera.place(point), at));
    return points[gaps.indexOf(gaps.reduce((least, gap) => Math.min(least, gap), Infinity))];
  }

  /** @param {Spot | null} at */
  #hover(at) {
    const point = at && this.#pointAt(at, TAP_REACH / 2);
    this.#tip.hidden = !point;
    this.canvas.classList.toggle("pointing", Boolean(point));
    if (!point) return;
    this.#tip.textContent = point.name;
    const left = Math.min(at.x + 12, this.camera.width - this.#tip.offsetWidth);
    this.#tip.style.translate = `${left}px ${at.y - 34}px`;
  }

  #covered() {
    const origin = this.canvas.getBoundingClientRect();
    return $$(".map > :is(.chooser, .zoom, #selected, #lit)").map((control) => {
      const { left, top, right, bottom } = control.getBoundingClientRect();
      return {
        left: left - origin.left,
        top: top - origin.top,
        right: right - origin.left,
        bottom: bottom - origin.top,
      };
    });
  }

  /** @param {Point} point */
  #coverOf(point) {
    const cover = coverOf(point);
    if (cover && !this.#covers.has(cover)) {
      this.#covers.set(cover, Object.assign(new Image(), { onload: () => this.redraw(), src: cover }));
    }
    const picture = this.#covers.get(cover);
    return picture?.naturalWidth ? picture : null;
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    Object.assign(this.camera, { width, height });
    // A phone's third pixel costs more than twice the drawing and cannot be seen in dots.
    const ratio = Math.min(devicePixelRatio, 2);
    Object.assign(this.canvas, { width: width * ratio, height: height * ratio });
    this.context.scale(ratio, ratio);
    this.redraw();
  }
}
