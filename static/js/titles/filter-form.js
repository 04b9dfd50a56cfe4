// The filter form of the ranking, Discover and For you. Each control's name is its key in the address.

import { idsIn } from "../core/addresses.js";
import { FILTERS } from "../core/contract.js";
import { $, $$, chip, field } from "../core/dom.js";
import { translated } from "../core/i18n.js";
import { readerList } from "../reader/list.js";
import { searchBox } from "../search/lazy.js";
import { activeFilters, topicKindOf, topicsIn } from "./filters.js";

/** @import { Filter } from "../core/contract.js" */
/** @import { Changes, Go } from "../core/query.js" */

/** Makes `form` call `go` with its values when they change. Returns a function that shows an address in the form.
 * @param {HTMLElement} form @param {Go} go */
export function connectFilters(form, go) {
  /** @type {HTMLInputElement[]} */
  const controls = $$("[name]", form);
  const filters = FILTERS.filter(({ key }) => controls.some(({ name }) => name === key));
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
    send(Object.fromEntries(filters.map(({ key }) => [key, ""])));
  });

  for (const filter of filters) {
    const [kind, chosen] = [topicKindOf(filter), field(`[name="${filter.key}"]`, form)];
    if (!kind) continue;
    // Someone who wants no adult content is offered the switches: the tags that would serve are not named here.
    const switches = filter.match === "none" ? filters.filter(({ key }) => key.endsWith("adult")) : [];
    searchBox(field('[type="search"]', chosen.parentElement ?? form), {
      kinds: [kind],
      adultSwitches: switches.map(({ key, label }) => ({ label: translated(label), act: () => send({ [key]: 1 }) })),
      choose: ({ id }) => send({ [filter.key]: idsIn(`${chosen.value},${id}`).join() }),
    });
  }

  /** What a filter is set to, in words, each with the way to undo it. @param {Filter} filter @param {string} value */
  async function chipsOf(filter, value) {
    const [{ key, control }, label, kind] = [filter, translated(filter.label), topicKindOf(filter)];
    const ids = idsIn(value);
    /** @param {string} text @param {number} [id] The one of several to remove. */
    const chipOf = (text, id) => chip(text, () => send({ [key]: id && ids.filter((other) => other !== id).join() }));
    if (kind) return (await topicsIn(kind, value)).map(({ name }, i) => chipOf(`${label}: ${name}`, ids[i]));
    const chosen = $$(`[name="${key}"]:checked, [name="${key}"] :checked`, form);
    if (control === "boxes")
      return chosen.map((box) => chipOf(box.parentElement?.textContent ?? "", Number(box.getAttribute("value"))));
    return [chipOf(control === "switch" ? label : `${label}: ${chosen[0]?.textContent ?? value}`)];
  }

  /** @type {URLSearchParams} */
  let latest;
  return async (/** @type {URLSearchParams} */ query) => {
    latest = query;
    const active = activeFilters(query);
    for (const control of controls) {
      const filter = filters.find(({ key }) => key === control.name);
      const value = (filter ? active.get(filter) : query.get(control.name)) ?? control.dataset.default ?? "";
      if (filter?.control === "boxes") control.checked = idsIn(value).includes(Number(control.value));
      else if (control.type === "checkbox") control.checked = Boolean(value);
      else if (control !== editing) control.value = optionLike(control, value);
    }
    for (const label of $$("[data-needs-list]", form)) label.hidden = !readerList() && !field("input", label).checked;
    const set = [...active].filter(([filter]) => filters.includes(filter));
    const chips = await Promise.all(set.map(([filter, value]) => chipsOf(filter, value)));
    if (query === latest) $(".chips", form).replaceChildren(...chips.flat());
  };
}

/** The option of a menu that differs from `value` in case at most; else `value`. @param {HTMLElement} control @param {string} value */
function optionLike(control, value) {
  const options = [...control.querySelectorAll("option")];
  return options.find((option) => option.value.toLowerCase() === value.toLowerCase())?.value ?? value;
}
