// Turns VNDB's labels and dates into a list's entries, for its API and its export alike.

/** @import { Entries, Status } from "./list.js" */
/** @typedef {{id: number, vote: number | null, labels: number[], finished?: string, voted?: string}} VndbEntry */

/** VNDB's built-in labels. Where an entry has several, the first here decides. @type {[number, Status][]} */
const STATUSES = [
  [6, "blacklist"],
  [4, "dropped"],
  [2, "read"],
  [1, "reading"],
  [3, "stalled"],
  [7, "read"],
];
const WISHLIST = 5;

/** @param {VndbEntry} entry @returns {Status} */
function statusFrom({ vote, labels }) {
  const labelled = STATUSES.find(([label]) => labels.includes(label))?.[1];
  if (labelled || vote) return labelled ?? "read";
  return labels.includes(WISHLIST) ? "wishlist" : "listed";
}

/** @param {string | undefined} text */
const dayIn = (text) => text?.match(/^\d{4}-\d\d-\d\d/)?.[0];

/** @param {VndbEntry[]} entries @returns {Entries} */
export function entriesOf(entries) {
  return new Map(
    entries.map((own) => [
      own.id,
      { vote: own.vote, status: statusFrom(own), date: dayIn(own.finished) ?? dayIn(own.voted) },
    ]),
  );
}
