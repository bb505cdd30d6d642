// Small helpers for the document. Strings only ever become text, never markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Leaves the same words alone, which a screen reader would read again.
 * @param {Element} node
 * @param {string} words
 */
export function setText(node, words) {
  if (node.textContent !== words) node.textContent = words;
}

/** @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/**
 * Replaces a node's children if what they are made from has changed. Otherwise they keep the focus, and a press that has begun.
 * @param {Element} node
 * @param {unknown} source
 * @param {() => Node[]} make
 */
export function rebuild(node, source, make) {
  const key = JSON.stringify(source);
  if (sources.get(node) !== key) node.replaceChildren(...make());
  sources.set(node, key);
}

/**
 * Has a screen reader say something.
 * @param {string} words
 */
export function announce(words) {
  byId("announcer").textContent = words;
}

const NOTE_MS = 6000;
let noteTimer = 0;

/**
 * Shows a few words for a while. No words take the note away.
 * @param {string} words
 */
export function showNote(words) {
  byId("note").textContent = words;
  clearTimeout(noteTimer);
  if (words) noteTimer = setTimeout(showNote, NOTE_MS, "");
}
