// A text box with a list of suggestions, after the ARIA combobox pattern.

import { DataError } from "../core/data.js";
import { el } from "../core/dom.js";
import { _ } from "../core/i18n.js";

/**
 * @typedef {object} Option It is a link, or else it acts.
 * @property {string} label
 * @property {string} [note]
 * @property {Promise<string | undefined>} [mark] A further note, which the list does not wait for.
 * @property {string} [href]
 * @property {() => void} [act]
 */
/** @typedef {(text: string) => AsyncGenerator<{options: Option[], isSure: boolean}>} Suggest */

const PATIENCE_MS = 150;
// While Chinese or Japanese is being composed, keys belong to the input method. Safari says so only by this code.
const COMPOSING = 229;

let made = 0;

/** Enter takes the highlighted option, once the answer is sure.
 * @param {HTMLInputElement} input @param {Suggest} suggest @param {boolean} wantsEnterNow */
export function combobox(input, suggest, wantsEnterNow) {
  const list = el("div", {
    role: "listbox",
    id: `suggestions-${++made}`,
    "aria-label": _("Suggestions"),
    hidden: true,
  });
  /** @type {Option[]} */
  let options = [];
  let active = 0;
  let latest = 0;
  /** No better answer is worth waiting for. */
  let isSure = false;
  let wantsEnter = wantsEnterNow;

  input.setAttribute("aria-controls", list.id);
  input.ariaAutoComplete = "list";
  input.closest("div")?.append(list);

  /** @param {Option[]} found @param {string} messageIfNone */
  function open(found, messageIfNone) {
    // The reader's place in the list survives a better answer to the same text.
    const kept = active ? found.findIndex(({ label }) => label === options[active]?.label) : 0;
    options = found;
    const items = found.map(itemFor);
    list.replaceChildren(
      ...(items.length ? items : [el("div", { role: "option", "aria-disabled": true }, messageIfNone)]),
    );
    list.hidden = false;
    input.ariaExpanded = "true";
    highlight(Math.max(kept, 0));
  }

  /** @param {Option} option @param {number} position */
  function itemFor(option, position) {
    const { label, note, mark, href } = option;
    /** A link that opens in another tab leaves the list as it is. @param {MouseEvent} event */
    function click(event) {
      if (href && (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) return;
      event.preventDefault();
      pick(option);
    }
    const attributes = { role: "option", id: `${list.id}-${position}`, href, tabindex: href && -1, click };
    const item = el(href ? "a" : "div", attributes, label, note && el("small", {}, note));
    mark?.then((text) => text && item.append(el("small", { class: "outside" }, text)));
    return item;
  }

  function close() {
    latest++;
    options = [];
    [isSure, wantsEnter] = [true, false];
    list.hidden = true;
    input.ariaExpanded = "false";
    input.removeAttribute("aria-activedescendant");
  }

  /** @param {number} position */
  function highlight(position) {
    if (!options.length) return input.removeAttribute("aria-activedescendant");
    active = (position + options.length) % options.length;
    for (const [i, item] of [...list.children].entries()) item.ariaSelected = String(i === active);
    input.setAttribute("aria-activedescendant", list.children[active].id);
  }

  /** @param {Option} option */
  function pick(option) {
    input.value = "";
    close();
    if (option.href) location.assign(option.href);
    else option.act?.();
  }

  function enterIfWanted() {
    if (!wantsEnter || !isSure) return;
    wantsEnter = false;
    if (options[active]) pick(options[active]);
  }

  async function update() {
    const text = input.value.trim();
    if (!text) close();
    const turn = ++latest;
    const isWanted = () => turn === latest && text;
    const waiting = setTimeout(() => isWanted() && open([], _("Loading…")), PATIENCE_MS);
    [isSure, active] = [false, 0];
    try {
      // Asked even for no text, so that the data is on its way while the reader types.
      for await (const answer of suggest(text)) {
        if (!isWanted()) return;
        clearTimeout(waiting);
        open(answer.options, _("Nothing found"));
        isSure = answer.isSure;
        enterIfWanted();
      }
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      if (isWanted()) open([], error.message);
    } finally {
      clearTimeout(waiting);
      if (isWanted()) isSure = true;
      enterIfWanted();
      if (isWanted() && document.activeElement !== input) close();
    }
  }

  input.addEventListener("input", () => {
    wantsEnter = false;
    update();
  });
  input.addEventListener("focus", update);
  // An Enter that is still waiting for its answer outlasts the focus.
  input.addEventListener("blur", () => wantsEnter || close());
  // A click in the list must not take the focus, which would close it first.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === COMPOSING) return;
    if (event.key === "Escape") {
      // It closes the list first, and not a dialog around it.
      if (!list.hidden && input.closest("dialog")) event.preventDefault();
      return close();
    }
    if (!["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (event.key !== "Enter") {
      // An option that the reader has moved to is the one that they want.
      isSure ||= options.length > 0;
      highlight(active + (event.key === "ArrowDown" ? 1 : -1));
      return list.children[active]?.scrollIntoView({ block: "nearest" });
    }
    const href = options[active]?.href;
    if (href && (event.ctrlKey || event.metaKey)) return window.open(href, "_blank", "noopener");
    wantsEnter = true;
    enterIfWanted();
  });
  if (document.activeElement === input || wantsEnter) update();
}
