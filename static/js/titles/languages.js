// Names a language in the page's own.

import { LABELS } from "../core/contract.js";

/** @type {Record<string, string>} */
const standardCodes = LABELS.standard_codes;

/** A code that names no language is shown as it is. @param {string} code VNDB's */
export function languageName(code) {
  try {
    const names = new Intl.DisplayNames(document.documentElement.lang, { type: "language" });
    return names.of((standardCodes[code] ?? code).replace("_", "-")) ?? code;
  } catch {
    return code;
  }
}
