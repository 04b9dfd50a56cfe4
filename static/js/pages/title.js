// A title's page: screenshots when they are asked for, and the editions in the reader's preferred language first.

import { screenshotAddress } from "../core/addresses.js";
import { $, $$, el } from "../core/dom.js";
import { _, isFormOf } from "../core/i18n.js";
import { preferences } from "../reader/preferences.js";
import { languageName } from "../titles/languages.js";

/** They have no spoiler flag, so none is fetched before this. @param {HTMLElement} fold */
function showScreenshots(fold) {
  const pictures = (fold.dataset.images ?? "").split(" ").map((image, i) => {
    const picture = el("img", { src: screenshotAddress(+image, true), alt: _("Screenshot %(n)s", { n: i + 1 }) });
    return el("a", { href: screenshotAddress(+image, false) }, picture);
  });
  $("p", fold).replaceChildren(...pictures);
}

/** @param {string} code */
function putFirst(code) {
  const isIn = (/** @type {HTMLElement} */ entry) => entry.dataset.in?.split(" ").some((own) => isFormOf(own, code));
  const entries = $$("#editions [data-in]");
  const own = entries.filter(isIn);
  if (!entries.length) return;
  const name = languageName(code);
  if (!own.length) own.push(el("div", { "data-in": code }, el("dt", {}, name), el("dd", {}, _("No edition"))));
  $("#editions dl").prepend(...own);
}

const language = preferences().get("lang");
if (language) putFirst(language);
for (const fold of $$("[data-images]")) fold.addEventListener("toggle", () => showScreenshots(fold), { once: true });
