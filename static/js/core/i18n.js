// English is the source text. A page in another language first runs a generated module that installs its messages.

/** @typedef {Record<string, string | number>} Values */

/** @type {Map<string, string | string[]>} */
let messages = new Map();
/** @type {(count: number) => number} */
let pluralForm = () => 0;

/** @param {Record<string, string | string[]>} translated @param {(count: number) => number} rule */
export function install(translated, rule) {
  messages = new Map(Object.entries(translated));
  pluralForm = rule;
}

/** With commas between the thousands. Intl would cost a slow phone 70 ms to start. @param {number} value */
export const number = (value) =>
  Number.isInteger(value) ? `${value}`.replace(/\B(?=(\d{3})+$)/g, ",") : value.toLocaleString("en");

/** A language without its script, such as zh, includes zh-Hans and zh-Hant. @param {string} code @param {string} wanted */
export const isFormOf = (code, wanted) => `${code}-`.toLowerCase().startsWith(`${wanted}-`.toLowerCase());

/** For a label that comes with the data, such as a platform. @param {string} text */
export function translated(text) {
  const found = messages.get(text);
  return typeof found === "string" && found ? found : text;
}

/** @param {string} message @param {Values} [values] */
export function _(message, values) {
  return values ? fill(translated(message), values) : translated(message);
}

/** @param {string} singular @param {string} plural @param {number} count @param {Values} [values] */
export function ngettext(singular, plural, count, values) {
  const english = count === 1 ? singular : plural;
  return fill(messages.get(singular)?.[pluralForm(count)] || english, { n: number(count), ...values });
}

/** A translated text with `node` in the place of its one %(name)s. @param {string} text @param {Node} node */
export function around(text, node) {
  const [before, after] = text.split(/%\(\w+\)s/);
  return [before, node, after];
}

/** @param {string} text @param {Values} values */
function fill(text, values) {
  return text.replace(/%\((\w+)\)s|%%/g, (_match, name) => (name ? String(values[name]) : "%"));
}
