// Draws the map on a canvas. Points are titles with `x` and `y` from 0 to 1, the most voted first.

import { onGestures } from "./map-gestures.js";
import { isKnown } from "./reader.js";

const MAX_ZOOM = 80;
const TAP_REACH = 24;
const TITLE_LABELS = 60;
const LABEL_LENGTH = 26;
const GOLDEN_ANGLE = 137.5;

export class MapView {
  selected = null;
  highlighted = [];
  #centre = { x: 0.5, y: 0.5 };
  #zoom = 1;
  #frame = 0;

  constructor(canvas, points, regions, onTap) {
    Object.assign(this, { canvas, points, regions, context: canvas.getContext("2d") });
    const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    for (const point of points) {
      const distances = regions.map((region) => distance(point, region));
      point.region = Math.max(0, distances.indexOf(Math.min(...distances)));
      point.size = (0.5 + (point.votes / points[0].votes) ** 0.33) * (230 / Math.sqrt(points.length + 800));
    }
    this.groups = (regions.length ? regions : [null]).map((_region, i) => points.filter((point) => point.region === i));

    onGestures(canvas, {
      pan: (dx, dy) => this.#moveTo(this.#centre.x - dx / this.#scale.x, this.#centre.y - dy / this.#scale.y),
      zoom: (...how) => this.zoomBy(...how),
      tap: (x, y) => {
        const away = (point) => distance(this.place(point), { x, y });
        const nearest = points.reduce((best, point) => (away(point) < away(best) ? point : best));
        onTap(away(nearest) <= TAP_REACH ? nearest : null);
      },
    });
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(canvas);
    new MutationObserver(() => this.redraw()).observe(document.documentElement, { attributeFilter: ["data-theme"] });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
  }

  /** Pixels for the map's whole width and height. Its directions mean nothing, so it may stretch to fill the canvas. */
  get #scale() {
    return { x: this.width * 0.92 * this.#zoom, y: this.height * 0.86 * this.#zoom };
  }

  place({ x, y }, scale = this.#scale) {
    return { x: this.width / 2 + (x - this.#centre.x) * scale.x, y: this.height / 2 + (y - this.#centre.y) * scale.y };
  }

  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.#scale;
    this.#zoom = Math.min(MAX_ZOOM, Math.max(1, this.#zoom * factor));
    const after = this.#scale;
    this.#moveTo(
      this.#centre.x + (x - this.width / 2) * (1 / before.x - 1 / after.x),
      this.#centre.y + (y - this.height / 2) * (1 / before.y - 1 / after.y),
    );
  }

  /** Centres a point, close enough to read its neighbours; without one, shows the whole map. */
  show(point) {
    this.#zoom = point ? Math.max(this.#zoom, 1, Math.sqrt((this.points.length * 700) / this.width) / 13) : 1;
    this.#moveTo(point?.x ?? 0.5, point?.y ?? 0.5);
  }

  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #moveTo(x, y) {
    this.#centre = { x: Math.min(1, Math.max(0, x)), y: Math.min(1, Math.max(0, y)) };
    this.redraw();
  }

  #measure() {
    Object.assign(this, { width: this.canvas.clientWidth, height: this.canvas.clientHeight });
    // A phone's third pixel costs more than twice the drawing and cannot be seen in dots.
    const ratio = Math.min(devicePixelRatio, 2);
    Object.assign(this.canvas, { width: this.width * ratio, height: this.height * ratio });
    this.context.scale(ratio, ratio);
    this.redraw();
  }

  #draw() {
    const { context, width, height } = this;
    const { color: ink, backgroundColor: paper, caretColor: accent, fontFamily } = getComputedStyle(this.canvas);
    const scale = this.#scale;
    const growth = Math.min(this.#zoom, 16) ** 0.45 * Math.sqrt(Math.sqrt(width * height) / 850);
    const inView = ({ x, y }) => x > -9 && y > -9 && x < width + 9 && y < height + 9;

    // Many small shapes are drawn far faster one by one than as a single path.
    const dots = (points, paint, extra = 0) => {
      for (const point of points) {
        const at = this.place(point, scale);
        if (!inView(at)) continue;
        const radius = point.size * growth + extra;
        if (radius < 1.3 && paint === "fill") {
          context.fillRect(at.x - 0.9 * radius, at.y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
          continue;
        }
        context.beginPath();
        context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
        context[paint]();
      }
    };

    context.clearRect(0, 0, width, height);
    this.groups.forEach((points, i) => {
      context.fillStyle = `oklch(68% 0.13 ${i * GOLDEN_ANGLE} / 0.8)`;
      dots(points, "fill");
    });
    Object.assign(context, { strokeStyle: ink, lineWidth: 1 });
    dots(this.points.filter((point) => isKnown(point.id)), "stroke", 1);
    const chosen = [this.selected, ...this.highlighted].filter(Boolean);
    Object.assign(context, { strokeStyle: accent, lineWidth: 2.5 });
    dots(chosen, "stroke", 3);

    const taken = [];
    const label = (text, point, { size, weight, colour, below }) => {
      const at = this.place(point, scale);
      if (!inView(at)) return;
      context.font = `${weight} ${size}px ${fontFamily}`;
      const half = context.measureText(text).width / 2 + 5;
      const box = { x: Math.min(width - half, Math.max(half, at.x)), y: at.y + (below ? point.size * growth + 12 : 0), half };
      if (taken.some((other) => Math.abs(other.x - box.x) < other.half + half && Math.abs(other.y - box.y) < 21)) return;
      taken.push(box);
      context.fillStyle = colour;
      context.strokeText(text, box.x, box.y);
      context.fillText(text, box.x, box.y);
    };
    const short = ({ name }) => (name.length > LABEL_LENGTH ? `${[...name].slice(0, LABEL_LENGTH - 1).join("")}…` : name);

    Object.assign(context, { strokeStyle: paper, lineWidth: 3.5, lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    for (const point of chosen) label(short(point), point, { size: 13, weight: 700, colour: accent, below: true });
    for (const { tags, ...place } of this.regions) {
      label(width * this.#zoom < 60 * this.regions.length ? tags[0] : tags.join(" · "), place, { size: width < 500 ? 12 : 14, weight: 700, colour: ink });
    }
    if (this.#zoom < 1.4 && this.regions.length) return;
    const visible = this.points.filter((point) => inView(this.place(point, scale)) && !chosen.includes(point));
    for (const point of visible.slice(0, TITLE_LABELS)) label(short(point), point, { size: 12, weight: 400, colour: ink, below: true });
  }
}
