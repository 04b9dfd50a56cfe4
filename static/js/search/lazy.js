// Search is the largest script, and most visits never use it, so a box loads it when the reader first turns to it.

import { load } from "../core/data.js";

/** @import { BoxOptions } from "./boxes.js" */

// These import one another. Asked for together, they take one round trip instead of four.
const MODULES = ["finding", "matching", "typos", "indexes", "fold", "combobox"];

/** @param {HTMLInputElement} input @param {BoxOptions} options */
export function searchBox(input, options) {
  let isReady = false;
  let wantsEnter = false;
  Object.assign(input, { role: "combobox", ariaExpanded: "false", autocomplete: "off", spellcheck: false });

  async function connect() {
    // The first index is fetched beside the scripts. If it fails, the box asks again and says so.
    if (options.kinds.includes("title")) load("search", "famous").catch(() => {});
    const [{ connectBox }] = await Promise.all([
      import("./boxes.js"),
      ...MODULES.map((name) => import(`./${name}.js`)),
    ]);
    if (isReady) return;
    isReady = true;
    connectBox(input, options, wantsEnter);
  }

  for (const type of ["focus", "input"]) input.addEventListener(type, () => isReady || connect().catch(() => {}));
  input.addEventListener("keydown", (event) => {
    if (isReady || event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    wantsEnter = true;
  });
}

/** A box that finds ranked titles. @param {HTMLInputElement} input @param {(id: number) => void} choose */
export function titlePicker(input, choose) {
  searchBox(input, { kinds: ["title"], choose: ({ id }) => choose(id) });
}
