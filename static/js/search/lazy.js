// Search is the largest script, and most visits never use it, so a box loads it when the reader first turns to it.

import { load, script } from "../core/data.js";
import { el } from "../core/dom.js";
import { _ } from "../core/i18n.js";

/** @import { BoxOptions } from "./boxes.js" */

// These import one another. Asked for together, they take one round trip instead of four.
const MODULES = ["finding", "matching", "typos", "indexes", "fold", "combobox"];

/** @param {HTMLInputElement} input @param {BoxOptions} options */
export function searchBox(input, options) {
  let isReady = false;
  let wantsEnter = false;
  Object.assign(input, { role: "combobox", ariaExpanded: "false", autocomplete: "off", spellcheck: false });

  const fault = el("div", { role: "listbox", "aria-label": _("Suggestions") });

  /** @param {Error} error */
  function report({ message }) {
    fault.replaceChildren(el("div", { role: "option", "aria-disabled": true }, message));
    if (document.activeElement === input) input.closest("div")?.append(fault);
  }

  function connect() {
    if (isReady) return;
    // The first index is fetched beside the scripts. If it fails, the box asks again and says so.
    if (options.kinds.includes("title")) load("search", "famous").catch(() => {});
    const imported = Promise.all([import("./boxes.js"), ...MODULES.map((name) => import(`./${name}.js`))]);
    script(imported).then(([{ connectBox }]) => {
      if (isReady) return;
      isReady = true;
      fault.remove();
      connectBox(input, options, wantsEnter);
    }, report);
  }

  // The reader may have begun to type before this script came.
  if (document.activeElement === input) connect();
  input.addEventListener("focus", connect);
  input.addEventListener("blur", () => fault.remove());
  input.addEventListener("input", () => {
    wantsEnter = false;
    connect();
  });
  input.addEventListener("keydown", (event) => {
    if (isReady || event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    wantsEnter = true;
  });
}

/** A box that finds ranked titles. @param {HTMLInputElement} input @param {(id: number) => void} choose */
export function titlePicker(input, choose) {
  searchBox(input, { kinds: ["title"], choose: ({ id }) => choose(id) });
}
