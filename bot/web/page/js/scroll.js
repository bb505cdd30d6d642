// Brings a message into view.

/** Below this, the numbers on a picture's stones cannot be read. */
const NARROWEST_PX = 240;
/** The scroll margins above and below a card's words and controls. */
const MARGINS_PX = 24;

const scroller = /** @type {HTMLElement} */ (document.getElementById("scroller"));

export const isAtEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < MARGINS_PX;

/** @param {Element} element */
export function isInSight(element) {
  const [box, view] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
  return box.bottom > view.top && box.top < view.bottom;
}

/**
 * Scrolls as little as it must. Where not all of the parts fit, a later one takes the room of an earlier one.
 * @param {Element[]} parts
 */
export function scrollToShow(parts) {
  for (const part of parts) part.scrollIntoView({ block: "nearest" });
}

/**
 * Returns a function that scrolls an element back to where it is now. That reports false, and
 * does nothing, if the element has another height by then.
 * @param {Element} element
 */
export function keepInPlace(element) {
  const before = element.getBoundingClientRect();
  return () => {
    const { top, height } = element.getBoundingClientRect();
    const isSame = Math.abs(height - before.height) < 1;
    if (isSame) scroller.scrollBy(0, top - before.top);
    return isSame;
  };
}

/**
 * Makes a picture smaller, if that is needed to show all from one element down to another.
 * @param {HTMLElement} picture
 * @param {Element} first
 * @param {Element} last
 */
export function shrinkToFit(picture, first, last) {
  const { width, height } = picture.getBoundingClientRect();
  const needed = last.getBoundingClientRect().bottom - first.getBoundingClientRect().top + MARGINS_PX;
  const fitting = height + scroller.clientHeight - needed;
  picture.style.maxWidth = `${Math.max(NARROWEST_PX, Math.floor((fitting * width) / height))}px`;
}
