// A few words that show for a moment, to say why a click did nothing.

const SHOWN_MS = 2000;

const note = /** @type {HTMLElement} */ (document.getElementById("note"));

/** @type {number | undefined} */
let timer;

/** @param {string} words */
export function showNote(words) {
  note.textContent = words;
  clearTimeout(timer);
  timer = setTimeout(() => note.replaceChildren(), SHOWN_MS);
}
