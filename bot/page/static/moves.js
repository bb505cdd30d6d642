// The list of moves, and the ways to step through it.

import { byId, element, rebuild } from "./dom.js";
import { colorOf, PASS, say, sayColor } from "./words.js";

/** @type {Record<string, string | undefined>} the button that each key presses */
const KEYS = { Home: "first", PageUp: "previous", PageDown: "next", End: "last", ArrowLeft: "previous", ArrowRight: "next" };

/**
 * @param {string[]} moves
 * @param {number} count
 */
export const describeMove = (moves, count) =>
  count === 0 ? say("alt.empty") : say(moves[count - 1] === PASS ? "board.passed" : "board.last-move", { Number: count, Color: sayColor(count - 1), Point: moves[count - 1] });

export class MoveList {
  #list = byId("moves");
  #goTo;
  #length = 0;
  #shown = 0;

  /** @param {(count: number) => void} goTo shows the board after so many moves */
  constructor(goTo) {
    this.#goTo = goTo;
    for (const id of Object.keys(this.#steps)) byId(id).addEventListener("click", () => this.#step(id));
    addEventListener("keydown", (event) => {
      const id = KEYS[event.key];
      if (!id || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      this.#step(id);
    });
  }

  /** @returns {Record<string, number>} where each button leads */
  get #steps() {
    return { first: 0, previous: Math.max(this.#shown - 1, 0), next: Math.min(this.#shown + 1, this.#length), last: this.#length };
  }

  /** @param {string} id */
  #step(id) {
    this.#goTo(this.#steps[id]);
  }

  /**
   * @param {string[]} moves
   * @param {number} shown how many of them are on the board
   */
  show(moves, shown) {
    const list = this.#list;
    const hadFocus = list.contains(document.activeElement);
    const hasMoved = shown !== this.#shown || moves.length !== this.#length;
    [this.#length, this.#shown] = [moves.length, shown];
    // The words change with the language, and are empty until the labels arrive.
    rebuild(list, [moves, describeMove(moves, 0)], () =>
      moves.map((point, i) => {
        const button = element("button", colorOf(i), element("small", "", String(i + 1)), point === PASS ? say("button.pass") : point);
        button.setAttribute("aria-label", describeMove(moves, i + 1));
        button.addEventListener("click", () => this.#goTo(i + 1));
        return button;
      }),
    );
    // The whole list is one stop of Tab.
    list.querySelectorAll("button").forEach((button, i) => {
      const isStop = i === Math.max(shown - 1, 0);
      button.tabIndex = isStop ? 0 : -1;
      button.setAttribute("aria-current", String(i === shown - 1));
      if (isStop && hadFocus) button.focus({ preventScroll: true });
      if (isStop && hasMoved) list.scrollTo(button.offsetLeft - (list.clientWidth - button.offsetWidth) / 2, button.offsetTop - list.clientHeight / 2);
    });
    // A button that was really disabled would lose the focus.
    for (const [id, count] of Object.entries(this.#steps)) byId(id).setAttribute("aria-disabled", String(count === shown));
  }
}
