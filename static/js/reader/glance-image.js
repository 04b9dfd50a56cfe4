// Draws a list at a glance as a picture to keep or share. It has no covers, so it needs no other host.

import { $, saveFile, siteName } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { boldGroups, favouriteGroups, headlineFigures, opinionText } from "./glance-words.js";

/** @import { Glance } from "./glance.js" */

const [WIDTH, HEIGHT, MARGIN, GAP] = [1200, 1400, 64, 40];
const [PAPER, WASH, INK, SOFT] = ["#15131a", "#2a2633", "#eeeaf2", "#aaa2b6"];

/** The left edge and the width of one of `count` columns. @param {number} index @param {number} count */
function column(index, count) {
  const width = (WIDTH - 2 * MARGIN - GAP * (count - 1)) / count;
  return { x: MARGIN + index * (width + GAP), width };
}

/** @param {Glance} glance @param {string} heading */
export function saveGlance(glance, heading) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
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

  /** Text that is too wide is cut short. @param {string} text @param {{x: number, width: number}} place @param {number} y */
  function write(text, { x, width }, y, { size = 24, weight = 400, colour = INK } = {}) {
    context.font = `${weight} ${size}px ${style.fontFamily}`;
    context.fillStyle = colour;
    const letters = [...text];
    while (letters.length > 1 && context.measureText(letters.join("")).width > width) letters.splice(-2, 2, "…");
    context.fillText(letters.join(""), x, y);
  }
  const asHeading = { size: 26, weight: 700, colour: accent };
  const asNote = { size: 20, colour: SOFT };

  box(PAPER, 0, 0, WIDTH, HEIGHT, 0);
  write(heading, column(0, 1), 110, { size: 50, weight: 700 });
  for (const [i, { value, caption }] of headlineFigures(glance).entries()) {
    write(value, column(i, 4), 215, { size: 60, weight: 700, colour: accent });
    write(caption, { ...column(i, 4), width: column(i, 4).width + GAP }, 250, asNote);
  }

  const [left, right] = [column(0, 2), column(1, 2)];
  write(_("Votes against everyone's"), left, 330, asHeading);
  box(WASH, left.x, 350, left.width, 290, 12);
  const across = (/** @type {number} */ mean) => left.x + (mean / 11) * left.width;
  const up = (/** @type {number} */ vote) => 640 - (vote / 11) * 290;
  for (const vote of [2, 4, 6, 8, 10]) {
    write(String(vote), { x: across(vote) - 6, width: GAP }, 632, asNote);
    write(String(vote), { x: left.x + 8, width: GAP }, up(vote) + 7, asNote);
  }
  context.strokeStyle = SOFT;
  context.stroke(new Path2D(`M${across(1)} ${up(1)}L${across(10)} ${up(10)}`));
  write(_("Across: everyone's mean. Up: this list's vote."), left, 668, asNote);
  context.globalAlpha = 0.55;
  for (const { vote, mean } of glance.voted) box(accent, across(mean) - 6, up(vote) - 6, 12, 12);
  context.globalAlpha = 1;
  write(_("The top %(count)s", { count: glance.top.length }), right, 330, asHeading);
  const cell = { width: right.width / 10, height: 29.5 };
  for (const [i, { isRead }] of glance.top.entries()) {
    box(
      isRead ? accent : WASH,
      right.x + (i % 10) * cell.width,
      350 + Math.floor(i / 10) * cell.height,
      cell.width - 5,
      cell.height - 5,
    );
  }

  for (const [i, group] of favouriteGroups(glance).entries()) {
    const place = column(i, 3);
    write(group.heading, place, 715, asHeading);
    for (const [row, { name, mean }] of group.topics.entries()) {
      write(`${mean.toFixed(1)}  ${name}`, place, 760 + 52 * row);
      box(WASH, place.x, 770 + 52 * row, place.width, 6);
      box(accent, place.x, 770 + 52 * row, (place.width * mean) / 10, 6);
    }
  }
  for (const [i, group] of boldGroups(glance).entries()) {
    write(group.heading, column(i, 2), 1055, asHeading);
    for (const [row, opinion] of group.opinions.slice(0, 3).entries()) {
      write(opinion.title.name, column(i, 2), 1100 + 68 * row);
      write(opinionText(opinion), column(i, 2), 1127 + 68 * row, asNote);
    }
  }
  write(`${siteName()} · ${$("footer p").textContent}`, column(0, 1), HEIGHT - 50, asNote);
  canvas.toBlob((picture) => picture && saveFile(picture, "list-at-a-glance.png"));
}
