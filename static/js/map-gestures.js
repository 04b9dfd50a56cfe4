// Turns a mouse, fingers and keys into `pan(dx, dy)`, `zoom(factor, x, y)` and `tap(x, y)`, in CSS pixels.

const TAP_SLACK = 6;
const KEY_STEPS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
const KEY_ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

export function onGestures(canvas, { pan, zoom, tap }) {
  const pointers = new Map();
  let travelled = 0;

  /** The middle of the first two pointers, and the distance between them. */
  function grip() {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  canvas.addEventListener("pointerdown", ({ pointerId, offsetX: x, offsetY: y }) => {
    canvas.setPointerCapture(pointerId);
    travelled = pointers.size ? Infinity : 0;
    pointers.set(pointerId, { x, y });
  });
  canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    if (!pointers.has(pointerId)) return;
    const before = grip();
    pointers.set(pointerId, { x, y });
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    pan(after.x - before.x, after.y - before.y);
    if (before.span && after.span) zoom(after.span / before.span, after.x, after.y);
  });
  canvas.addEventListener("pointerup", ({ pointerId, offsetX, offsetY }) => {
    if (pointers.delete(pointerId) && travelled < TAP_SLACK) tap(offsetX, offsetY);
  });
  canvas.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));
  canvas.addEventListener("dblclick", ({ offsetX, offsetY }) => zoom(2, offsetX, offsetY));
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A pinch on a touchpad arrives as a small turn of the wheel with Ctrl held.
    zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), event.offsetX, event.offsetY);
  }, { passive: false });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (KEY_STEPS[event.key]) pan(...KEY_STEPS[event.key]);
    else if (KEY_ZOOMS[event.key]) zoom(KEY_ZOOMS[event.key]);
    else return;
    event.preventDefault();
  });
}
