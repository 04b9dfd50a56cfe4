// Elements are built from nodes and text, never from markup, so whatever a title holds stays text.

import { _ } from "./i18n.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/** The element that the page's template is known to have.
 * @template {Element} [Found=HTMLElement] @param {string} selector @param {ParentNode} [within] @returns {Found} */
export function $(selector, within = document) {
  return /** @type {Found} */ (within.querySelector(selector));
}

/** @template {Element} [Found=HTMLElement] @param {string} selector @param {ParentNode} [within] @returns {Found[]} */
export function $$(selector, within = document) {
  return /** @type {Found[]} */ ([...within.querySelectorAll(selector)]);
}

/** @param {string} selector @param {ParentNode} [within] @returns {HTMLInputElement} */
export const field = (selector, within) => $(selector, within);

/** @param {unknown} value */
const isPresent = (value) => value !== null && value !== undefined && value !== false && value !== "";

/** @template {Element} Made @param {Made} node @param {Attributes} attributes @param {(Child | Child[])[]} children */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (isPresent(value)) node.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (isPresent(child)) node.append(child instanceof Node ? child : String(child));
  }
  return node;
}

/** An attribute whose value is a function is an event listener. Empty attributes and children are left out.
 * @param {string} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children */
export function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {(Child | Child[])[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A button that stands for a choice, and undoes it. @param {string} text @param {() => void} remove */
export function chip(text, remove) {
  /** @param {MouseEvent} event */
  function click(event) {
    // The chip is about to go, and a keyboard's place must not go with it. A tap should raise no keyboard.
    const isByKeyboard = event.detail === 0;
    const chips = button.parentElement;
    if (isByKeyboard && chips) Object.assign(chips, { tabIndex: -1 }).focus();
    remove();
  }
  const button = el("button", { type: "button", "aria-label": _("Remove %(name)s", { name: text }), click }, text);
  return button;
}

/** @param {Blob} content @param {string} name */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The site's name, as its maintainer has set it. */
export const siteName = () => $(".brand").textContent;

/** @param {string} text */
export function nameTab(text) {
  document.title = `${text} · ${siteName()}`;
}

/** Puts `children` in `holder`. One that has not changed stays, and the keyboard keeps its place.
 * @param {HTMLElement} holder @param {Element[]} children */
export function refill(holder, children) {
  const [old, focused] = [[...holder.children], document.activeElement];
  const at = old.findIndex((child) => child.contains(focused));
  for (const [i, child] of children.entries()) {
    if (!old[i]) holder.append(child);
    else if (!old[i].isEqualNode(child)) old[i].replaceWith(child);
  }
  for (const child of old.slice(children.length)) child.remove();
  if (at < 0 || focused?.isConnected) return;
  const buttons = [...((holder.children[at] ?? holder.lastElementChild)?.querySelectorAll("button") ?? [])];
  (buttons.find(({ value }) => value === focused?.getAttribute("value")) ?? buttons[0])?.focus({ preventScroll: true });
}

/** A menu closes when the reader turns elsewhere, so that it covers nothing that has the focus. @param {HTMLElement} menu */
export function closeWhenLeft(menu) {
  const close = () => menu.removeAttribute("open");
  // A download begins with a click that a script makes.
  for (const type of ["click", "focusin"])
    addEventListener(type, (event) => event.isTrusted && !event.composedPath().includes(menu) && close());
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    if (menu.contains(document.activeElement)) $("summary", menu).focus();
    close();
  });
}
