// Gives a tap to the button that the player aimed at. A pad can pan, or be pushed up by a new message, while
// a finger is on its way down. The tap then goes out as the old button's, and the bot judges whether that still plays.

/** Nobody sees a change and aims anew in less than this. */
const REACTION_MS = 250;

/**
 * @typedef {object} Place
 * @property {DOMRect} box
 * @property {string | null} label
 * @property {HTMLButtonElement} button
 * @property {HTMLButtonElement["onclick"]} use what the button did then
 */

/** @type {{until: number, places: Place[]}[]} the buttons as they were before each recent redraw, oldest first */
let layouts = [];

/** Notes where the controls of the messages that have a pad are. */
export function beforeRedraw() {
  const now = performance.now();
  /** @type {NodeListOf<HTMLButtonElement>} */
  const buttons = document.querySelectorAll(".padded .controls button");
  const places = [...buttons].map((button) => ({ box: button.getBoundingClientRect(), label: button.textContent, button, use: button.onclick }));
  layouts = [...layouts.filter(({ until }) => now - until < REACTION_MS), { until: now, places }];
}

export function redirectLateTaps() {
  /** @type {Place | undefined} */
  let aimedAt;

  /** @param {PointerEvent} down */
  const onDown = ({ timeStamp, clientX: x, clientY: y, target }) => {
    const seen = layouts.find(({ until }) => timeStamp - until < REACTION_MS);
    const isOnMessages = target instanceof Element && target.closest("#scroller");
    aimedAt = isOnMessages ? seen?.places.find(({ box }) => x >= box.left && x < box.right && y >= box.top && y < box.bottom) : undefined;
  };

  /** @param {PointerEvent} click */
  const onClick = (click) => {
    const place = aimedAt;
    aimedAt = undefined;
    if (!place || click.detail === 0 || !(click.target instanceof Element)) return;
    if (click.target.closest("button")?.textContent === place.label) return;
    click.preventDefault();
    click.stopImmediatePropagation();
    place.use?.call(place.button, click);
  };

  addEventListener("pointerdown", onDown, { capture: true });
  addEventListener("click", /** @type {EventListener} */ (onClick), { capture: true });
}
