// The page links of a filtered list, like those of templates/pager.html.

import { queryWith } from "./address.js";
import { el } from "./dom.js";
import { _ } from "./i18n.js";

export function pageLinks(page, pageCount, turnTo) {
  if (pageCount < 2) return [];
  function link(number, text, attributes) {
    function click(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      turnTo(number);
    }
    return el("a", { href: queryWith({ page: number }), click, ...attributes }, text);
  }
  const numbers = [...new Set([1, page - 1, page, page + 1, pageCount])].filter((n) => n >= 1 && n <= pageCount);
  return [
    page > 1 && link(page - 1, _("Previous"), { rel: "prev" }),
    ...numbers.flatMap((n, i) => [n > numbers[i - 1] + 1 && el("span", {}, "…"), link(n, n, { "aria-current": n === page && "page" })]),
    page < pageCount && link(page + 1, _("Next"), { rel: "next" }),
  ].filter(Boolean);
}
