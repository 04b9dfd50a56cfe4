// What every page gains from scripts: search, the reader's choices and marks, and a word if the data is old.

import { initial, titleAddress } from "./cards.js";
import { loadNames } from "./data.js";
import { $, $$, el } from "./dom.js";
import { _, ngettext } from "./i18n.js";
import { forgetList, markOf, readerList } from "./reader.js";
import { titleSearch } from "./search.js";
import { recall, remember } from "./storage.js";

const STALE_DAYS = 7;

function offerSearch() {
  const input = $(".search input");
  input.placeholder = input.getAttribute("aria-label");
  titleSearch(input, ({ id, isRanked }) => location.assign(isRanked ? titleAddress(id) : `https://vndb.org/v${id}`));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, select")) return;
    event.preventDefault();
    input.focus();
  });
}

function offerChoices() {
  function choice(name, caption, options, apply) {
    const select = el("select", { name }, Object.entries(options).map(([value, text]) => new Option(text, value)));
    select.value = recall(name) ?? "";
    select.addEventListener("change", () => {
      remember(name, select.value);
      apply(select.value);
    });
    return el("label", {}, caption, select);
  }

  const menu = $(".menu");
  const forget = el("button", { click: forgetList }, _("Forget my list"));
  $("div", menu).append(
    choice("naming", _("Titles"), { "": _("In this language"), romanised: _("Romanised"), original: _("Original") }, () => location.reload()),
    choice("theme", _("Theme"), { "": _("Automatic"), light: _("Light"), dark: _("Dark") }, (theme) => (document.documentElement.dataset.theme = theme)),
    forget,
  );
  function refresh() {
    forget.hidden = !readerList();
    for (const link of $$("a", menu)) link.search = location.search;
  }
  refresh();
  $("summary", menu).addEventListener("click", refresh);
  addEventListener("readerlist", refresh);
  // The choices may have changed while this page waited behind the back button.
  addEventListener("pageshow", ({ persisted }) => {
    for (const select of persisted ? $$("select", menu) : []) {
      if (select.value === (recall(select.name) ?? "")) continue;
      select.value = recall(select.name) ?? "";
      select.dispatchEvent(new Event("change"));
    }
  });
  addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false));
  addEventListener("keydown", ({ key }) => key === "Escape" && (menu.open = false));
}

/** Each `<cite>` on the page with the id of its title. */
function namedTitles() {
  return $$("main cite").map((cite) => {
    const link = cite.closest("a")?.href ?? `v${$("main").dataset.id}`;
    const ids = [...link.matchAll(/(?:^|[/=])v(\d+)(?=\/?$|&)/g)];
    return [cite, Number(ids[$$("cite", cite.parentNode).indexOf(cite)]?.[1])];
  });
}

function markTitles() {
  for (const mark of $$("main .mark")) mark.remove();
  if (readerList()) for (const [cite, id] of namedTitles()) cite.after(markOf(id) ?? "");
}

async function renameTitles() {
  const { titles, developers } = await loadNames();
  for (const [cite, id] of namedTitles()) {
    if (!titles.has(id)) continue;
    const { name, lang } = titles.get(id);
    // A title's page lists its other names: the one that leaves the heading takes the place of the one that enters.
    const listed = cite.matches("h1 *") && $$(".also span").find((span) => span.textContent === name);
    if (listed) Object.assign(listed, { textContent: cite.textContent, lang: cite.lang || document.documentElement.lang });
    Object.assign(cite, { textContent: name, lang: lang || document.documentElement.lang });
    const cover = cite.matches("h1 *") ? $(".hero .cover") : $(".cover", cite.parentNode);
    if (cover) cover.dataset.c = initial(name);
  }
  for (const link of $$('main a[href*="?developer="]:not(.pager *, .tabs *)')) {
    link.textContent = developers[new URL(link.href).searchParams.get("developer")] ?? link.textContent;
  }
}

function warnIfStale() {
  const date = $("footer time:not(.simulated)");
  const days = date && Math.floor((Date.now() - Date.parse(date.dateTime)) / 86_400_000);
  if (days > STALE_DAYS) date.parentNode.append(" ", el("b", {}, ngettext("This data is %(n)s day old.", "This data is %(n)s days old.", days)));
}

offerSearch();
offerChoices();
markTitles();
warnIfStale();
addEventListener("readerlist", markTitles);
// The names in the page will do if the chosen ones cannot be loaded.
if (recall("naming")) renameTitles().catch(() => {});
// Some browsers draw an icon over the placeholder of a cover that failed.
addEventListener("error", ({ target }) => target.matches?.(".cover img") && target.remove(), true);
for (const picture of $$(".cover img")) if (picture.complete && !picture.naturalWidth && picture.currentSrc) picture.remove();
