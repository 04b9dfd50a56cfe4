// The page links of a filtered list, like those of the macro `pager` in templates/parts/frame.html.

import { el } from "../core/dom.js";
import { _ } from "../core/i18n.js";
import { queryWith } from "../core/query.js";

/** @param {number} page @param {number} pageCount @param {(page: number) => void} turnTo */
export function pageLinks(page, pageCount, turnTo) {
  /** @param {number} target @param {string | number} text @param {import("../core/dom.js").Attributes} attributes */
  function link(target, text, attributes) {
    /** @param {MouseEvent} event */
    function click(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      turnTo(target);
    }
    return el("a", { href: queryWith({ page: target }), click, ...attributes }, text);
  }

  if (pageCount < 2) return [];
  const links = page > 1 ? [link(page - 1, _("Previous"), { rel: "prev" })] : [];
  let last = 0;
  for (const target of [1, page - 1, page, page + 1, pageCount]) {
    if (target <= last || target > pageCount) continue;
    if (target > last + 1) links.push(el("span", {}, "…"));
    links.push(link(target, target, { "aria-current": target === page && "page" }));
    last = target;
  }
  if (page < pageCount) links.push(link(page + 1, _("Next"), { rel: "next" }));
  return links;
}
