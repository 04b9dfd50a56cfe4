// Every address that scripts make or read. generator/vnrank/site/addresses.py is its counterpart.

/** @typedef {"developer" | "person" | "tag"} TopicKind */

const page = document.documentElement.dataset;
const TOPICS = {
  developer: { prefix: "p", filter: "developer" },
  person: { prefix: "s", filter: "staff" },
  tag: { prefix: "g", filter: "tag" },
};

export const root = new URL("../../../../", import.meta.url).href;
export const home = page.code === "en" ? root : `${root}${page.code}/`;

/** A title's id as VNDB writes it. @param {number} id */
export const titleCode = (id) => `v${id}`;
/** @param {number} id */
export const titleAddress = (id) => `${home}${titleCode(id)}/`;
/** @param {number} id */
export const titleOnVndb = (id) => `https://vndb.org/${titleCode(id)}`;
/** @param {TopicKind} kind @param {number} id */
export const topicCode = (kind, id) => `${TOPICS[kind].prefix}${id}`;
/** @param {TopicKind} kind @param {number} id */
export const topicOnVndb = (kind, id) => `https://vndb.org/${topicCode(kind, id)}`;
/** A page of a Bangumi user's games. @param {string} user @param {number} limit @param {number} offset */
export const bangumiGames = (user, limit, offset) =>
  `https://api.bgm.tv/v0/users/${encodeURIComponent(user)}/collections?subject_type=4&limit=${limit}&offset=${offset}`;
/** @param {string} name */
export const dataAddress = (name) => `${root}app/${page.build}/${name}.bin`;
/** @param {string} [user] */
export const forYouAddress = (user) => `${home}for-you/${user ? `?u=${encodeURIComponent(user)}` : ""}`;
/** @param {number} [year] */
export const glanceAddress = (year) => `${home}for-you/glance/${year ? `?year=${year}` : ""}`;
/** The page that a pager's link leads to. @param {HTMLAnchorElement} link */
export const pageIn = (link) =>
  Number(new URLSearchParams(link.search).get("page") ?? link.pathname.match(/\/ranking\/\w+\/(\d+)\/$/)?.[1] ?? 1);
/** @param {number} year */
export const yearAddress = (year) => `${home}year/${year}/`;
/** @param {string} folder A language's. */
export const missingPage = (folder) => `${root}${folder}404.html`;

/** A topic too small for a page leads to the ranking, filtered by it.
 * @param {TopicKind} kind @param {number} id @param {boolean} hasPage */
export function topicAddress(kind, id, hasPage) {
  return hasPage ? `${home}${topicCode(kind, id)}/` : `${home}?${TOPICS[kind].filter}=${id}`;
}

/** @param {string} folder @param {number} image */
const imageAddress = (folder, image) =>
  `https://t.vndb.org/${folder}/${String(image % 100).padStart(2, "0")}/${image}.jpg`;
/** @param {number} image @param {boolean} hasThumbnail */
export const coverAddress = (image, hasThumbnail) => imageAddress(hasThumbnail ? "cv.t" : "cv", image);
/** @param {number} image */
export const screenshotAddress = (image, isThumbnail = true) => imageAddress(isThumbnail ? "sf.t" : "sf", image);

const LISTS =
  /^((ranking|year|browse|discover|start|new|trending|staff|tags|[psg]\d+)\/[^.?#]*|for-you\/|map\/)?([?#]|$)/;
/** Whether a link leads to a list of titles, which filters apply to. @param {string} href */
export const leadsToList = (href) => href.startsWith(home) && LISTS.test(href.slice(home.length));

/** The numbers in a list such as "v17,v2002", each once. @param {string | null} text */
export const idsIn = (text) => [...new Set(text?.match(/\d+/g)?.map(Number))];

/** The id in "v17", "17" or an address of that title; or 0. @param {string} text */
export function titleIdIn(text) {
  const match = text.match(/^v?(\d{1,9})$/i) ?? text.match(/^(?:\S*\/)?v(\d{1,9})(?:[/#?.]\S*)?$/i);
  return Number(match?.[1] ?? 0);
}

/** The topic in "p24", "s1", "g19" or an address of one.
 * @param {string} text @returns {{kind: TopicKind, id: number} | undefined} */
export function topicIn(text) {
  const [, prefix = "", id] = text.match(/^(?:\S*\/)?([a-z])(\d{1,9})(?:[/#?.]\S*)?$/i) ?? [];
  const kind = Object.entries(TOPICS).find(([, own]) => own.prefix === prefix.toLowerCase())?.[0];
  return kind ? { kind: /** @type {TopicKind} */ (kind), id: Number(id) } : undefined;
}

/** The id in the address of a VNDB profile or list; any other text as it is. @param {string} text */
export const userIn = (text) => text.match(/vndb\.org\/(u\d+)/i)?.[1] ?? text;
