// A text box with a list of suggestions, after the ARIA combobox pattern.

import { DataError } from "./data.js";
import { el } from "./dom.js";
import { _ } from "./i18n.js";

let made = 0;

/**
 * `suggest(text, refresh)` gives, or promises, options `{label, note, ...}`; it may call `refresh` later to be
 * asked again. `choose(option)` gets the reader's choice.
 */
export function combobox(input, suggest, choose) {
  const list = el("ul", { role: "listbox", id: `suggestions-${++made}`, "aria-label": _("Suggestions"), hidden: true });
  let options = [];
  let active = 0;
  let latest = 0;
  let pending;

  const attributes = { role: "combobox", "aria-controls": list.id, "aria-autocomplete": "list", "aria-expanded": false };
  for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
  Object.assign(input, { autocomplete: "off", spellcheck: false });
  input.closest("div").append(list);

  function open(found, messageIfNone) {
    options = found;
    const item = (option, i) =>
      el("li", { role: "option", id: `${list.id}-${i}`, click: () => pick(option) },
        option.label, option.note && el("small", {}, option.note));
    list.replaceChildren(...(found.length ? found.map(item) : [el("li", { role: "option", "aria-disabled": true }, messageIfNone)]));
    list.hidden = false;
    input.setAttribute("aria-expanded", true);
    highlight(0);
  }

  function close() {
    latest++;
    options = [];
    list.hidden = true;
    input.setAttribute("aria-expanded", false);
    input.removeAttribute("aria-activedescendant");
  }

  function highlight(position) {
    if (!options.length) return input.removeAttribute("aria-activedescendant");
    active = (position + options.length) % options.length;
    [...list.children].forEach((item, i) => item.setAttribute("aria-selected", i === active));
    input.setAttribute("aria-activedescendant", list.children[active].id);
  }

  function pick(option) {
    input.value = "";
    close();
    choose(option);
  }

  async function update() {
    const turn = ++latest;
    const text = input.value.trim();
    const isWanted = () => turn === latest && text;
    const waiting = setTimeout(() => isWanted() && open([], _("Loading…")), 150);
    if (!text) close();
    try {
      // Asked even for no text, so that the data is on its way while the reader types.
      const found = await suggest(text, () => isWanted() && refresh());
      if (isWanted()) open(found, _("Nothing found"));
    } catch (error) {
      if (!(error instanceof DataError)) throw error;
      if (isWanted()) open([], error.message);
    } finally {
      clearTimeout(waiting);
    }
  }

  async function refresh() {
    const position = active;
    await update();
    highlight(position);
  }

  for (const type of ["input", "focus"]) input.addEventListener(type, () => (pending = update()));
  input.addEventListener("blur", close);
  // A click in the list must not take the focus, which would close it first.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", async (event) => {
    // While Chinese or Japanese is being composed, these keys belong to the input method. Safari only says 229.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Escape") return close();
    if (!["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (event.key !== "Enter") return highlight(active + (event.key === "ArrowDown" ? 1 : -1));
    await pending;
    if (options[active]) pick(options[active]);
  });
}
