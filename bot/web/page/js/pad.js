// The buttons under a board. Each keeps its place through a redraw, and the arrow keys move among them.

import { assign, fill, newButton, newRow } from "./controls.js";

/** @type {Record<string, [number, number] | undefined>} rows down, and columns across */
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class Pad {
  node = document.createElement("div");

  /** @type {HTMLButtonElement[][]} */
  #rows = [];

  constructor() {
    this.node.className = "pad";
    this.node.role = "toolbar"; // in which a screen reader passes the arrow keys on
    this.node.addEventListener("keydown", (event) => this.#step(event));
    this.node.addEventListener("focusin", () => this.#placeTabStop());
  }

  /** @param {import("./controls.js").Control[][]} rows */
  show(rows) {
    this.#rows = fill(this.node, rows.length, newRow).map((row, i) =>
      fill(row, rows[i].length, newButton).map((button, j) => assign(button, rows[i][j])),
    );
    this.#placeTabStop();
  }

  /** The whole pad is one stop of the Tab key. */
  #placeTabStop() {
    const buttons = this.#rows.flat();
    const stop = buttons.find((button) => button === document.activeElement) ?? buttons.find((button) => button.matches(".suggested")) ?? buttons[0];
    for (const button of buttons) {
      button.tabIndex = button === stop ? 0 : -1;
      button.ariaCurrent = button.matches(".suggested") ? "true" : null;
    }
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#rows.forEach((row, i) => {
      const j = row.findIndex((button) => button === event.target);
      if (j >= 0) this.#rows[i + step[0]]?.[j + step[1]]?.focus();
    });
  }
}
