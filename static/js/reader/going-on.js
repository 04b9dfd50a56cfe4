// What a reader can go on to, among the titles that the filters keep.

import { nextSteps, progress } from "./series.js";

/** @import { Title } from "../titles/titles.js" */
/** @import { Entries } from "./list.js" */
/** @import { Places, Step } from "./series.js" */
/** @typedef {{title: Title, step: Step}} Next */
/** @typedef {ReturnType<typeof goingOn>} GoingOn */

/** @param {Places} places @param {Entries} entries
 * @param {(id: number) => Title | undefined} titleOf @param {(id: number) => boolean} passes */
export function goingOn(places, entries, titleOf, passes) {
  const reached = progress(places, entries);
  const steps = nextSteps(reached, entries);
  /** @type {Next[]} */
  const offered = [];
  /** Next parts of which the filters keep no version. @type {Step[]} */
  const blocked = [];
  for (const step of steps) {
    const versions = step.ids.flatMap((id) => titleOf(id) ?? []);
    const title = versions.find(({ id }) => passes(id));
    if (title) offered.push({ title, step });
    else if (versions.length && step.kind === "part") blocked.push(step);
  }
  const stepTo = new Map(steps.flatMap((step) => step.ids.map((id) => [id, step])));

  /** In a line that the reader is following, the first part before this title that they have not finished.
   * @param {number} id */
  function unreadBefore(id) {
    const place = places.get(id);
    if (!place) return undefined;
    const [{ line, part }, far] = [place, reached.get(place.line)];
    const current = line.parts.findIndex((ids) => ids.some((own) => entries.get(own)?.status === "reading"));
    const next = far ? far.goesOn && far.part + 1 : current >= 0 && current;
    return next !== false && next < part ? line.parts[next][0] : undefined;
  }

  /** Whether nothing comes before a title. @param {Title} title */
  function standsAlone({ id, is_ranked, is_way_in }) {
    const place = places.get(id);
    return !place || (is_ranked ? is_way_in : place.part === 0 && !place.line.isExtra);
  }
  return { offered, blocked, stepTo, unreadBefore, standsAlone };
}
