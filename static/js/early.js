// Runs before the first paint, so that nothing flashes: the reader's choices, the scripted controls, an excluded title.
{
  /** generator/vnrank/site/assets.py fills this in. `files` names each filter's data.
   * @type {{address: string, files: Record<string, string>, modules: string[], obeying: string[]}} */
  const SITE = JSON.parse("{}");
  const page = document.documentElement;
  // Some pages hold this script inline, so the folder of the assets is known by the icon's address.
  const icon = /** @type {HTMLLinkElement} */ (document.querySelector("[rel=icon]")).href;
  /** Storage may be blocked, or damaged. @template Value @param {() => Value} read */
  const orNull = (read) => {
    try {
      return read();
    } catch {
      return null;
    }
  };
  /** @param {string} name */
  const text = (name) => orNull(() => localStorage.getItem(`vnrank-${name}`));
  /** @param {string} name */
  const stored = (name) => orNull(() => JSON.parse(text(name) ?? "null"));
  /** @param {Partial<HTMLLinkElement>} fields */
  const link = (fields) => document.head.append(Object.assign(document.createElement("link"), fields));
  /** @param {string[]} modules */
  const preload = (modules) => modules.map((own) => link({ rel: "modulepreload", href: new URL(own, icon).href }));
  const query = new URLSearchParams(location.search);
  page.classList.add("js");
  page.dataset.theme = stored("theme") ?? "";
  for (const view of ["posters", "sides"])
    page.classList.toggle(view, Boolean(stored(view)) || query.get("view") === view);

  const preferences = stored("preferences") ?? {};
  const inForce = [...Object.entries(preferences), ...query].filter(
    ([key, value]) => Object.hasOwn(SITE.files, key) && value && value !== "0",
  );
  page.classList.toggle("filtering", inForce.length > 0);
  // Where no list is on the first screen, its files must not hold up the page's own.
  const filters = "late" in page.dataset ? [] : inForce;

  // A list needs its data at once, and this starts the download before any module has arrived.
  const hasList = ["list", "marks", "rated"].some(text);
  const needs = [query.size || filters.length ? page.dataset.needs : "", hasList ? page.dataset.listNeeds : ""];
  const patterns = [...needs, ...filters.map(([key]) => SITE.files[key])].join(" ").match(/\S+/g) ?? [];
  // "a/{v%32}" stands for a file for each number in the value of v: that of its remainder. "a/{lang~16}" stands for
  // one file, by the value's letters: see `loadHolders`.
  const names = patterns.flatMap((pattern) => {
    const [slot, key, kind, files] = pattern.match(/\{(\w+)([%~])(\d+)\}/) ?? [];
    const ids = `${preferences[key] ?? ""},${query.get(key)}`.match(/\d+/g) ?? [];
    const letters = `${query.get(key) || preferences[key]}`.slice(0, 3);
    const numbers = kind === "%" ? ids.map(Number) : [Math.abs(Number.parseInt(letters, 36)) || 0];
    return slot ? numbers.map((number) => pattern.replace(slot, `${number % Number(files)}`)) : pattern;
  });
  for (const name of new Set(names)) {
    const address = SITE.address
      .replace("{build}", page.dataset.build ?? "")
      .replace("{name}", name.replace("{naming}", stored("naming") || page.dataset.code));
    link({ rel: "preload", as: "fetch", crossOrigin: "", href: new URL(`../../${address}`, icon).href });
  }
  // A page that holds this inline names its modules itself. Thousands of others cannot spare the bytes.
  if (/** @type {HTMLScriptElement} */ (document.currentScript).src) preload(SITE.modules);
  if (filters.length && !page.dataset.needs) preload(SITE.obeying);
}
