// Draws the top of a list as a picture.

import { FOOT, MARGIN, newPicture, SOFT, WASH, WHOLE_WIDTH, WIDTH } from "./picture.js";

/** @typedef {{name: string, note?: string, figure?: string}} Entry `figure` is a score or a vote. */

const [HEADING, LINE, ROW] = [150, 42, 100];
const PLACE = { x: MARGIN, width: 80 };
const NAME = { x: MARGIN + 108, width: WHOLE_WIDTH.width - 108 - 170 };
const FIGURE = { x: WIDTH - MARGIN - 150, width: 126 };

/** `lines` go under the heading. Rejects if the browser cannot make the file.
 * @param {{heading: string, lines?: string[], titles: Entry[], fileName: string}} list */
export function saveListImage({ heading, lines = [], titles, fileName }) {
  const top = HEADING + LINE * lines.length;
  const { accent, box, write, save } = newPicture(top + ROW * titles.length + FOOT);
  write(heading, WHOLE_WIDTH, HEADING - 36, { size: 56, weight: 700 });
  for (const [i, line] of lines.entries())
    write(line, WHOLE_WIDTH, HEADING + LINE * i + 14, { size: 28, colour: SOFT });
  for (const [i, { name, note = "", figure = "" }] of titles.entries()) {
    const y = top + ROW * i + 10;
    box(WASH, MARGIN, y, WHOLE_WIDTH.width, ROW - 10, 12);
    write(String(i + 1), PLACE, y + 60, { size: 42, weight: 700, colour: accent, align: "right" });
    write(name, NAME, y + (note ? 42 : 57), { size: 34, weight: 700 });
    write(note, NAME, y + 74, { size: 22, colour: SOFT });
    write(figure, FIGURE, y + 58, { size: 36, weight: 700, align: "right" });
  }
  return save(fileName);
}
