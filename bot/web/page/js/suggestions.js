// The completions above the field. The bot works them out.

import { complete } from "./api.js";
import { byId, element } from "./dom.js";

const field = byId("line");
const list = byId("suggestions");

/** The line that the suggestions are for. */
let asked;
let suggestions = [];
let active = -1;

export async function suggest() {
  const line = field.value;
  const answer = line.startsWith("/") ? await complete(line) : undefined;
  if (line !== field.value) return;
  asked = line;
  show(document.activeElement === field ? answer?.suggestions : []);
  // While a line is unfinished, Enter completes it. After that, Enter sends it.
  activate(answer?.ready || list.hidden ? -1 : 0);
}

/** Reports whether the key was for the list. */
export function handleSuggestionKey({ key, shiftKey }) {
  if (list.hidden || shiftKey || asked !== field.value) return false;
  const count = suggestions.length;
  if (key === "ArrowDown") activate((active + 1) % count);
  else if (key === "ArrowUp") activate((Math.max(active, 0) + count - 1) % count);
  else if (key === "Tab" || (key === "Enter" && active >= 0)) take(suggestions[Math.max(active, 0)]);
  else if (key === "Escape") show();
  else return false;
  return true;
}

function show(found = []) {
  const option = (suggestion, i) =>
    element(
      "li",
      { id: `suggestion-${i}`, role: "option", onclick: () => take(suggestion) },
      element("b", {}, suggestion.label),
      element("span", {}, suggestion.detail),
    );
  suggestions = found;
  list.replaceChildren(...found.map(option));
  list.classList.toggle("bare", found.every(({ detail }) => !detail));
  list.hidden = found.length === 0;
  list.scrollTop = 0;
  field.ariaExpanded = !list.hidden;
  activate(-1);
}

function activate(index) {
  active = index;
  [...list.children].forEach((option, i) => (option.ariaSelected = i === index));
  const option = list.children[index];
  option?.scrollIntoView({ block: "nearest" });
  field.setAttribute("aria-activedescendant", option?.id ?? "");
}

function take({ line }) {
  field.value = line;
  suggest();
}

field.addEventListener("input", suggest);
field.addEventListener("blur", () => show());
list.addEventListener("mousedown", (event) => event.preventDefault()); // the field keeps the focus
