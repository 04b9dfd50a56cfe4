// The page's status line.

import { $, el } from "./dom.js";
import { _ } from "./i18n.js";

/** @param {string} message */
export function say(message) {
  $("#status").textContent = message;
  $("#status").classList.remove("error");
}

/** Shows a fault, and brings it into view. @param {string} message @param {() => void} [retry] */
export function complain(message, retry) {
  const status = $("#status");
  status.replaceChildren(message, ...(retry ? [el("button", { type: "button", click: retry }, _("Try again"))] : []));
  status.classList.add("error");
  status.scrollIntoView({ block: "nearest" });
}
