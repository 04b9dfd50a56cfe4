// Scores and statuses as people write them.

/** @import { Status } from "../reader/list.js" */
/** @typedef {{value: number, outOf?: number}} Score `outOf` is set if the score says its own scale. */

const SCALES = [5, 10, 100];
const NUMBER = String.raw`\d{1,3}(?:\.\d+|,\d{1,2})?`;
const UNIT = String.raw`\s*(?:(?:/|out of)\s*(\d{1,3})|(%)|(stars?|[★星])|点|分|pts?|points?)`;
const STARS = String.raw`(?:[★⭐]\ufe0f?){1,10}(?:1⁄2)?☆*`;
/** The pattern of a score, for text in NFKC form. */
export const SCORE = `(${NUMBER})(?:${UNIT})?|${STARS}`;
const WHOLE_SCORE = RegExp(`^(?:${SCORE})$`, "iu");

/** @type {[Status, string][]} */
const STATUS_WORDS = [
  ["read", "read|finished|completed?|played|玩过|玩過|看过|读过|已通关|読了|クリア済み?|プレイ済み?"],
  [
    "wishlist",
    "wish(?: ?list)?|(?:plan|want)(?:ned| to [a-z]+)?|to (?:read|play)|backlog|unread|想玩|想看|想读|未プレイ|積みゲー?|積み|購入予定",
  ],
  ["reading", "(?:currently )?(?:reading|playing)|in progress|在玩|在看|在读|プレイ中"],
  ["stalled", "stalled|on[ -]hold|paused|搁置|擱置|中断"],
  ["dropped", "dropped|gave up|抛弃|拋棄|弃坑|ギブアップ|断念"],
  ["blacklist", "blacklist(?:ed)?"],
];
/** The pattern of any status. */
export const STATUS = STATUS_WORDS.map(([, words]) => words).join("|");
const WHOLE_STATUSES = STATUS_WORDS.map(([status, words]) => ({ status, pattern: RegExp(`^(?:${words})$`, "i") }));

/** @param {string} text */
export const statusIn = (text) => WHOLE_STATUSES.find(({ pattern }) => pattern.test(text))?.status;

/** The status that has a line to itself, perhaps with a count. A bare word may be a title's name instead.
 * @param {string} line @param {(text: string) => boolean} isName */
export function loneStatus(line, isName) {
  const words = line.replace(/\(\d+\)\W*$/, "").replace(/^[-#*=■◆【[\s]+|[-*=■◆】\]:\s]+$/g, "");
  const status = statusIn(words);
  return status && words === line && isName(line) ? undefined : status;
}

/** Lists that need a number in every row write 0 for no score. @param {string} text @returns {Score | undefined} */
export function scoreIn(text) {
  const [whole, digits, outOf, percent, stars] = text.match(WHOLE_SCORE) ?? [];
  if (!whole) return;
  if (!digits) {
    const [full, half, empty] = [/[★⭐]/g, /⁄/g, /☆/g].map((mark) => whole.match(mark)?.length ?? 0);
    return { value: full + half / 2, outOf: full + half + empty > 5 ? 10 : 5 };
  }
  const value = Number(digits.replace(",", "."));
  if (!value || value > 100) return;
  return { value, outOf: Number(outOf) || (percent && 100) || (stars && value <= 5 && 5) || undefined };
}

/** The scale that most of the scores are on, so that one mistyped 85 does not turn every 9 into a 0.9.
 * @param {(Score | undefined)[]} scores */
export function likelyScale(scores) {
  const values = scores.flatMap((score) => (score && !score.outOf ? [score.value] : []));
  if (!values.length) return scores.find((score) => SCALES.includes(score?.outOf ?? 0))?.outOf ?? 10;
  if (2 * values.filter((value) => value > 10).length >= values.length) return 100;
  return values.some((value) => value > 5 && value <= 10) ? 10 : 5;
}

/** Whether a score seems to be on some other scale. @param {Score} score @param {number} scale */
export const isOffScale = ({ value, outOf }, scale) =>
  value > (outOf ?? scale) || (!outOf && scale === 100 && value <= 10);

/** From 10 to 100, as on VNDB; or null if the score is above its scale. @param {Score} score @param {number} scale */
export const voteOf = ({ value, outOf }, scale) =>
  value > (outOf ?? scale) ? null : Math.max(10, Math.round((100 * value) / (outOf ?? scale)));

/** @param {string} text */
export const isScoreHeading = (text) =>
  /^((my|your) )?(score|rating|vote|grade|stars|points)\b|^(自分の|我的|个人)?(得点|点数|評価|採点|评分|評分|分数|分數|打分)/i.test(
    text,
  );

/** Whether numbers only count the lines. Three scores may run 8, 9, 10 by chance. @param {number[]} values */
export const isCounting = (values) =>
  values.length > (values[0] === 1 ? 1 : 4) && values.every((value, i) => value === values[0] + i);
