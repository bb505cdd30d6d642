// The board: a drawing on which points are picked, and its words for a screen reader.

/** @import {Scene} from "./drawing.js" */

import { announce, byId, setText, showNote } from "./dom.js";
import { draw, placeOf, pointsOf, widthOf } from "./drawing.js";
import { Picker } from "./picker.js";
import { PASS, say, sayColor } from "./words.js";

export class Board {
  node = byId("board");
  picker;
  /** @type {Scene} */
  #scene = { size: 0, moves: [] };
  /** The start of a point's name, while it is typed. */
  #typed = "";

  /**
   * @param {(point: string) => void} play
   * @param {() => void} onHold
   */
  constructor(play, onHold) {
    this.picker = new Picker(this.node, { play, onHold, announce: (point) => announce(this.describe(point)) });
    addEventListener("keydown", (event) => this.#type(event));
  }

  /**
   * @param {Scene} scene
   * @param {boolean} isPlayable
   * @param {boolean} holdsFirst
   */
  show(scene, isPlayable, holdsFirst) {
    const { size, moves } = (this.#scene = scene);
    draw(scene);
    const spacing = 1 / widthOf(size);
    const all = pointsOf(size).map((value) => {
      const { x, y } = placeOf(value, size);
      return { value, x: x * spacing, y: y * spacing };
    });
    const spots = all.filter(({ value }) => isPlayable && this.isFree(value));
    this.picker.show({ spots, refused: all.filter((spot) => !spots.includes(spot)), spacing, light: moves.length % 2 === 1 }, isPlayable, holdsFirst);
    setText(byId("position"), this.#describeAll());
  }

  /** @param {string} point */
  isFree(point) {
    const { moves, forbidden, zone } = this.#scene;
    return !moves.includes(point) && !forbidden?.includes(point) && (zone?.includes(point) ?? true);
  }

  /** @param {string} point */
  describe(point) {
    const { moves, forbidden, offers } = this.#scene;
    const index = moves.indexOf(point);
    if (index >= 0) return say(index % 2 === 0 ? "web.key-black" : "web.key-white", { Point: point });
    if (forbidden?.includes(point)) return say("web.key-forbidden", { Point: point });
    if (offers?.includes(point)) return say("web.key-offer", { Point: point });
    return this.isFree(point) ? point : say("web.key-closed", { Point: point });
  }

  #describeAll() {
    const { size, moves, winning, forbidden } = this.#scene;
    const sentences = [say("alt.board", { Size: size })];
    const last = moves.findLastIndex((point) => point !== PASS);
    sentences.push(last < 0 ? say("alt.empty") : say("alt.last", { Color: sayColor(last), Point: moves[last] }));
    if (winning?.length) sentences.push(say("alt.line", { From: winning[0], To: winning[winning.length - 1] }));
    if (forbidden?.length) sentences.push(say(moves.length % 2 === 0 ? "alt.forbidden" : "alt.forbidden-white", { Points: forbidden.join(", ") }));
    for (const side of [0, 1].slice(0, moves.length)) {
      sentences.push(say("alt.stones", { Color: sayColor(side), Points: moves.filter((point, i) => i % 2 === side && point !== PASS).join(", ") }));
    }
    return sentences.join(" ");
  }

  /**
   * Typing a point's name takes the keyboard there.
   * @param {KeyboardEvent} event
   */
  #type({ key, altKey, ctrlKey, metaKey }) {
    if (altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")) return;
    if (!/^\d$/.test(key)) {
      this.#typed = /^[a-z]$/i.test(key) ? key.toLowerCase() : "";
    } else if (this.#typed) {
      this.#typed += key;
      this.node.focus();
      if (this.picker.goTo(this.#typed)) return;
      this.node.blur(); // or Enter after h16 would play h1
      showNote(say("page.no-point", { Point: this.#typed }));
      this.#typed = "";
    }
  }
}
