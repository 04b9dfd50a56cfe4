// Elements are built from nodes and text, never from markup, so whatever a title holds stays text.

import { _ } from "./i18n.js";

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

const present = (value) => value !== null && value !== undefined && value !== false && value !== "";

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (present(value)) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(present));
  return node;
}

/** An attribute whose value is a function is an event listener. Empty attributes and children are left out. */
export function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function chip(text, remove) {
  function click({ currentTarget, detail }) {
    // The chip is about to go, and a keyboard's place must not go with it. A tap should raise no keyboard.
    if (!detail) $("summary, input", currentTarget.parentNode.parentNode).focus();
    remove();
  }
  return el("button", { type: "button", "aria-label": _("Remove %(name)s", { name: text }), click }, text);
}

/** Shows a message in the page's status line. */
export function say(message, { isError = false } = {}) {
  const status = $("#status");
  status.textContent = message;
  status.classList.toggle("error", isError);
}
