// The filter form of the ranking and of For you. Each control's name is its key in the address.

import { idsIn } from "./address.js";
import { combobox } from "./combobox.js";
import { load, loadNames, loadTitles, once } from "./data.js";
import { $, $$, chip } from "./dom.js";
import { ngettext } from "./i18n.js";
import { bestMatches, searchKey } from "./matching.js";
import { isKnown, readerList } from "./reader.js";

const SUGGESTIONS = 8;

/** Things to choose among, the commonest first: `{id, label, titles}`, where `titles` are ids. */
function choices(list) {
  list.sort((a, b) => b.titles.length - a.titles.length);
  return { list, byId: new Map(list.map((one) => [one.id, one])), keys: list.map((one) => searchKey(one.names ?? [one.label])) };
}

const loadTags = once(async () => {
  const { id, name, count, step } = await load("tags");
  let at = 0;
  return choices(
    Array.from(id, (tag, i) => {
      let title = 0;
      return { id: tag, label: name[i], titles: step.subarray(at, (at += count[i])).map((gap) => (title += gap)) };
    }),
  );
});

const loadDevelopers = once(async () => {
  const [titles, names, { spellings }] = await Promise.all([loadTitles(), loadNames(), load("developers")]);
  const made = new Map(Object.entries(names.developers).map(([id, label]) => [Number(id), { id: Number(id), label, names: spellings[id], titles: [] }]));
  for (const title of titles.values()) for (const id of title.developers) made.get(id)?.titles.push(title.id);
  return choices([...made.values()]);
});

const CHOOSERS = { developer: loadDevelopers, tag: loadTags, without: loadTags };

/** Makes `form` call `go` with its values when they change. Returns a function that shows an address in the form. */
export function connectFilters(form, go) {
  const controls = $$("[name]", form);
  const valueOf = (control) => (control.type === "checkbox" ? control.checked && "1" : control.value !== control.dataset.default && control.value);
  const send = (changes, options) => go({ ...changes, page: "" }, options);

  let editing;
  form.addEventListener("input", ({ target }) => {
    if (!target.name) return;
    // Typing a year, or dragging a slider, is one step of the browser's history.
    const replace = editing === target;
    editing = ["number", "range"].includes(target.type) && target;
    send({ [target.name]: valueOf(target) }, { replace });
  });
  for (const type of ["change", "focusout"]) form.addEventListener(type, () => (editing = null));
  addEventListener("popstate", () => (editing = null), { capture: true });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    send(Object.fromEntries($$(".filters [name]", form).map(({ name }) => [name, ""])));
  });

  for (const [name, loadChoices] of Object.entries(CHOOSERS)) {
    const suggest = async (text) => {
      const { list, keys } = await loadChoices();
      const note = ({ titles }) => ngettext("%(n)s title", "%(n)s titles", titles.length);
      return bestMatches(keys, text, SUGGESTIONS).map(({ position }) => ({ ...list[position], note: note(list[position]) }));
    };
    const add = ({ id }) => send({ [name]: idsIn(`${form.elements[name].value},${id}`).join() });
    combobox($(`[data-name="${name}"] [type="search"]`, form), suggest, add);
  }

  /** What a filter is set to, in words, each with the way to undo it. */
  async function chipsOf(control) {
    const { name, value } = control;
    const caption = (control.closest("label") ?? control.previousElementSibling).textContent;
    if (CHOOSERS[name]) {
      const { byId } = await CHOOSERS[name]();
      const without = (id) => () => send({ [name]: idsIn(value).filter((other) => other !== id).join() });
      return idsIn(value).map((id) => chip(`${caption}: ${byId.get(id)?.label ?? id}`, without(id)));
    }
    const words = control.type === "checkbox" ? caption : `${control.parentNode.firstChild.data}: ${control.selectedOptions?.[0]?.text ?? value}`;
    return chip(words, () => send({ [name]: "" }));
  }

  let latest;
  return async (query) => {
    latest = query;
    for (const control of controls) {
      const value = query.get(control.name) ?? control.dataset.default ?? "";
      if (control.type === "checkbox") control.checked = Boolean(value);
      else if (control !== editing) control.value = value;
    }
    if (form.elements.unread) form.elements.unread.parentNode.hidden = !readerList() && !query.get("unread");
    const chips = await Promise.all($$(".filters [name]", form).filter(({ name }) => query.get(name)).map(chipsOf));
    if (query === latest) $(".chips", form).replaceChildren(...chips.flat());
  };
}

/** A function that takes titles in order of merit, and keeps those that pass the filters in `query`. */
export async function filterFor(query) {
  const holders = (name) =>
    Promise.all(idsIn(query.get(name)).map(async (id) => new Set((await CHOOSERS[name]()).byId.get(id)?.titles)));
  const [developers, wanted, unwanted] = await Promise.all(["developer", "tag", "without"].map(holders));
  const checks = {
    lang: (title, code) => title.languages.includes(code),
    platform: (title, code) => title.platforms.includes(code),
    length: (title, length) => title.length === Number(length),
    votes: (title, least) => title.votes >= Number(least),
    from: (title, year) => title.year && title.year >= Number(year),
    to: (title, year) => title.year && title.year <= Number(year),
    developer: (title) => developers.some((ids) => ids.has(title.id)),
    tag: (title) => wanted.every((ids) => ids.has(title.id)),
    without: (title) => !unwanted.some((ids) => ids.has(title.id)),
    allages: (title) => title.all_ages,
    free: (title) => title.free,
    unread: (title) => !isKnown(title.id),
  };
  const active = Object.entries(checks).map(([name, check]) => [check, query.get(name)]).filter(([, value]) => value);
  return (titles) => {
    const seen = new Set();
    const isFirstOfSeries = (title) => !seen.has(title.series) && seen.add(title.series);
    const kept = titles.filter((title) => active.every(([check, value]) => check(title, value)));
    return query.get("series") ? kept.filter(isFirstOfSeries) : kept;
  };
}
