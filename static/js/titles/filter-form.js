// The filter form of every list. Each control's name is its key in the address, but for the menu of adult content.

import { idsIn } from "../core/addresses.js";
import { FILTERS } from "../core/contract.js";
import { $, $$, field } from "../core/dom.js";
import { _, translated } from "../core/i18n.js";
import { currentQuery, keepInEntry } from "../core/query.js";
import { complain } from "../core/status.js";
import { readerList } from "../reader/list.js";
import { PREFERENCE_KEYS, preferences, setPreferences } from "../reader/preferences.js";
import { searchBox } from "../search/lazy.js";
import { activeFilters, filtersInForce, topicKindOf } from "./filters.js";
import { showChips } from "./in-force.js";
import "./obeying.js";

/** @import { Changes, Go } from "../core/query.js" */

const ABOUT_ADULT_CONTENT =
  /\b(sex(ual)?( c\w*)?$|adult c|adult$|ero\b|erot|porn|hentai|nuki|nsfw|r-?18|18)|成人|色情|工口|拔作|エロ|抜き|アダルト/i;
const ADULT = FILTERS.filter(({ control }) => control === "adult");
/** @param {string} chosen @returns {Changes} */
const adultChoice = (chosen) => Object.fromEntries(ADULT.map(({ key }) => [key, Number(key === chosen)]));
/** @param {string[]} keys */
const cleared = (keys) => Object.fromEntries(keys.map((key) => [key, ""]));

/** Makes `form` call `go` with its values when they change. Returns a function that shows an address in the form.
 * @param {HTMLElement} form @param {Go} go */
export function connectFilters(form, go) {
  /** @type {HTMLInputElement[]} */
  const controls = $$("[name]", form);
  const filters = FILTERS.filter(({ key }) => controls.some(({ name }) => name === key));
  /** @param {Changes} changes */
  const send = (changes, replace = false) => go({ ...changes, page: "" }, { replace });

  /** A preference is no step of the browser's history: going back must not undo it.
   * @param {Changes} changes @param {Changes} [inAddress] */
  async function prefer(changes, inAddress = cleared(Object.keys(changes))) {
    const isStored = setPreferences(changes);
    keepInEntry({ isLifted: false });
    await send(inAddress, true);
    if (!isStored) complain(_("Your browser could not store this, so it lasts only until you leave the page."));
  }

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
      if (control.name === "adult") prefer(adultChoice(control.value));
      else if (PREFERENCE_KEYS.includes(control.name)) prefer({ [control.name]: control.value });
      else send({ [control.name]: chosenIn(control) }, isSameEdit);
    });
  }
  for (const type of ["change", "focusout"]) form.addEventListener(type, stopEditing);
  addEventListener("popstate", stopEditing, { capture: true });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    stopEditing();
    for (const box of form.querySelectorAll("input")) if (box.type === "search") box.value = "";
    send(cleared(FILTERS.map(({ key }) => key)));
  });

  for (const filter of filters) {
    const [kind, { key }] = [topicKindOf(filter), filter];
    if (!kind) continue;
    /** @param {URLSearchParams} query @param {number} id */
    const adding = (query, id) => ({ [key]: idsIn(`${query.get(key) ?? ""},${id}`).join() });
    const box = field('[type="search"]', field(`[name="${key}"]`, form).parentElement ?? form);
    // Someone who types that they want no adult content is offered the choices of its menu.
    const switches = filter.match === "none" ? ADULT.toReversed() : [];
    const offers = switches.map((own) => ({ label: translated(own.label), act: () => prefer(adultChoice(own.key)) }));
    searchBox(box, {
      kinds: [kind],
      withAvoidable: filter.match === "none",
      amend: async (text, options) =>
        ABOUT_ADULT_CONTENT.test(text.normalize("NFKC")) ? [...offers, ...options] : options,
      choose({ id }) {
        // A phone's keyboard would cover the new chip and count.
        if (matchMedia("(pointer: coarse)").matches) box.blur();
        if (filter.is_preference) prefer(adding(preferences(), id), {});
        else send(adding(currentQuery(), id));
      },
    });
  }
  $(".done", form).addEventListener("click", () => {
    $(".filters", form).removeAttribute("open");
    $("summary", form).focus();
  });

  return async (/** @type {URLSearchParams} */ query) => {
    const active = activeFilters(filtersInForce(query));
    for (const control of controls) {
      const filter = filters.find(({ key }) => key === control.name);
      const value = (filter ? active.get(filter) : query.get(control.name)) ?? control.dataset.default ?? "";
      if (control.name === "adult") control.value = ADULT.findLast((own) => active.has(own))?.key ?? "";
      else if (filter?.control === "boxes") control.checked = idsIn(value).includes(Number(control.value));
      else if (control.type === "checkbox") control.checked = Boolean(value);
      else if (control !== editing) control.value = optionLike(control, value);
    }
    for (const label of $$("[data-needs-list]", form)) label.hidden = !readerList() && !field("input", label).checked;
    for (const label of $$("label:has([name=role])", form)) label.hidden = !field("[name=staff]", form).value;
    for (const fields of $$(".fields", form)) fields.removeAttribute("disabled");
    await showChips();
  };
}

/** The option of a menu that differs from `value` in case at most; else `value`. @param {HTMLElement} control @param {string} value */
function optionLike(control, value) {
  const options = [...control.querySelectorAll("option")];
  return options.find((option) => option.value.toLowerCase() === value.toLowerCase())?.value ?? value;
}
