// Fills the <template> elements that Jinja rendered, so that scripts repeat no markup. Values stay text.

import { $ } from "./dom.js";

/** @typedef {(values: object) => {node: Node | null, isFilled: boolean}} Maker */

const SLOT = /\{([\w.]+)\}/;
/** @type {Map<string, Maker>} */
const makers = new Map();

/** The template's element, with each {a.b} replaced by `values.a.b`: a text, a number or a node. An attribute or an
 * inner element whose slots are all empty is left out. @param {string} id @param {object} values */
export function fill(id, values) {
  /** @type {HTMLTemplateElement} */
  const template = $(`template#${id}`);
  const make = makers.get(id) ?? elementMaker(template.content.children[0]);
  makers.set(id, make);
  return /** @type {HTMLElement} */ (make(values).node);
}

/** A function that gives the pieces of `text`, and whether a slot among them has a value. @param {string} text */
function textMaker(text) {
  const pieces = text.split(SLOT).map((piece, i) => (i % 2 ? piece.split(".") : piece));
  return (/** @type {any} */ values) => {
    const parts = pieces.map((own) => (Array.isArray(own) ? (own.reduce((at, key) => at?.[key], values) ?? "") : own));
    return { parts: parts.filter((part) => part !== ""), isFilled: parts.some((part, i) => i % 2 && part !== "") };
  };
}

/** @param {Element} model @returns {Maker} */
function elementMaker(model) {
  const attributes = [...model.attributes].map(({ name, value }) => ({ name, value, make: textMaker(value) }));
  const children = [...model.childNodes].map((child) => {
    if (!(child instanceof Element)) return textMaker(child.textContent ?? "");
    const [make, isOptional] = [elementMaker(child), SLOT.test(child.outerHTML)];
    return (/** @type {object} */ values) => {
      const { node, isFilled } = make(values);
      return { parts: isFilled || !isOptional ? [node] : [], isFilled };
    };
  });
  return (values) => {
    const node = document.createElementNS(model.namespaceURI, model.localName);
    let isFilled = false;
    // The source comes last, since a picture loads at once unless it is already known to be lazy.
    for (const { name, value, make } of attributes.toReversed()) {
      const made = make(values);
      if (made.isFilled || !SLOT.test(value)) node.setAttribute(name, made.parts.join(""));
      isFilled ||= made.isFilled;
    }
    for (const made of children.map((make) => make(values))) {
      node.append(...made.parts);
      isFilled ||= made.isFilled;
    }
    return { node, isFilled };
  };
}
