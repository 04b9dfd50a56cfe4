// Well-known covers to tap and rate, for a reader without a list.

import { $, $$ } from "../core/dom.js";
import { keepMarks, ownMarks } from "./list.js";

/** @param {(isStored: boolean) => void} onRated */
export function connectStarter(onRated) {
  /** @type {HTMLDialogElement} */
  const dialog = $("#starter dialog");
  let id = 0;
  for (const button of $$("#starter li button")) {
    button.addEventListener("click", () => {
      id = Number($("cite", button).dataset.id);
      $("h3", dialog).textContent = $("cite", button).textContent;
      dialog.returnValue = "";
      dialog.showModal();
    });
  }
  // A tap beside the dialog lands on the dialog itself, and closes it without an answer.
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener(
    "close",
    () =>
      dialog.returnValue &&
      onRated(
        keepMarks(new Map(ownMarks()).set(id, { status: "read", vote: 10 * Number(dialog.returnValue) || null })),
      ),
  );
}
