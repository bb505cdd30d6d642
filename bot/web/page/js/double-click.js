// Makes a double click, a double tap or a bounced key count once. The bot can answer between the two
// halves, so the second would land on whatever has taken the first one's place.

/** The longest gap within a double click, unless the system says that it was one. */
const GAP_MS = 350;
/** From its third press on, a run on one control is steady tapping. This is the least time between two that count. */
const STEADY_MS = 250;
/** How far the second half may stray. A finger is less exact than a mouse. */
const MOUSE_PX = 8;
const FINGER_PX = 32;
/** A pad's buttons are closer together than that, and a tap on the next one is meant. */
const PAD_PX = 16;

const CONTROLS = "button, a, .board, [role=option]";

/** @param {() => void} onDropped tells the player, who may have meant both */
export function dropSecondClicks(onDropped) {
  /** @type {MouseEvent | undefined} */
  let lastClick;
  /** @type {KeyboardEvent | undefined} */
  let lastKey;
  /** The last press that counted, and whether its run has had a second press. */
  let counted = { control: /** @type {Element | null} */ (null), time: 0, isRun: false };

  /**
   * @param {Event} event
   * @param {boolean} follows whether it came right after another press in the same place
   */
  const countOrDrop = (event, follows) => {
    const control = controlOf(event);
    const isSteady = counted.isRun && control?.isEqualNode(counted.control) && event.timeStamp - counted.time >= STEADY_MS;
    if (!control || !follows || isSteady) {
      counted = { control, time: event.timeStamp, isRun: follows };
      return;
    }
    counted.isRun = true;
    drop(event);
  };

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
    countOrDrop(click, first !== undefined && isSecondClick(first, click) && !reopensMenu(first, click));
  };

  /** @param {KeyboardEvent} key */
  const onKey = (key) => {
    const first = lastKey;
    lastKey = key;
    const follows = first !== undefined && isSecondKey(first, key);
    if (follows && key.repeat && controlOf(key)) drop(key);
    else countOrDrop(key, follows);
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
  const finger = controlOf(first)?.closest(".pad") ? PAD_PX : FINGER_PX;
  const reach = second instanceof PointerEvent && second.pointerType === "touch" ? finger : MOUSE_PX;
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
