// The sheet on which a player sees and changes their conditional moves. While it is open, the board takes a line in place of a move.

/** @import {Scene} from "./drawing.js" */
/** @import {Answer, Page} from "./types.js" */

import { byId, inputById, setText } from "./dom.js";
import { spell } from "./words.js";

export class Planner {
  #sheet = byId("plan");
  #field = inputById("plan-line");
  #list = byId("plan-list");
  #refusal = byId("plan-refusal");
  #clear = byId("plan-clear");
  #send;
  #onChange;
  #isBusy = false;

  /**
   * @param {(text: string) => Promise<Answer | undefined>} send
   * @param {() => void} onChange
   */
  constructor(send, onChange) {
    this.#send = send;
    this.#onChange = onChange;
    this.#field.addEventListener("input", () => this.#write(this.#field.value));
    this.#sheet.addEventListener("keydown", (event) => {
      event.stopPropagation(); // or a typed point would take the keyboard to the board
      if (event.key === "Escape") this.close();
      if (event.key === "Enter" && event.target === this.#field && !event.isComposing) this.#submit(this.#field.value);
    });
    byId("plan-add").addEventListener("click", () => this.#submit(this.#field.value));
    this.#clear.addEventListener("click", () => this.#submit("clear"));
    byId("plan-close").addEventListener("click", () => this.close());
  }

  get isOpen() {
    return !this.#sheet.hidden;
  }

  /** @param {boolean} isOwnTurn whether a line must begin with the player's own move */
  open(isOwnTurn) {
    this.#field.placeholder = isOwnTurn ? "g8 h9 i9" : "h9 i9";
    this.#clear.hidden = true;
    this.#list.textContent = "";
    this.#sheet.hidden = false;
    this.#write("");
    this.#list.focus({ preventScroll: true }); // not the field, whose keyboard would cover the board
    this.#submit("");
  }

  close() {
    if (!this.isOpen) return;
    this.#sheet.hidden = true;
    this.#onChange();
    byId("lines").focus({ preventScroll: true });
  }

  /**
   * Adds a free point to the line, or takes its last one back.
   * @param {string} point
   * @param {boolean} isFree
   */
  pick(point, isFree) {
    const words = this.#field.value.split(" ").filter(Boolean);
    if (words.at(-1) === point) words.pop();
    else if (isFree) words.push(point);
    this.#write(words.join(" "));
  }

  /**
   * Returns the board with the line that is being written, as far as that is plain points. Only the bot judges it.
   * @param {Page} page
   * @returns {Scene}
   */
  sceneOf({ size, moves }) {
    const all = [...moves];
    for (const point of this.#field.value.toLowerCase().split(";").at(-1)?.match(/[a-z]\d+/g) ?? []) {
      const [column, row] = [point.charCodeAt(0) - 96, Number(point.slice(1))];
      if (all.includes(point) || column > size || row < 1 || row > size) break;
      all.push(point);
    }
    return { size, numbers: true, moves: all, isUnsure: all.length > moves.length };
  }

  /** @param {string} text */
  #write(text) {
    if (this.#field.value !== text) this.#field.value = text;
    setText(this.#refusal, "");
    this.#onChange();
  }

  /** @param {string} text */
  async #submit(text) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    let answer = await this.#send(text);
    // A repeat is refused with no words: the first try arrived, and only its answer was lost.
    if (answer?.refused && !answer.words) answer = await this.#send("");
    this.#isBusy = false;
    if (!answer?.words) return this.close();
    if (answer.refused) {
      setText(this.#refusal, spell(answer.words));
    } else {
      setText(this.#list, spell(answer.words));
      // A button that goes would take the keyboard's focus out of the sheet.
      if (!answer.mayClear && document.activeElement === this.#clear) this.#list.focus({ preventScroll: true });
      this.#clear.hidden = !answer.mayClear;
      if (text) this.#write("");
    }
    this.#list.parentElement?.scrollTo(0, 0);
  }
}
