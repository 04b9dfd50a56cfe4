// The ways to hand For you a list: by name, as a file, or by dropping that on the page.

import { userIn } from "../core/addresses.js";
import { $, field } from "../core/dom.js";

/** Calls `onName` with the name in `box`, which may be a pasted address, when its form is sent.
 * @param {string} box @param {(name: string) => void} onName */
export function onNameGiven(box, onName) {
  field(box).form?.addEventListener("submit", (event) => {
    event.preventDefault();
    const name = userIn(field(box).value.normalize("NFKC").trim());
    if (name) onName(name);
  });
}

/** @param {(file: File) => Promise<void>} onFile */
export function onFileGiven(onFile) {
  async function takeChosen() {
    const file = field("#file").files?.[0];
    if (file) await onFile(file);
    // Emptied, so that choosing the same file again is a change.
    field("#file").value = "";
  }
  $("#file").addEventListener("change", takeChosen);
  // One may have been chosen before this script came.
  takeChosen();
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      const [file] = event.dataTransfer.files;
      if (type === "drop" && file) onFile(file);
    });
  }
}
