// Makes a double click, a double tap or a bounced key count once. The bot can answer between the two
// halves, so the second would land on whatever has taken the first one's place.

/** The longest gap within a double click, unless the system says that it was one. */
const GAP_MS = 350;
/** How far the second half may stray. A finger is less exact than a mouse. */
const MOUSE_PX = 8;
const FINGER_PX = 32;

const CONTROLS = "button, a, .board, [role=option]";

/** @param {() => void} onDropped tells the player, who may have meant both */
export function dropSecondClicks(onDropped) {
  /** @type {MouseEvent | undefined} */
  let lastClick;
  /** @type {KeyboardEvent | undefined} */
  let lastKey;

  /** @param {Event} event */
  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    onDropped();
  };

  /** @param {MouseEvent} click */
  const onClick = (click) => {
    if (click.detail === 0) return; // a key or a script made it
    const first = lastClick;
    lastClick = click;
    if (first && controlOf(click) && isSecondClick(first, click) && !reopensMenu(first, click)) drop(click);
  };

  /** @param {KeyboardEvent} key */
  const onKey = (key) => {
    const first = lastKey;
    lastKey = key;
    if (first && controlOf(key) && isSecondKey(first, key)) drop(key);
  };

  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
}

/** @param {Event} event */
function controlOf({ target }) {
  return target instanceof Element ? target.closest(CONTROLS) : null;
}

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isSecondClick(first, second) {
  const reach = second instanceof PointerEvent && second.pointerType === "touch" ? FINGER_PX : MOUSE_PX;
  const isNear = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) <= reach;
  return isNear && (second.detail === 2 || second.timeStamp - first.timeStamp < GAP_MS);
}

/**
 * Going down, the second half closes the list that the first has opened. So it has to open it again.
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function reopensMenu(first, second) {
  const control = controlOf(second);
  return control?.ariaHasPopup === "menu" && control === controlOf(first);
}

/**
 * @param {KeyboardEvent} first
 * @param {KeyboardEvent} second
 */
function isSecondKey(first, second) {
  const presses = second.key === "Enter" || second.key === " ";
  return presses && second.key === first.key && (second.repeat || second.timeStamp - first.timeStamp < GAP_MS);
}
