// The For you page: its three ways in, and the lists that it shows.

import { followAddress, idsIn, query as currentQuery } from "./address.js";
import { card } from "./cards.js";
import { $, chip, say } from "./dom.js";
import { connectFilters, filterFor } from "./filters.js";
import { _, ngettext } from "./i18n.js";
import { ListError, listInExport, listOfUser } from "./list-sources.js";
import { disagreements, loadModel, pickTitles } from "./picks.js";
import { forgetList, keepList, readerList } from "./reader.js";
import { titlePicker } from "./search.js";

const PICKS_AT_A_TIME = 20;
const form = $(".toolbar");

const chooseFavourites = (ids) => go({ v: [...new Set(ids)].map((id) => `v${id}`).join(), page: "" });
const fill = (list, titles, note = () => "") => $(list).replaceChildren(...titles.map((title) => card(title, note(title))));

const go = followAddress(async (query, isStale) => {
  const list = readerList();
  const favourites = idsIn(query.get("v"));
  $("#loaded").hidden = !list;
  if (list) {
    $("#loaded span").textContent = ngettext("The list of %(name)s: %(n)s title.", "The list of %(name)s: %(n)s titles.", list.entries.size, { name: list.source });
  }
  if (!list && !favourites.length) {
    $("#results").hidden = true;
    $("#favourites").replaceChildren();
    return say("");
  }

  if ($("#results").hidden) say(_("Loading…"));
  const [model, filter] = await Promise.all([loadModel(), filterFor(query), showFilters(query)]);
  if (isStale()) return;
  const remove = (id) => () => chooseFavourites(favourites.filter((other) => other !== id));
  $("#favourites").replaceChildren(...favourites.map((id) => chip(model.titles.get(id)?.name ?? `v${id}`, remove(id))));

  // Titles in the address decide the picks, so that a shared link means the same to everyone.
  const chosen = new Map(favourites.map((id) => [id, { vote: null, status: "read" }]));
  const entries = new Map([...chosen, ...[...(list?.entries ?? [])].filter(([id, { status }]) => !chosen.has(id) || status !== "wishlist")]);
  const niche = form.elements.niche.value / form.elements.niche.max;
  const { picks, continued } = pickTitles(model, chosen.size ? chosen : entries, entries, niche);

  const matching = filter(picks);
  const shown = PICKS_AT_A_TIME * Math.max(1, parseInt(query.get("page")) || 1);
  fill("#picks", matching.slice(0, shown), ({ because }) => (because ? _("Because you liked %(name)s", { name: because.name }) : _("Widely read")));
  fill("#continue", filter(continued), ({ because }) => _("After %(name)s", { name: because.name }));
  const { more, less } = disagreements(model, entries);
  fill("#liked-more", more);
  fill("#liked-less", less);
  $("#no-picks").hidden = matching.length > 0;
  $("#more").hidden = matching.length <= shown;
  $("#results").hidden = false;

  const unranked = favourites.find((id) => !model.titles.has(id));
  if (unranked) say(_("%(id)s is not a ranked title.", { id: `v${unranked}` }), { isError: true });
  else say(picks.some(({ because }) => because) ? "" : _("There is no ranked title that you liked to go by, so these are simply widely read."));
});
const showFilters = connectFilters(form, go);

let latestRequest = 0;

async function takeList(read) {
  const request = ++latestRequest;
  // On its way while the list is; a failure is reported when it is needed.
  loadModel().catch(() => {});
  say(_("Loading…"));
  try {
    const { source, entries } = await read();
    if (request !== latestRequest) return;
    if (!keepList(source, entries)) throw new ListError(_("No entry of this list has a vote or one of VNDB's own labels."));
    await chooseFavourites([]);
    $("#loaded").scrollIntoView({ behavior: "smooth" });
  } catch (error) {
    if (!(error instanceof ListError)) throw error;
    if (request === latestRequest) say(error.message, { isError: true });
  }
}

titlePicker($("#favourite"), (id) => chooseFavourites([...idsIn(currentQuery().get("v")), id]));
$("#by-name").addEventListener("submit", (event) => {
  event.preventDefault();
  const onProgress = (count) => say(ngettext("%(n)s title so far…", "%(n)s titles so far…", count));
  takeList(() => listOfUser($("#user").value.normalize("NFKC").trim(), onProgress));
});
$("#file").addEventListener("change", ({ target }) => {
  const [file] = target.files;
  // Emptied, so that choosing the same file again is a change.
  if (file) takeList(() => listInExport(file)).then(() => (target.value = ""));
});
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    const [file] = event.dataTransfer.files;
    if (type === "drop" && file) takeList(() => listInExport(file));
  });
}
$("#more").addEventListener("click", () => go({ page: $("#picks").children.length / PICKS_AT_A_TIME + 1 }, { replace: true }));
$("#forget").addEventListener("click", forgetList);
addEventListener("readerlist", () => go());
