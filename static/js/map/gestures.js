// Turns a mouse, fingers and keys into what the map should do. Places are in CSS pixels on the canvas.
// One finger that moves up or down belongs to the page, so that the map never traps its scrolling.

/** @import { Spot } from "./camera.js" */
/**
 * @typedef {object} Actions
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, x?: number, y?: number) => void} zoom
 * @property {(at: Spot) => void} tap
 * @property {() => void} undoTap The tap before turned out to be half of a double one.
 * @property {(at: Spot | null) => void} hover
 * @property {() => void} selectMiddle
 * @property {() => void} deselect
 */

const TAP_SLACK = 6;
const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_SLACK = 12;
/** @type {Record<string, [number, number]>} */
const KEY_STEPS = { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] };
/** @type {Record<string, number>} */
const KEY_ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

/** @param {Spot} a @param {Spot} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {HTMLCanvasElement} canvas @param {Actions} act */
export function onGestures(canvas, act) {
  /** @type {Map<number, Spot>} */
  const pointers = new Map();
  let travelled = 0;
  let lastTap = { x: 0, y: 0, time: -Infinity };

  /** The middle of the first two pointers, and the distance between them. */
  function grip() {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: distance(a, b) };
  }

  canvas.addEventListener("pointerdown", ({ pointerId, button, offsetX: x, offsetY: y }) => {
    if (button) return;
    canvas.setPointerCapture(pointerId);
    travelled = pointers.size ? Infinity : 0;
    pointers.set(pointerId, { x, y });
  });
  canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    if (!pointers.has(pointerId)) return act.hover({ x, y });
    const before = grip();
    pointers.set(pointerId, { x, y });
    const after = grip();
    travelled += distance(before, after);
    if (travelled < TAP_SLACK) return;
    act.pan(after.x - before.x, after.y - before.y);
    if (before.span && after.span) act.zoom(after.span / before.span, after.x, after.y);
  });
  canvas.addEventListener("pointerup", ({ pointerId, offsetX: x, offsetY: y, timeStamp }) => {
    if (!pointers.delete(pointerId) || travelled >= TAP_SLACK) return;
    const isDouble = timeStamp - lastTap.time < DOUBLE_TAP_MS && distance(lastTap, { x, y }) < DOUBLE_TAP_SLACK;
    lastTap = { x, y, time: isDouble ? -Infinity : timeStamp };
    if (!isDouble) return act.tap({ x, y });
    act.undoTap();
    act.zoom(2, x, y);
  });
  canvas.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));
  canvas.addEventListener("pointerleave", () => act.hover(null));

  const mayCancel = { passive: false };
  canvas.addEventListener(
    "touchmove",
    (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(),
    mayCancel,
  );
  /** @param {WheelEvent} event */
  function wheel(event) {
    event.preventDefault();
    // A pinch on a touchpad arrives as a small turn of the wheel with Ctrl held.
    act.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), event.offsetX, event.offsetY);
  }
  canvas.addEventListener("wheel", wheel, mayCancel);

  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in KEY_STEPS) act.pan(...KEY_STEPS[event.key]);
    else if (event.key in KEY_ZOOMS) act.zoom(KEY_ZOOMS[event.key]);
    else if (event.key === "Enter" || event.key === " ") act.selectMiddle();
    else if (event.key === "Escape") act.deselect();
    else return;
    event.preventDefault();
  });
}
