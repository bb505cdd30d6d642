// A row of a message's buttons or menus. One that an edit leaves stays the same element, so it keeps
// the focus and a press that has begun.

/**
 * @typedef {object} Control
 * @property {string} label
 * @property {string} style the class of its element: "menu", or a button's style
 * @property {(button: HTMLButtonElement) => void} use
 */

/**
 * @param {HTMLElement} row
 * @param {Control[]} controls
 */
export function showControls(row, controls) {
  const unused = new Set(row.querySelectorAll("button"));
  const buttons = controls.map(({ label, style, use }) => {
    const button = [...unused].find(({ textContent }) => textContent === label) ?? newButton(label);
    unused.delete(button);
    button.className = style;
    button.ariaHasPopup = style === "menu" ? "menu" : null;
    button.onclick = () => use(button);
    return button;
  });
  for (const button of unused) button.remove();
  // Moving an element would take its focus, so one that is in its place is left alone.
  buttons.forEach((button, i) => {
    if (row.children[i] !== button) row.insertBefore(button, row.children[i] ?? null);
  });
}

/** @param {string} label */
function newButton(label) {
  const button = document.createElement("button");
  button.type = "button";
  button.appendChild(document.createElement("span")).textContent = label;
  return button;
}
