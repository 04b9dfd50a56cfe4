// Runs before the first paint, so that nothing flashes: the reader's choices, the scripted controls, an excluded title.
{
  /** generator/vnrank/site/assets.py fills this in. `files` has each filter's data; one that ends in "/" has shards.
   * @type {{address: string, files: Record<string, string>, shards: number, modules: string[]}} */
  const SITE = JSON.parse("{}");
  const page = document.documentElement;
  const own = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  /** @param {string} name */
  const stored = (name) => {
    try {
      return JSON.parse(localStorage.getItem(`vnrank-${name}`) ?? "null");
    } catch {
      return null;
    }
  };
  /** @param {Partial<HTMLLinkElement>} fields */
  const link = (fields) => document.head.append(Object.assign(document.createElement("link"), fields));
  const query = new URLSearchParams(location.search);
  page.classList.add("js");
  page.dataset.theme = stored("theme") ?? "";
  for (const view of ["posters", "sides"])
    page.classList.toggle(view, Boolean(stored(view)) || query.get("view") === view);

  const filters = [...Object.entries(stored("preferences") ?? {}), ...query].filter(
    ([key, value]) => Object.hasOwn(SITE.files, key) && value && value !== "0",
  );
  page.classList.toggle("filtering", filters.length > 0);

  // A filtered list needs its data at once, and this starts the download before any module has arrived.
  const needed = new Set(query.size || filters.length ? page.dataset.needs?.match(/\S+/g) : []);
  for (const [key, value] of filters) {
    const file = SITE.files[key];
    if (file.endsWith("/")) for (const id of `${value}`.match(/\d+/g) ?? []) needed.add(file + (+id % SITE.shards));
    else if (file) needed.add(file);
  }
  for (const name of needed) {
    const address = SITE.address
      .replace("{build}", page.dataset.build ?? "")
      .replace("{name}", name.replace("{naming}", stored("naming") || page.dataset.code));
    link({ rel: "preload", as: "fetch", crossOrigin: "", href: new URL(`../../../${address}`, own).href });
  }
  for (const module of filters.length ? SITE.modules : [])
    link({ rel: "modulepreload", href: new URL(`../${module}`, own).href });
}
