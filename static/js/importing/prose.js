// Reads a list as it is typed in a note or a post: "1. Ever17 - 9/10", "90点 沙耶の唄", or titles under their score.

import { isCounting, isScoreHeading, loneStatus, SCORE, STATUS, scoreIn, statusIn } from "./scores.js";

/** @import { IsName, Line, Paste } from "./paste.js" */

const LONGEST_LINE = 400;
const BULLET = /^(?:#?\d{1,4}(?:[.)、位:]|\s)(?!\d)|#\d+|[-*•・>])\s*/;
const [OPEN, GAP] = [String.raw`\s*(?:[:=,;|、([【]|\s[-–—]|[–—]|->|→|\t)\s*`, String.raw`[\s)\]】:,;|、–—-]`];
// The ways in which a name and a score share a line, the surest first.
const [SET_APART, LEADING, SPACED, COMMENTED, JOINED] = [
  String.raw`(?<name>.+?)${OPEN}(?<score>${SCORE})[)\]】.]?`,
  `[([【]?(?<score>${SCORE})${GAP}+(?<name>.+)`,
  String.raw`(?<name>.+?)\s+(?<score>${SCORE})`,
  String.raw`(?<name>.+?)(?:${OPEN}|\s(?=\d[\d.]*[/点分]))(?<score>${SCORE})${GAP}.*`,
  String.raw`(?<name>.+?[^\d.])(?<score>${SCORE})`,
].map((pattern) => RegExp(`^${pattern}$`, "iu"));

// A status is set apart by a mark, a score or an end of the line, so "worth reading" is none. After a name a space will do.
const MARK = "[-–—,;:|、([【]";
const STATUS_IN_LINE = RegExp(
  String.raw`(?:(?<apart>^|\s*${MARK}\s*|(?<=${SCORE}|[)\]】])\s*)|\s)(?<word>${STATUS})(?:[)\]】]|\.?$|(?=\s*${MARK}|\s+(?:${SCORE})$))`,
  "giu",
);

/** @param {string} text @param {IsName} isName @returns {Line} */
function lineOf(text, isName) {
  const plain = scoredName(text, isName);
  for (const { 0: found, index, groups: { apart, word } = {} } of text.matchAll(STATUS_IN_LINE)) {
    const [before, after] = [text.slice(0, index), text.slice(index + found.length)];
    const isInName = plain.name.includes(word) && isName(plain.name);
    if (isInName || (apart === undefined && !isName(before) && !isName(before.replace(BULLET, "")))) continue;
    const rest = (before + after).replace(/^[-–—,;:|\s]+/, "");
    if (/\p{L}/u.test(rest) || isName(rest)) return { text, status: statusIn(word), ...scoredName(rest, isName) };
  }
  return { text, ...plain };
}

/** @param {string} whole @param {IsName} isName @returns {Omit<Line, "text">} */
function scoredName(whole, isName) {
  const starts = [whole, whole.replace(BULLET, "")];
  /** @param {RegExp} pattern */
  const readings = (pattern) =>
    (pattern === LEADING ? [whole] : starts).flatMap((start) => {
      const { name = "", score = "" } = start.match(pattern)?.groups ?? {};
      // Lists write 0 for no score, and a larger number than any score belongs to the name.
      return name && (scoreIn(score) || score === "0") ? [{ name, scores: [scoreIn(score)] }] : [];
    });
  const [apart, leading, spaced, commented, joined] = [SET_APART, LEADING, SPACED, COMMENTED, JOINED].map(readings);
  const marked = [...spaced, ...joined].filter(({ scores }) => scores[0]?.outOf);
  const unscored = starts.map((name) => ({ name, scores: [] }));
  const named = (/** @type {{name: string, scores: Line["scores"]}[][]} */ ...lists) =>
    lists.flat().find(({ name }) => isName(name));

  const best =
    named(apart, marked, unscored.slice(0, 1), leading, unscored, spaced, commented, joined) ??
    [apart, spaced, commented, leading, unscored].find((list) => list.length)?.at(-1) ??
    unscored[0];
  return {
    ...best,
    shorterName: best.scores[0] ? undefined : spaced.findLast(({ scores }) => scores[0])?.name,
  };
}

/** @param {string} text @param {IsName} isName @returns {Paste} */
export function readProse(text, isName) {
  const written = text
    .split("\n")
    .map((line) => line.slice(0, LONGEST_LINE).trim())
    .filter((line) => /[^\s:=_|,;-]/.test(line));
  const loneScore = (line = "") => scoreIn(line.replace(/^[#*=【[\s]+|[*=】\]:\s]+$/g, ""));
  const statuses = written.map((line) => loneStatus(line, isName));
  // A score or a status on a line of its own heads the titles below it, unless the list ends with one.
  const statusesTrail = statuses.at(-1) && !statuses[0];
  const scoresTrail = statusesTrail
    ? !loneScore(written[0])
    : loneScore(written.findLast((_line, at) => !statuses[at]));
  /** @type {Line[]} */
  const lines = [];
  /** @type {{score?: Line["scores"][0], status?: Line["status"]}} */
  let heading = {};
  for (const [at, own] of written.entries()) {
    const [score, status, before] = [loneScore(own), statuses[at], lines.at(-1)];
    if (status) {
      if (statusesTrail && before) before.status ??= status;
      else heading = { status };
    } else if (!score) {
      const line = lineOf(own, isName);
      line.status ??= heading.status;
      lines.push(
        line.scores[0] || !heading.score ? line : { ...line, scores: [heading.score], shorterName: undefined },
      );
    } else if (!scoresTrail) {
      // Wishes have no score, so its heading ends theirs.
      heading = { score, status: heading.status === "wishlist" ? undefined : heading.status };
    } else if (before && !before.scores[0]) Object.assign(before, { scores: [score], shorterName: undefined });
  }
  const [first] = lines;
  if (first && !first.scores[0] && !isName(first.name) && first.text.split(/[\s,;|]+/).some(isScoreHeading))
    lines.shift();

  const hasScores =
    lines.some(({ scores }) => scores[0]) && !isCounting(lines.map(({ scores }) => scores[0]?.value ?? 0));
  return {
    columns: [],
    lines: hasScores ? lines : lines.map((line) => ({ ...line, scores: [], shorterName: undefined })),
  };
}
