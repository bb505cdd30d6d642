// The list of a menu's choices. A <select> will not do: some browsers pick on every arrow key.

import { byId, element } from "./dom.js";

const GAP = 6;
const GRID_COLUMNS = 5;
const menu = byId("menu");

/** @param {(value: string) => void} pick */
export function openMenu(opener, choices, pick) {
  const item = ({ label, value }) => {
    const onclick = () => {
      menu.hidePopover();
      pick(value);
    };
    return element("button", { type: "button", role: "menuitem", tabindex: -1, onclick }, label);
  };
  menu.replaceChildren(...choices.map(item));
  menu.ariaLabel = opener.textContent;
  menu.classList.toggle("grid", choices.every(({ label }) => label.length <= 3));
  menu.showPopover();

  const { left, top, bottom } = opener.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = menu;
  const fitsBelow = bottom + GAP + offsetHeight < innerHeight;
  menu.style.left = `${Math.max(GAP, Math.min(left, innerWidth - offsetWidth - GAP))}px`;
  menu.style.top = `${fitsBelow ? bottom + GAP : Math.max(GAP, top - GAP - offsetHeight)}px`;
  menu.firstChild.focus();
}

menu.addEventListener("keydown", (event) => {
  if (event.key === "Tab") return menu.hidePopover();
  const items = [...menu.children];
  const at = items.indexOf(document.activeElement);
  const row = menu.classList.contains("grid") ? GRID_COLUMNS : 1;
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - row, ArrowDown: at + row, Home: 0, End: items.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  items[to]?.focus();
});
