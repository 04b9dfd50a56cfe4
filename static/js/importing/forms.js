// Two ways to begin without a list on VNDB: pasted lines, and a user name on Bangumi.

import { script } from "../core/data.js";
import { field } from "../core/dom.js";
import { _, ngettext, number } from "../core/i18n.js";
import { PASTED } from "../reader/list.js";
import { ListError } from "../reader/list-error.js";
import { loadWith } from "../reader/loading.js";

/** @import { Entry } from "../reader/list.js" */
/** @import { OnProgress } from "../reader/loading.js" */
/** @import { Row } from "./review.js" */
/** @typedef {(source: string, entries: (Entry & {id: number})[]) => unknown} Keep */
/** @typedef {{source: string, rows: Row[], summary: string, columns?: string[]}} Matched */
/** @typedef {(text: string, signal: AbortSignal, onProgress: OnProgress) => Promise<Matched>} Match */

const LINES_AT_A_TIME = 20;

/** @param {HTMLElement} element It holds the forms of templates/parts/importing.html. @param {Keep} keep */
export function offerImports(element, keep) {
  offer(field("textarea", element), matchPaste, keep);
  offer(field("#bangumi", element), matchBangumi, keep);
}

/** @param {HTMLInputElement} box @param {Match} match @param {Keep} keep */
function offer(box, match, keep) {
  /** @param {Matched} matched */
  async function take({ source, rows, summary, columns }) {
    const [, { review }] = await loadScripts();
    const entries = await review(rows, summary, columns);
    if (entries) await keep(source, entries);
  }
  box.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = box.value;
    loadWith(text, take, (signal, onProgress) => match(text, signal, onProgress));
  });
}

/** Most visits import nothing, so the scripts that do are fetched only now. */
const loadScripts = () =>
  script(Promise.all([import("./identify.js"), import("./review.js"), import("./paste.js"), import("./bangumi.js")]));

/** @type {Match} */
async function matchPaste(text, signal, onProgress) {
  const [{ loadNames }, , { readPaste, refuseIfTooLong }] = await loadScripts();
  refuseIfTooLong(text);
  const names = await loadNames();
  const { lines, columns } = readPaste(text, names.isName);
  if (!lines.length) throw new ListError(_("There is no title in this text. Put each on a line, with its score."));
  /** @type {Row[]} */
  const rows = [];
  for (const line of lines) {
    const { candidates, certainty } = names.identify(line.name);
    if (line.shorterName) candidates.push(...names.identify(line.shorterName).candidates.slice(0, 1));
    if (rows.push({ ...line, candidates, certainty }) % LINES_AT_A_TIME) continue;
    onProgress(rows.length);
    await new Promise((resume) => setTimeout(resume));
    signal.throwIfAborted();
  }
  const summary = ngettext("%(n)s line was read.", "%(n)s lines were read.", rows.length);
  return { source: PASTED, rows, summary, columns };
}

/** @type {Match} */
async function matchBangumi(text, signal, onProgress) {
  const [{ loadNames }, , , { bangumiUserIn, gamesOf, sureTitleOf }] = await loadScripts();
  const user = bangumiUserIn(text.normalize("NFKC").trim());
  const [names, games] = await Promise.all([loadNames(), gamesOf(user, signal, onProgress)]);
  const rows = games.flatMap((game) => {
    const title = sureTitleOf(game, (name, year) => names.lookUp(name, year));
    return title ? [/** @type {Row} */ ({ ...game, candidates: [title], certainty: "sure" })] : [];
  });
  const summary = _("Games on Bangumi: %(games)s. Sure matches with a visual novel: %(sure)s. The rest are left out.", {
    games: number(games.length),
    sure: number(rows.length),
  });
  if (!rows.length) throw new ListError(summary);
  return { source: `${user} (Bangumi)`, rows, summary };
}
