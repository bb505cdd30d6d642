// Small helpers for the document.

export const byId = (id) => document.getElementById(id);

/**
 * Makes an element. Strings become text nodes, so nothing is ever read as markup.
 * Attributes and children that are false or missing are left out; `on…` adds a listener.
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

/** Has a screen reader say something. */
export function announce(words) {
  byId("announcer").textContent = words;
}
