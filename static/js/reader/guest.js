// A guest's list beside the reader's: how well they agree, and what each should borrow from the other.

import { el } from "../core/dom.js";
import { _, ngettext } from "../core/i18n.js";
import { card } from "../titles/cards.js";
import { filterFor, filtersInForce } from "../titles/filters.js";
import { loadTitles } from "../titles/titles.js";
import { glanceAt } from "./glance.js";
import { glanceSection } from "./glance-view.js";
import { glanceHeading } from "./glance-words.js";
import { average } from "./list.js";
import { recommend } from "./picks.js";
import { LOWEST_LIKED_VOTE } from "./scoring.js";

/** @import { List } from "./list.js" */

const LEAST_PAIRS = 3;
const BORROWED = 6;

/** Of the pairs of common titles that both lists put in an order, the share that they put in the same one.
 * @param {List} one @param {List} other */
function agreement(one, other) {
  const common = [...one.entries]
    .map(([id, { vote }]) => [vote ?? 0, other.entries.get(id)?.vote ?? 0])
    .filter(([a, b]) => a && b);
  let [same, ordered] = [0, 0];
  for (const [i, [a, b]] of common.entries()) {
    for (const [earlierA, earlierB] of common.slice(0, i)) {
      const product = (a - earlierA) * (b - earlierB);
      same += Number(product > 0);
      ordered += Number(product !== 0);
    }
  }
  return { count: common.length, share: ordered >= LEAST_PAIRS ? same / ordered : null };
}

/** What `lender` liked and `borrower` could read now, by the lender's vote plus the borrower's predicted one.
 * On the next part of their series, "Start with…" would warn against the right choice.
 * @param {List} borrower @param {List} lender */
async function toBorrow(borrower, lender) {
  const [{ all }, { fresh, continuing, vote: predicted }, filter] = await Promise.all([
    loadTitles(),
    recommend(borrower, [], 0),
    filterFor(filtersInForce()),
  ]);
  const open = new Set([...fresh.map(({ id }) => id), ...continuing]);
  const kept = new Set(filter(all.filter(({ id }) => open.has(id))));
  const voted = all
    .map((title) => ({ title, vote: (lender.entries.get(title.id)?.vote ?? 0) / 10 }))
    .filter(({ vote }) => vote);
  const least = Math.max(LOWEST_LIKED_VOTE, average(voted.map(({ vote }) => vote)) - 1e-9);
  return voted
    .filter(({ title, vote }) => vote >= least && kept.has(title))
    .sort((a, b) => b.vote + predicted[b.title.position] - a.vote - predicted[a.title.position])
    .slice(0, BORROWED)
    .map((own) => ({ ...own, withOrder: !continuing.has(own.title.id) }));
}

/** What For you adds about a guest's list. @param {List} guest @param {List | null} own */
export async function guestSections(guest, own) {
  const [both, glance] = await Promise.all([own ? twoLists(own, guest) : [], glanceAt(guest)]);
  const content = glanceSection(glance, glanceHeading(guest));
  const summary = el("summary", {}, glanceHeading(guest));
  return [
    el("section", { id: "two-lists", hidden: !own }, both),
    el("details", { class: "glance", hidden: !content.length }, summary, content),
  ];
}

/** @param {List} own @param {List} guest */
async function twoLists(own, guest) {
  const { count, share } = agreement(own, guest);
  const name = guest.source;
  const verdict =
    share === null
      ? _("Your common votes are too few, or too even, to tell how well you agree")
      : _("You and %(name)s agree %(percent)s%% of the time", { name, percent: Math.round(100 * share) });
  const basis = ngettext(
    "You both voted on %(n)s title. Agreeing is putting two of them in the same order; chance gives 50%%.",
    "You both voted on %(n)s titles. Agreeing is putting two of them in the same order; chance gives 50%%.",
    count,
  );
  const [forOwn, forGuest] = await Promise.all([toBorrow(own, guest), toBorrow(guest, own)]);
  const theirs = forOwn.map(({ title, vote, withOrder }) =>
    card(title, [_("%(name)s gave it %(vote)s", { name, vote })], { withOrder }),
  );
  const yours = forGuest.map(({ title, withOrder }) => card(title, [], { withOrder }));
  return [
    el("h2", {}, verdict),
    el("p", { class: "rule" }, basis),
    el(
      "div",
      { class: "halves" },
      el(
        "section",
        {},
        el("h3", {}, _("Borrow from %(name)s", { name })),
        el("ol", { class: "cards", id: "borrow" }, theirs),
      ),
      el("section", {}, el("h3", {}, _("Lend to %(name)s", { name })), el("ol", { class: "cards", id: "lend" }, yours)),
    ),
  ];
}
