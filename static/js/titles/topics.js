// Which titles a developer, a person, a tag, a language or a platform has.

import { topicCode } from "../core/addresses.js";
import { listsIn, load, naming, once } from "../core/data.js";
import { _, translated } from "../core/i18n.js";

/** @import { TopicKind } from "../core/addresses.js" */

const TOPIC_FILES = 32; // as in generator/vnrank/site/files/app_titles.py
// Search does not offer this tag, since the filters have switches, but shared links may hold it.
const NO_ADULT_SCENES = "g235";

/**
 * `titles` and `concealed` are positions. A title's tag is concealed if it is a spoiler, or applies only through an
 * adult tag below it. A topic that the site does not name goes by VNDB's code.
 * @param {TopicKind} kind @param {number} id
 */
export async function loadTopic(kind, id) {
  const file = await load(`topics/${kind}/${id % TOPIC_FILES}`);
  const at = file.id.indexOf(id);
  const spelling = file.spellings[naming()];
  const name = file[spelling][at] ?? unnamed(kind, id, at >= 0);
  return {
    name: kind === "tag" ? translated(name) : name,
    titles: new Set(listsIn(file, "titles")[at]),
    concealed: new Set(listsIn(file, "concealed")[at]),
  };
}

/** @param {TopicKind} kind @param {number} id @param {boolean} hasTitles */
function unnamed(kind, id, hasTitles) {
  const code = topicCode(kind, id);
  if (kind === "tag" && !hasTitles) return _("%(code)s, which this site cannot filter by", { code });
  return code === NO_ADULT_SCENES ? _("No adult scenes") : _("%(code)s on VNDB", { code });
}

const loadChoices = once(async () => {
  const file = await load("choices");
  return listsIn(file, "titles").map((titles, i) => ({ key: String(file.keys[i]).toLowerCase(), titles }));
});

/** The positions of the titles with a choice of `filter`. A language such as zh includes zh-Hans and zh-Hant.
 * @param {string} filter @param {string} code */
export async function loadChosen(filter, code) {
  const wanted = `${filter}=${code}`.toLowerCase();
  const matching = (await loadChoices()).filter(({ key }) => key === wanted || key.startsWith(`${wanted}-`));
  return new Set(matching.flatMap(({ titles }) => [...titles]));
}
