// Shows what was made of each line, for the reader to correct. Nothing is kept until they say so.

import { $, el, field } from "../core/dom.js";
import { _, ngettext, number } from "../core/i18n.js";
import { fill } from "../core/template.js";
import { statusNames } from "../reader/badge.js";
import { searchBox } from "../search/lazy.js";
import { dotted } from "../titles/cards.js";
import { isOffScale, likelyScale, scoreIn, voteOf } from "./scores.js";

/** @import { Entry, Status } from "../reader/list.js" */
/** @import { Found } from "../search/finding.js" */
/** @import { Identity } from "./identify.js" */
/** @import { Line } from "./paste.js" */
/** @typedef {Line & Identity & {id?: number}} Row `id` is the title chosen for it; 0 leaves it out. */

// Rows are made a page at a time, since each has several controls.
const AT_A_TIME = 100;
/** @type {Status[]} */
const STATUSES = ["read", "reading", "stalled", "dropped", "wishlist", "blacklist"];
/** @param {Row} row */
const statusOf = (row) => row.status ?? "read";

/**
 * Resolves to the entries to keep, or to nothing if the reader thinks better of it.
 * @param {Row[]} rows @param {string} summary @param {string[]} [columns] Those that may hold the scores.
 * @returns {Promise<(Entry & {id: number})[] | undefined>}
 */
export function review(rows, summary, columns = []) {
  const dialog = /** @type {HTMLDialogElement} */ (fill("review", { summary }));
  const [scaleMenu, columnMenu, keep] = ["[name=scale]", "[name=column]", "[value=keep]"].map((own) =>
    field(own, dialog),
  );
  const scoreOf = (/** @type {Row} */ row) => row.scores[Number(columnMenu.value)];
  /** What stands in place of a score, if it may be meant as one. @param {Row} row */
  const unreadIn = (row) => (!scoreOf(row) && row.written?.[Number(columnMenu.value)]?.match(/.*[1-9].*/)?.[0]) || "";
  const scale = () => Number(scaleMenu.value);
  for (const row of rows) row.id = row.certainty === "unknown" ? 0 : row.candidates[0].id;

  /** Of several lines for one title, the first that has a score counts. */
  function counted() {
    /** @type {Map<number, Row>} */
    const byId = new Map();
    for (const row of [...rows.filter(scoreOf), ...rows]) if (row.id && !byId.has(row.id)) byId.set(row.id, row);
    return byId;
  }

  /** @param {Row} row @param {Map<number, Row>} byId */
  function doubtAbout(row, byId) {
    const score = scoreOf(row);
    if (row.certainty === "unknown") return _("Not found");
    if (row.certainty === "likely") return _("Is this the title?");
    if (row.shorterName) return _("Is the number a score, or a part of the name?");
    if (score ? isOffScale(score, scale()) : unreadIn(row)) return _("This score does not fit the scale");
    return row.id && byId.get(row.id) !== row ? _("Another line has this title, and counts instead") : "";
  }

  function count() {
    const statuses = [...counted().values()].map(statusOf);
    const size = statuses.length;
    const totals = STATUSES.map((status) => {
      const { length } = statuses.filter((own) => own === status);
      return length && `${statusNames()[status]} ${number(length)}`;
    });
    $(".statuses", dialog).textContent = dotted(...totals);
    keep.textContent = ngettext("Keep %(n)s title", "Keep %(n)s titles", size);
    keep.disabled = !size;
  }

  /** @param {Row} row @param {string} doubt */
  function itemFor(row, doubt) {
    const item = fill("review-line", { text: row.text, doubt });
    const [menu, score, status] = ["select", "[inputmode]", ".status"].map((own) => field(own, item));
    status.append(...STATUSES.map((value) => el("option", { value }, statusNames()[value])));
    status.value = statusOf(row);
    const optionFor = (/** @type {Found} */ { id, label, note }) => el("option", { value: id }, dotted(label, note));
    menu.prepend(...row.candidates.map(optionFor));
    menu.value = String(row.id);
    const { value = unreadIn(row), outOf } = scoreOf(row) ?? {};
    score.value = outOf && outOf !== scale() ? `${value}/${outOf}` : String(value);
    function read() {
      row.id = Number(menu.value);
      row.status = /** @type {Status} */ (status.value);
      row.scores[Number(columnMenu.value)] = scoreIn(score.value.normalize("NFKC").trim());
      const own = scoreOf(row);
      const isWrong = own ? !voteOf(own, scale()) : Boolean(score.value.trim());
      score.setCustomValidity(row.id && isWrong ? _("This score does not fit the scale") : "");
      count();
    }
    for (const control of [menu, score, status]) control.addEventListener("input", read);
    searchBox(field("[type=search]", item), {
      kinds: ["title"],
      withUnranked: true,
      choose(found) {
        row.candidates = [found, ...row.candidates];
        menu.prepend(optionFor(found));
        menu.value = String(found.id);
        read();
      },
    });
    return item;
  }

  /** @param {HTMLElement} part @param {string} heading @param {[Row, string][]} doubts */
  function list(part, heading, doubts) {
    const [lines, more] = [$("ol", part), $("button", part)];
    part.hidden = !doubts.length;
    $("summary", part).textContent = heading;
    lines.replaceChildren();
    more.onclick = () => {
      lines.append(
        ...doubts
          .slice(lines.children.length)
          .slice(0, AT_A_TIME)
          .map((own) => itemFor(...own)),
      );
      more.hidden = lines.children.length === doubts.length;
    };
    more.click();
  }

  function show() {
    const byId = counted();
    const doubts = rows.map((row) => /** @type {[Row, string]} */ ([row, doubtAbout(row, byId)]));
    const [doubtful, sure] = [doubts.filter(([, doubt]) => doubt), doubts.filter(([, doubt]) => !doubt)];
    list($(".doubtful", dialog), ngettext("%(n)s line to check", "%(n)s lines to check", doubtful.length), doubtful);
    list($(".sure", dialog), ngettext("%(n)s sure match", "%(n)s sure matches", sure.length), sure);
    count();
  }

  function guessScale() {
    scaleMenu.value = String(likelyScale(rows.filter(({ id }) => id).map(scoreOf)));
    show();
  }

  columnMenu.append(...columns.map((name, value) => el("option", { value }, name)));
  $("label:has([name=column])", dialog).hidden = columns.length < 2;
  $("label:has([name=scale])", dialog).hidden = !rows.some(({ scores }) => scores.some((own) => own && !own.outOf));
  $(".unscored", dialog).hidden = rows.every((row) => scoreOf(row) || row.status);
  columnMenu.addEventListener("change", guessScale);
  scaleMenu.addEventListener("change", show);
  // Enter in a score would press the first button.
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement && !event.isComposing) event.preventDefault();
  });
  guessScale();
  $("main").append(dialog);
  dialog.showModal();

  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      const entries = [...counted()].map(([id, row]) => {
        const score = scoreOf(row);
        return { id, vote: score ? voteOf(score, scale()) : null, status: statusOf(row), date: row.date };
      });
      resolve(dialog.returnValue === "keep" ? entries : undefined);
    });
  });
}
