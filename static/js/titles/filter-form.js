// The filter form of the ranking, Discover and For you. Each control's name is its key in the address.

import { idsIn } from "../core/addresses.js";
import { $, $$, chip, field } from "../core/dom.js";
import { readerList } from "../reader/list.js";
import { searchBox } from "../search/lazy.js";
import { activeFilters, TOPIC_FILTERS, topicsIn } from "./filters.js";

/** @import { Changes, Go } from "../core/query.js" */

/** Makes `form` call `go` with its values when they change. Returns a function that shows an address in the form.
 * @param {HTMLElement} form @param {Go} go */
export function connectFilters(form, go) {
  /** @type {HTMLInputElement[]} */
  const controls = $$("[name]", form);
  const filters = controls.filter((control) => control.closest(".filters"));
  /** @param {Changes} changes */
  const send = (changes, replace = false) => go({ ...changes, page: "" }, { replace });

  /** Boxes that share a name give a list. @param {HTMLInputElement} control */
  function chosenIn(control) {
    if (control.type !== "checkbox") return control.value === control.dataset.default ? "" : control.value;
    return controls.flatMap(({ name, checked, value }) => (name === control.name && checked ? [value] : [])).join();
  }

  /** Typing a year, or dragging a slider, is one step of the browser's history. @type {HTMLInputElement | null} */
  let editing = null;
  const stopEditing = () => {
    editing = null;
  };
  for (const control of controls) {
    control.addEventListener("input", () => {
      const isSameEdit = editing === control;
      editing = ["number", "range"].includes(control.type) ? control : null;
      send({ [control.name]: chosenIn(control) }, isSameEdit);
    });
  }
  for (const type of ["change", "focusout"]) form.addEventListener(type, stopEditing);
  addEventListener("popstate", stopEditing, { capture: true });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    stopEditing();
    for (const box of form.querySelectorAll("input")) if (box.type === "search") box.value = "";
    send(Object.fromEntries(filters.map(({ name }) => [name, ""])));
  });

  for (const [name, kind] of Object.entries(TOPIC_FILTERS)) {
    const chosen = field(`[name="${name}"]`, form);
    // Someone who wants no adult content is offered the switches: the tags that would serve are not named here.
    const switches = name === "without" ? filters.filter((control) => control.name.endsWith("adult")) : [];
    searchBox(field('[type="search"]', chosen.parentElement ?? form), {
      kinds: [kind],
      adultSwitches: switches.map((control) => ({ label: captionOf(control), act: () => send({ [control.name]: 1 }) })),
      choose: ({ id }) => send({ [name]: idsIn(`${chosen.value},${id}`).join() }),
    });
  }

  /** What a filter is set to, in words, each with the way to undo it. @param {HTMLInputElement} control @param {string} value */
  async function chipsOf(control, value) {
    const { name } = control;
    /** @param {number} id */
    const without = (id) => () =>
      send({
        [name]: idsIn(value)
          .filter((other) => other !== id)
          .join(),
      });
    if (name in TOPIC_FILTERS) {
      const topics = await topicsIn(name, value);
      return idsIn(value).map((id, i) => chip(`${captionOf(control)}: ${topics[i].name}`, without(id)));
    }
    if (control.type === "checkbox") {
      const undo = name === "length" ? without(Number(control.value)) : () => send({ [name]: "" });
      return control.checked ? [chip(captionOf(control), undo)] : [];
    }
    const shown = control.querySelector("option:checked")?.textContent ?? value;
    return [chip(`${captionOf(control)}: ${shown}`, () => send({ [name]: "" }))];
  }

  /** @type {URLSearchParams} */
  let latest;
  return async (/** @type {URLSearchParams} */ query) => {
    latest = query;
    const active = activeFilters(query);
    for (const control of controls) {
      const value = (filters.includes(control) ? active : query).get(control.name) ?? control.dataset.default ?? "";
      if (control.name === "length") control.checked = idsIn(value).includes(Number(control.value));
      else if (control.type === "checkbox") control.checked = Boolean(value);
      else if (control !== editing) control.value = optionLike(control, value);
    }
    for (const label of $$("[data-needs-list]", form)) label.hidden = !readerList() && !field("input", label).checked;
    const set = filters.filter(({ name }) => active.has(name));
    const chips = await Promise.all(set.map((control) => chipsOf(control, active.get(control.name) ?? "")));
    if (query === latest) $(".chips", form).replaceChildren(...chips.flat());
  };
}

/** @param {HTMLElement} control */
function captionOf(control) {
  const label = control.closest("label") ?? control.previousElementSibling;
  return [...(label?.childNodes ?? [])].find((node) => node instanceof Text)?.data ?? "";
}

/** The option of a menu that differs from `value` in case at most; else `value`. @param {HTMLElement} control @param {string} value */
function optionLike(control, value) {
  const options = [...control.querySelectorAll("option")];
  return options.find((option) => option.value.toLowerCase() === value.toLowerCase())?.value ?? value;
}
