// A host answers every missing address with the English page. Under another language, this fetches that language's.

import { missingPage, root } from "../core/addresses.js";
import { $$ } from "../core/dom.js";

const folder = $$("[data-folder]")
  .map((note) => note.dataset.folder ?? "")
  .find((own) => location.href.startsWith(root + own));
const askedFor = new URLSearchParams(location.search).get("for");

if (folder && !askedFor) location.replace(`${missingPage(folder)}?for=${encodeURIComponent(location.href)}`);
// The address that was asked for is put back, so that the reader can correct it.
else if (askedFor?.startsWith(root)) history.replaceState(null, "", askedFor);
