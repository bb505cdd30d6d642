// The questions and sheets that lie over the board.

import { byId, dialogById, inputById } from "./dom.js";
import { say } from "./words.js";

for (const dialog of document.querySelectorAll("dialog")) {
  // Only a click on the backdrop has the dialog itself as its target. The second half of a double click is not meant.
  dialog.addEventListener("click", ({ target, detail }) => target === dialog && detail < 2 && dialog.close());
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} question
 * @param {string} label of the button that agrees
 * @param {() => void} onAgreed
 */
export function ask(question, label, onAgreed) {
  const dialog = dialogById("question");
  byId("asked").textContent = question;
  byId("agree").textContent = label;
  byId("agree").onclick = () => {
    dialog.close();
    onAgreed();
  };
  dialog.showModal();
}

/**
 * The link is shown as well as copied, since a framed page may be denied the clipboard.
 * @param {Promise<string | undefined>} coming
 */
export async function offerLink(coming) {
  const [field, copy, outcome] = [inputById("link"), byId("copy"), byId("copied")];
  field.value = outcome.textContent = "";
  copy.onclick = null;
  dialogById("sharing").showModal();
  const link = await coming;
  if (!link) return void (outcome.textContent = say("page.no-link"));
  field.value = link;
  copy.onclick = async () => {
    field.select();
    const isCopied = await navigator.clipboard.writeText(link).then(() => true, () => document.execCommand("copy"));
    outcome.textContent = say(isCopied ? "page.copied" : "page.copy-by-hand");
  };
}
