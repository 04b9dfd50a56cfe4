// Runs before the first paint, so that neither the reader's choices nor the scripted controls flash.
{
  const page = document.documentElement;
  /** @param {string} name */
  const stored = (name) => {
    try {
      return JSON.parse(localStorage.getItem(`vnrank-${name}`) ?? "null");
    } catch {
      return null;
    }
  };
  page.classList.add("js");
  page.dataset.theme = stored("theme") ?? "";
  for (const view of ["posters", "sides"]) page.classList.toggle(view, Boolean(stored(view)));

  // A shared link needs its data at once, and this starts the download before any module has arrived.
  const needed = location.search ? (page.dataset.needs?.match(/\S+/g) ?? []) : [];
  for (const address of needed) {
    const href = address.replace("{naming}", stored("naming") || page.dataset.code);
    const link = Object.assign(document.createElement("link"), { rel: "preload", as: "fetch", crossOrigin: "", href });
    document.head.append(link);
  }
}
