// Gives the titles, developers and people in a page the style of name that the reader has chosen.

import { load, naming } from "../core/data.js";
import { $$ } from "../core/dom.js";
import { initial } from "./cards.js";
import { loadTitles } from "./titles.js";

/** A heading's other names are listed below it. The one that leaves the heading takes the place of the one that enters.
 * @param {HTMLElement} element @param {string} name @param {string} lang */
function setName(element, name, lang) {
  const listed = element.closest("h1") && $$(".also span").find((other) => other.textContent === name);
  if (listed)
    Object.assign(listed, { textContent: element.textContent, lang: element.lang || document.documentElement.lang });
  Object.assign(element, { textContent: name, lang: lang || document.documentElement.lang });
}

export async function rename() {
  const cites = $$("main cite");
  const [ranked, makers] = await Promise.all([loadTitles(), load("makers", naming())]);
  const isAllRanked = cites.every((cite) => ranked.byId.has(Number(cite.dataset.id)));
  const mentioned = isAllRanked ? ranked : await loadTitles("mentioned");
  for (const cite of cites) {
    const id = Number(cite.dataset.id);
    const { name, lang = "" } = ranked.byId.get(id) ?? mentioned.byId.get(id) ?? {};
    if (!name) continue;
    setName(cite, name, lang);
    const holder = cite.closest("h1") ? cite.closest(".hero") : cite.parentElement;
    holder?.querySelector("[data-cover]")?.setAttribute("data-cover", initial(name));
  }
  for (const element of $$("main [data-topic]")) {
    setName(element, makers.names[element.dataset.topic ?? ""] ?? element.textContent, "");
  }
}
