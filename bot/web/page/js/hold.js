// Keeps the messages still while a control is held down. If one moved or went, its click would be lost.

/** A longer press no longer holds the game up. */
const LONGEST_MS = 1000;
/** A tap's click comes a little after the finger lifts. */
const CLICK_MS = 80;

/** @type {Promise<void>} */
let released = Promise.resolve();

/** Resolves once no control is held down. */
export const whenReleased = () => released;

/** @param {PointerEvent} event */
function hold({ target, button }) {
  if (button !== 0 || !(target instanceof Element) || !target.closest("#log :is(button, a, .board)")) return;
  released = new Promise((resolve) => {
    const listening = new AbortController();
    const { signal } = listening;
    const release = () => {
      listening.abort();
      resolve();
    };
    addEventListener("click", release, { signal });
    addEventListener("pointercancel", release, { signal });
    addEventListener("pointerup", () => setTimeout(release, CLICK_MS), { signal });
    setTimeout(release, LONGEST_MS);
  });
}

addEventListener("pointerdown", hold);
