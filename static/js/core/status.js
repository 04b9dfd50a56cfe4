// The page's status line.

import { $, el } from "./dom.js";
import { _ } from "./i18n.js";

/** A page that seldom has anything to say gets its line when it does, above its lists. */
function line() {
  if (!$("#status")) ($(".in-force") ?? $("h1")).after(el("p", { id: "status", role: "status" }));
  return $("#status");
}

/** @param {string} message */
export function say(message) {
  line().textContent = message;
  line().classList.remove("error");
}

/** Shows a fault, and brings it into view. @param {string} message @param {() => void} [retry] */
export function complain(message, retry) {
  const status = line();
  status.replaceChildren(message, ...(retry ? [el("button", { type: "button", click: retry }, _("Try again"))] : []));
  status.classList.add("error");
  status.scrollIntoView({ block: "nearest" });
}
