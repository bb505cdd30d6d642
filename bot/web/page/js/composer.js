// The field in which a member types.

import { send } from "./api.js";
import { attachedFile, detach, onAttach } from "./attachment.js";
import { byId } from "./dom.js";
import { handleSuggestionKey, suggest } from "./suggestions.js";

const form = byId("composer");
const field = byId("line");
let lastLine = "";

/** Puts a line in the field, to be finished or sent. */
export function compose(line) {
  field.value = line;
  field.focus();
  suggest();
}

onAttach(() => compose(field.value || "/gomoku review "));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = field.value.trim();
  if (!line) return;
  lastLine = line;
  compose("");
  const receipt = await send(line, attachedFile());
  if (!receipt) field.value ||= line;
  else if (receipt.fileTaken) detach();
});

field.addEventListener("keydown", (event) => {
  if (event.isComposing) return; // the keys are an input method's
  if (handleSuggestionKey(event)) {
    event.preventDefault();
  } else if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    form.requestSubmit();
  } else if (event.key === "ArrowUp" && !field.value) {
    event.preventDefault();
    compose(lastLine);
  }
});

// Typing anywhere goes to the field, as in other messengers.
document.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, target }) => {
  if (/^\S$/u.test(key) && !ctrlKey && !metaKey && !altKey && !target.closest("select, #menu")) field.focus();
});
