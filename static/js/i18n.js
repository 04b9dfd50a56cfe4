// English is the source text. A page in another language first runs a generated module that installs its messages.

let messages = {};
let pluralForm = () => 0;

export function install(translated, rule) {
  [messages, pluralForm] = [translated, rule];
}

export const number = new Intl.NumberFormat("en").format;

export function _(message, values) {
  return fill(messages[message] || message, values);
}

export function ngettext(singular, plural, n, values) {
  return fill(messages[singular]?.[pluralForm(n)] || (n === 1 ? singular : plural), { n: number(n), ...values });
}

function fill(text, values) {
  return values ? text.replace(/%\((\w+)\)s/g, (_match, name) => values[name]) : text;
}
