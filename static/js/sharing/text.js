// A list as text for a forum. Whatever a name holds, it stays text there.

/** @typedef {{name: string, href: string, note: string}} Line */
/** @typedef {{heading: string, href: string, remarks: string[], lines: Line[], source: string}} Post */

/** @param {string} text */
const oneLine = (text) => text.replace(/\s+/g, " ");
/** Either format would take a bracket for the end of the link. @param {string} href */
const inLink = (href) => href.replace(/[()[\]]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);

/** @param {string} text */
const inMarkdown = (text) => oneLine(text).replace(/[\\`*_[\]<>~|&^$]/g, "\\$&");
/** BBCode has no escape that forums agree on, so brackets become their wide forms. @param {string} text */
const inBbcode = (text) => oneLine(text).replaceAll("[", "［").replaceAll("]", "］");

/** @param {Post} post */
export function asMarkdown({ heading, href, remarks, lines, source }) {
  const link = (/** @type {string} */ text, /** @type {string} */ to) => `[${inMarkdown(text)}](${inLink(to)})`;
  const items = lines.map((line, at) => `${at + 1}. ${link(line.name, line.href)} – ${inMarkdown(line.note)}`);
  return [`**${link(heading, href)}**`, ...remarks.map(inMarkdown), items.join("\n"), inMarkdown(source)].join("\n\n");
}

/** @param {Post} post */
export function asBbcode({ heading, href, remarks, lines, source }) {
  const link = (/** @type {string} */ text, /** @type {string} */ to) => `[url=${inLink(to)}]${inBbcode(text)}[/url]`;
  const items = lines.map((line, at) => `${at + 1}. ${link(line.name, line.href)} – ${inBbcode(line.note)}`);
  return [`[b]${link(heading, href)}[/b]`, ...remarks.map(inBbcode), items.join("\n"), inBbcode(source)].join("\n\n");
}
