// A picture to keep or share, in the site's colours. It has no covers, so it needs no other host.

import { home } from "../core/addresses.js";
import { $, saveFile, siteName } from "../core/dom.js";

/** @typedef {{x: number, width: number}} Column */
/** @typedef {{size?: number, weight?: number, colour?: string, align?: CanvasTextAlign}} Lettering */

export const [WIDTH, MARGIN] = [1200, 64];
const [PAPER, INK] = ["#15131a", "#eeeaf2"];
export const [WASH, SOFT] = ["#2a2633", "#aaa2b6"];
/** The room that `save` needs under everything else. */
export const FOOT = 130;
export const WHOLE_WIDTH = { x: MARGIN, width: WIDTH - 2 * MARGIN };

/** @param {number} height */
export function newPicture(height) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(document.body);
  const accent = style.getPropertyValue("--accent-on-dark");

  /** @param {string} colour @param {number} x @param {number} y @param {number} width @param {number} height */
  function box(colour, x, y, width, height, radius = 6) {
    context.fillStyle = colour;
    context.beginPath();
    context.roundRect(x, y, width, height, radius);
    context.fill();
  }

  /** Text that is too wide is set up to a third smaller, and then cut short.
   * @param {string} text @param {Column} column @param {number} y @param {Lettering} [lettering] */
  function write(text, { x, width }, y, { size = 24, weight = 400, colour = INK, align = "left" } = {}) {
    const fontOf = (/** @type {number} */ pixels) => `${weight} ${pixels}px ${style.fontFamily}`;
    context.font = fontOf(size);
    context.font = fontOf(Math.floor(size * Math.max(2 / 3, Math.min(1, width / context.measureText(text).width))));
    context.fillStyle = colour;
    context.textAlign = align;
    const letters = [...text];
    while (letters.length > 1 && context.measureText(letters.join("")).width > width) letters.splice(-2, 2, "…");
    context.fillText(letters.join(""), align === "right" ? x + width : x, y);
  }

  /** Adds the site's address and the data's source. Rejects if the browser cannot make the file. @param {string} fileName */
  async function save(fileName) {
    const address = home.replace(/^\w+:\/\/|\/$/g, "");
    write(`${siteName()} · ${address}`, WHOLE_WIDTH, height - 78, { size: 26, weight: 700, colour: accent });
    write($("footer p").textContent, WHOLE_WIDTH, height - 44, { size: 20, colour: SOFT });
    const file = await new Promise((resolve) => canvas.toBlob(resolve));
    if (!file) throw new Error("The canvas gave no picture.");
    saveFile(file, fileName);
  }

  box(PAPER, 0, 0, WIDTH, height, 0);
  return { context, accent, box, write, save };
}
