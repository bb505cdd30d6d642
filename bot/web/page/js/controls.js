// A row of a message's buttons or menus. One that an edit leaves stays the same element, so it keeps
// the focus and a press that has begun.

/**
 * @typedef {object} Control
 * @property {string} label
 * @property {string} [spoken] what a screen reader says in place of the label
 * @property {string} style the class of its element: "menu", "link", or a button's style
 * @property {boolean} [newRow] puts it, and those after it, in another row
 * @property {(button: HTMLButtonElement) => void} use
 */

/**
 * @param {HTMLElement} row
 * @param {Control[]} controls
 */
export function showControls(row, controls) {
  const unused = new Set(row.querySelectorAll("button"));
  const buttons = controls.map((control) => {
    const button = [...unused].find(({ textContent }) => textContent === control.label) ?? newButton();
    unused.delete(button);
    return assign(button, control);
  });
  for (const button of unused) button.remove();
  // Moving an element would take its focus, so one that is in its place is left alone.
  buttons.forEach((button, i) => {
    if (row.children[i] !== button) row.insertBefore(button, row.children[i] ?? null);
  });
}

/**
 * @param {HTMLElement} parent
 * @param {Control[]} controls
 */
export function showRows(parent, controls) {
  /** @type {Control[][]} */
  const rows = [];
  for (const control of controls) {
    if (control.newRow || rows.length === 0) rows.push([]);
    rows[rows.length - 1].push(control);
  }
  fill(parent, rows.length, newRow).forEach((row, i) => showControls(row, rows[i]));
}

/**
 * Adds or removes children at the end, until there are as many as wanted, and returns them.
 * @template {HTMLElement} Child
 * @param {HTMLElement} parent
 * @param {number} count
 * @param {() => Child} make
 */
export function fill(parent, count, make) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(make());
  return /** @type {Child[]} */ ([...parent.children]);
}

/**
 * Makes a button stand for a control.
 * @param {HTMLButtonElement} button
 * @param {Control} control
 */
export function assign(button, { label, spoken, style, use }) {
  if (button.textContent !== label) button.children[0].textContent = label;
  button.className = style;
  button.ariaLabel = spoken ?? null;
  button.ariaHasPopup = style === "menu" ? "menu" : null;
  button.role = style === "link" ? "link" : null;
  button.onclick = () => use(button);
  return button;
}

export function newRow() {
  const row = document.createElement("div");
  row.className = "row";
  return row;
}

export function newButton() {
  const button = document.createElement("button");
  button.type = "button";
  button.append(document.createElement("span"));
  return button;
}
