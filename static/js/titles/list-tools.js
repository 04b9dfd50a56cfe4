// The line above a ranking: the filters' form, and the menus Share and View.

import { script } from "../core/data.js";
import { $, $$, closeWhenLeft, field } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { recall, remember } from "../core/storage.js";
import { fitOrderNotes } from "../reader/on-page.js";
import { connectFilters } from "./filter-form.js";

/** @import { Go } from "../core/query.js" */
/** @import { SharedList } from "../sharing/share.js" */

const page = document.documentElement;

/** Both switches are remembered, and static/js/early.js applies them before the first paint. Posters are in the address
 * too, where they win without being stored. @param {Go} go */
function connectViews(go) {
  const [posters, sides] = [field("#posters"), field("#sides")];
  sides.checked ||= Boolean(recall("sides"));
  posters.addEventListener("change", () => {
    remember("posters", posters.checked);
    go({ view: posters.checked ? "posters" : "" }, { replace: true });
  });
  sides.addEventListener("change", () => {
    remember("sides", sides.checked);
    page.classList.toggle("sides", sides.checked);
    go();
  });
  return (/** @type {URLSearchParams} */ query) => {
    posters.checked = query.get("view") === "posters" || Boolean(recall("posters"));
    page.classList.toggle("posters", posters.checked);
    if (posters.checked && !query.has("view")) go({ view: "posters" }, { replace: true });
  };
}

/** @param {() => Promise<SharedList>} listNow */
function connectShare(listNow) {
  const menu = $("#share");
  const loadShare = () => script(import("../sharing/share.js"));
  // Safari copies only right after a tap, so the code is fetched when the menu opens.
  menu.addEventListener("toggle", () => {
    $("p", menu).replaceChildren();
    loadShare().catch(() => {});
  });
  for (const button of /** @type {HTMLButtonElement[]} */ ($$("button", menu))) {
    button.addEventListener("click", async () => {
      const report = $("p", menu);
      // At once, or the last button's "Copied" would be read as this one's.
      report.textContent = _("Loading…");
      await loadShare().then(
        ({ share }) => share(button.value, listNow, report),
        ({ message }) => report.replaceChildren(message),
      );
    });
  }
}

/** Returns a function that shows an address in the tools. @param {Go} go @param {() => Promise<SharedList>} listNow */
export function connectTools(go, listNow) {
  const [showFilters, showViews] = [connectFilters($(".tools"), go), connectViews(go)];
  $$(".tools > details").forEach(closeWhenLeft);
  connectShare(listNow);
  $(".tools").classList.add("ready");
  fitOrderNotes();
  return (/** @type {URLSearchParams} */ query) => {
    showViews(query);
    return showFilters(query);
  };
}
