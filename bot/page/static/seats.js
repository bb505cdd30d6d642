// The two players, and their clocks.

/** @import {Page} from "./types.js" */

import { byId, setText } from "./dom.js";
import { colorOf, say, sayColor } from "./words.js";

const LOW_MS = 15_000;

let timer = 0;

export const stopClocks = () => clearTimeout(timer);

/**
 * @param {Page} page
 * @param {number} received when the page came, by Date.now, which goes on while a phone sleeps
 */
export function showSeats(page, received) {
  stopClocks();
  page.seats.forEach(({ name, own, toAct, left, stopped }, i) => {
    const seat = byId(colorOf(i));
    const [stone, who, clock] = seat.children;
    seat.classList.toggle("to-act", Boolean(toAct));
    seat.classList.toggle("undecided", Boolean(page.colorsOpen));
    seat.setAttribute("aria-current", String(Boolean(toAct)));
    stone.setAttribute("aria-label", page.colorsOpen ? say("page.color-open") : sayColor(i));
    setText(who.children[0], name);
    setText(who.children[1], own ? say("page.you") : "");
    const runs = toAct && !stopped;
    const ms = left === undefined ? undefined : Math.max(runs ? left - Math.max(Date.now() - received, 0) : left, 0);
    setText(clock, ms === undefined ? "" : formatClock(ms));
    clock.classList.toggle("low", Boolean(toAct) && ms !== undefined && ms <= LOW_MS);
    if (runs && ms) timer = setTimeout(showSeats, ms % 1000 || 1000, page, received);
  });
}

/** @param {number} ms */
function formatClock(ms) {
  const seconds = Math.ceil(ms / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  const two = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  if (hours === 0) return `${minutes}:${two(seconds)}`;
  if (hours < 10) return `${hours}:${two(minutes)}:${two(seconds)}`;
  return new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit: "hour" }).format(Math.round(minutes / 60));
}
