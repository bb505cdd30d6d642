// The row of buttons under the board.

import { byId, element, rebuild } from "./dom.js";

/** @typedef {{label: string, suggested?: boolean, use: () => void}} Choice */

/** The second half of a double tap would land on whatever has taken the first one's place, such as Undo. A thumb's can be slow. */
const DOUBLE_MS = 800;

const row = byId("actions");
/** @type {Choice[]} */
let shown = [];
let lastPress = -Infinity;

/**
 * @param {Choice[]} choices
 * @param {boolean} isBusy whether the bot has yet to answer the last one
 */
export function showActions(choices, isBusy) {
  const hadFocus = row.contains(document.activeElement);
  shown = choices;
  row.setAttribute("aria-busy", String(isBusy));
  rebuild(row, choices, () =>
    choices.map(({ label, suggested }, i) => {
      const button = element("button", suggested ? "suggested" : "", label);
      button.addEventListener("click", ({ timeStamp }) => {
        if (timeStamp - lastPress < DOUBLE_MS) return;
        lastPress = timeStamp;
        shown[i].use();
      });
      return button;
    }),
  );
  if (hadFocus && !row.contains(document.activeElement)) byId("lines").focus({ preventScroll: true });
}
