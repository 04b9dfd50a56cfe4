// Draws a list at a glance as a picture to keep or share.

import { _ } from "../core/i18n.js";
import { FOOT, MARGIN, newPicture, SOFT, WASH, WIDTH } from "../sharing/picture.js";
import { boldGroups, favouriteGroups, headlineFigures, opinionText } from "./glance-words.js";

/** @import { Glance } from "./glance.js" */

const [GAP, FAVOURITES_TOP] = [40, 730];

/** The left edge and the width of one of `count` columns. @param {number} index @param {number} count */
function column(index, count) {
  const width = (WIDTH - 2 * MARGIN - GAP * (count - 1)) / count;
  return { x: MARGIN + index * (width + GAP), width };
}

/** Rejects if the browser cannot make the file. @param {Glance} glance @param {string} heading */
export function saveGlance(glance, heading) {
  const [favourites, bold] = [favouriteGroups(glance), boldGroups(glance)];
  const boldTop =
    FAVOURITES_TOP + (favourites.length ? 70 + 52 * Math.max(...favourites.map(({ topics }) => topics.length)) : 0);
  const { context, accent, box, write, save } = newPicture(boldTop + (bold.length ? 230 : 0) + FOOT - 20);
  const asHeading = { size: 26, weight: 700, colour: accent };
  const asNote = { size: 20, colour: SOFT };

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
  write(_("The highest votes"), right, 330, asHeading);
  for (const [row, { title, vote }] of glance.best.entries()) {
    const y = 385 + 50 * row;
    write(String(vote), { x: right.x, width: 56 }, y, { size: 30, weight: 700, colour: accent, align: "right" });
    write(title.name, { x: right.x + 76, width: right.width - 76 }, y, { size: 28, weight: 700 });
  }

  for (const [i, group] of favourites.entries()) {
    const place = column(i, 3);
    write(group.heading, place, FAVOURITES_TOP, asHeading);
    for (const [row, { name, mean }] of group.topics.entries()) {
      write(`${mean.toFixed(1)}  ${name}`, place, FAVOURITES_TOP + 45 + 52 * row);
      box(WASH, place.x, FAVOURITES_TOP + 55 + 52 * row, place.width, 6);
      box(accent, place.x, FAVOURITES_TOP + 55 + 52 * row, (place.width * mean) / 10, 6);
    }
  }
  for (const [i, group] of bold.entries()) {
    write(group.heading, column(i, 2), boldTop, asHeading);
    for (const [row, opinion] of group.opinions.slice(0, 3).entries()) {
      write(opinion.title.name, column(i, 2), boldTop + 45 + 68 * row);
      write(opinionText(opinion), column(i, 2), boldTop + 72 + 68 * row, asNote);
    }
  }
  return save("list-at-a-glance.png");
}
