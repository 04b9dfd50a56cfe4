// Two ways to begin without a list on VNDB: pasted lines, and a user name on Bangumi.

import { DataError, script } from "../core/data.js";
import { $, field } from "../core/dom.js";
import { _, ngettext, number } from "../core/i18n.js";
import { complain, say } from "../core/status.js";
import { ListError } from "../reader/list-error.js";

/** @import { Entry } from "../reader/list.js" */
/** @import { Row } from "./review.js" */
/** @typedef {(source: string, entries: (Entry & {id: number})[]) => unknown} Keep */

const LINES_AT_A_TIME = 20;

/** @param {HTMLElement} element It holds the forms of templates/parts/importing.html. @param {Keep} keep */
export function offerImports(element, keep) {
  whenSent($("#by-paste", element), () => importPaste(field("textarea", element).value, keep));
  whenSent($("#by-bangumi", element), () => importBangumi(field("#bangumi", element).value, keep));
}

/** @param {HTMLElement} form @param {() => Promise<void>} work */
function whenSent(form, work) {
  let isBusy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    say(_("Reading the list…"));
    try {
      await work();
    } catch (error) {
      if (!(error instanceof ListError || error instanceof DataError)) throw error;
      complain(error.message);
    } finally {
      isBusy = false;
    }
  });
}

/** Most visits import nothing, so the scripts that do are fetched only now. */
const loadScripts = () =>
  script(Promise.all([import("./identify.js"), import("./review.js"), import("./paste.js"), import("./bangumi.js")]));

/** @param {number} count */
const sayProgress = (count) => say(ngettext("%(n)s title so far…", "%(n)s titles so far…", count));

/** @param {string} text @param {Keep} keep */
async function importPaste(text, keep) {
  const [{ loadNames }, { review }, { readPaste, refuseIfTooLong }] = await loadScripts();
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
    sayProgress(rows.length);
    await new Promise((resume) => setTimeout(resume));
  }
  say("");
  const entries = await review(rows, ngettext("%(n)s line was read.", "%(n)s lines were read.", rows.length), columns);
  if (entries) await keep(_("Pasted list"), entries);
}

/** @param {string} text @param {Keep} keep */
async function importBangumi(text, keep) {
  const [{ loadNames }, { review }, , { bangumiUserIn, gamesOf, sureTitleOf }] = await loadScripts();
  const user = bangumiUserIn(text.normalize("NFKC").trim());
  const [names, games] = await Promise.all([loadNames(), gamesOf(user, sayProgress)]);
  const rows = games.flatMap((game) => {
    const title = sureTitleOf(game, (name, year) => names.lookUp(name, year));
    return title ? [/** @type {Row} */ ({ ...game, candidates: [title], certainty: "sure" })] : [];
  });
  const summary = _("Games on Bangumi: %(games)s. Sure matches with a visual novel: %(sure)s. The rest are left out.", {
    games: number(games.length),
    sure: number(rows.length),
  });
  if (!rows.length) throw new ListError(summary);
  say("");
  const entries = await review(rows, summary);
  if (entries) await keep(`Bangumi: ${user}`, entries);
}
