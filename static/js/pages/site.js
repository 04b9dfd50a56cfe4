// What every page gains from scripts: search, the reader's choices and marks, and a word if the data is old.

import { home } from "../core/addresses.js";
import { script } from "../core/data.js";
import { $, $$, closeWhenLeft, el, field } from "../core/dom.js";
import { _, ngettext } from "../core/i18n.js";
import { onChangeElsewhere, recall, remember } from "../core/storage.js";
import { showList } from "../reader/on-page.js";
import { searchBox } from "../search/lazy.js";

const ROOMY_BOX = 280;
const STALE_DAYS = 7;
const DAY_MS = 86_400_000;

function offerSearch() {
  const input = field(".search input");
  // Asking for the width now would force a layout before a list's first rows.
  new ResizeObserver(() => {
    input.placeholder = input.clientWidth > ROOMY_BOX ? _("Titles, developers, people, tags") : _("Search");
  }).observe(input);
  searchBox(input, {
    kinds: ["title", "developer", "person", "tag"],
    withUnranked: true,
    isLinks: true,
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || document.activeElement?.matches("input, select, textarea")) return;
    event.preventDefault();
    input.focus();
  });
}

/** A menu whose value the browser remembers.
 * @param {string} name @param {string} caption @param {Record<string, string>} options @param {(value: string) => void} apply */
function choice(name, caption, options, apply) {
  const select = Object.assign(document.createElement("select"), { name });
  for (const [value, text] of Object.entries(options)) select.add(new Option(text, value));
  select.value = recall(name) ?? "";
  select.addEventListener("change", () => {
    remember(name, select.value);
    apply(select.value);
  });
  // The choice may have changed while this page waited behind the back button.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || select.value === (recall(name) ?? "")) return;
    select.value = recall(name) ?? "";
    apply(select.value);
  });
  return el("label", {}, caption, select);
}

function offerChoices() {
  /** @type {HTMLDetailsElement} */
  const menu = $(".menu");
  const close = () => menu.removeAttribute("open");
  const namings = { "": _("In this language"), romanised: _("Romanised"), original: _("Original") };
  const themes = { "": _("Automatic"), light: _("Light"), dark: _("Dark") };
  $("div", menu).append(
    choice("naming", _("Titles"), namings, () => location.reload()),
    choice("theme", _("Theme"), themes, (theme) => document.documentElement.setAttribute("data-theme", theme)),
    el("a", { href: `${home}#filters`, click: close }, _("Your preferences")),
  );
  // Another language has the same page, with the same filters, at the same place.
  function refresh() {
    for (const link of $$("a[hreflang]", menu)) Object.assign(link, { search: location.search, hash: location.hash });
  }
  refresh();
  $("summary", menu).addEventListener("click", refresh);
  closeWhenLeft(menu);
}

function warnIfStale() {
  const date = document.querySelector("footer time:not(.simulated)");
  const days = Math.floor((Date.now() - Date.parse(date?.getAttribute("datetime") ?? "")) / DAY_MS);
  if (days > STALE_DAYS) {
    const warning = ngettext("This data is %(n)s day old.", "This data is %(n)s days old.", days);
    date?.parentElement?.after(el("p", {}, el("b", {}, warning)));
  }
}

/** Some browsers draw an icon over the placeholder of a cover that failed. @param {unknown} picture */
function dropIfBroken(picture) {
  const isCover = picture instanceof HTMLImageElement && picture.matches("[data-cover] img");
  if (isCover && picture.complete && !picture.naturalWidth && picture.currentSrc) picture.remove();
}

/** Most visits have no filter, and need none of that code. */
function obeyFilters() {
  if (!document.documentElement.classList.contains("filtering") && !recall("preferences")) return;
  // Without it the lists stay out of sight, and the reader must be told why.
  script(import("../titles/obeying.js")).catch(({ message }) =>
    $(".in-force")?.replaceChildren(el("p", { class: "error" }, message)),
  );
}

// The page is whole without these extras, so their data failing to load is no news.
const quietly = () => {};

offerSearch();
offerChoices();
warnIfStale();
obeyFilters();
// The preferences may have been set in another tab, or while this page waited behind the back button.
onChangeElsewhere(["preferences"], obeyFilters);
addEventListener("pageshow", obeyFilters);
showList().catch(quietly);
addEventListener("readerlist", () => showList().catch(quietly));
if (recall("naming")) import("../titles/renaming.js").then(({ rename }) => rename()).catch(quietly);
addEventListener("error", ({ target }) => dropIfBroken(target), true);
$$("[data-cover] img").forEach(dropIfBroken);
// A row of tabs that slides sideways starts at the current one.
for (const tab of $$(".sliding [aria-current]")) tab.parentElement?.scrollTo(tab.offsetLeft - innerWidth / 3, 0);
