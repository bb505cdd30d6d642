// Picks a point of a board by mouse, finger or keys, and shows a ghost stone there. The board page and the
// demo share it. It is told where the points are, as fractions of the board's width, and knows nothing of the game.

/** @typedef {{x: number, y: number}} Place */
/** @typedef {Place & {value: string}} Spot */
/**
 * @typedef {object} Targets
 * @property {Spot[] | null} spots the points that may be played
 * @property {Spot[]} [refused] the others
 * @property {number} spacing the distance between neighbours
 * @property {boolean} light whether the stone would be a white one
 */
/**
 * @typedef {object} Owner
 * @property {(point: string) => void} play is also called for a refused point, so that the player learns why
 * @property {(point: string, isFree: boolean) => void} announce is told where the keys have led
 * @property {() => void} [decline] is called in place of play while there are no targets
 * @property {() => void} [onHold] is called when a finger has changed Picker.held
 */

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A point's reach, in spacings. The ghost's is larger, so that a second tap need not be as exact. */
const REACH = 0.505;
const HELD_REACH = 0.62;
/** A finger that moves less is tapping. */
const DRAG_PX = 10;

/** Where the keyboard is. Boards share it, because in a chat a move often brings a new one. */
let cursor = { x: 0.5, y: 0.5 };

/**
 * @param {Place} a
 * @param {Place} b
 */
const distance = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

export class Picker {
  #node;
  #owner;
  #ghost = document.createElement("div");
  /** @type {Targets | undefined} */
  #targets;
  #holdsFirst = false;
  /** Not every browser counts a focus that a click gave as visible once keys are used. */
  #keysWereLast = false;
  /** @type {Place | undefined} where the mouse is, while it is over the board */
  #pointer;
  /** @type {Spot | undefined} */
  #held;
  /** @type {{start: PointerEvent, isDrag: boolean} | undefined} the last press, if a finger made it */
  #touch;

  /**
   * @param {HTMLElement} node the board, to which the ghost is added
   * @param {Owner} owner
   */
  constructor(node, owner) {
    this.#node = node;
    this.#owner = owner;
    this.#ghost.className = "ghost";
    this.#ghost.hidden = true;
    this.#ghost.setAttribute("aria-hidden", "true");
    node.append(this.#ghost);
    node.addEventListener("pointerdown", (start) => (this.#touch = start.pointerType === "touch" ? { start, isDrag: false } : undefined));
    node.addEventListener("pointermove", (event) => (event.pointerType === "touch" ? this.#drag(event) : this.#aim(this.#placeOf(event))));
    node.addEventListener("pointerleave", () => this.#aim());
    node.addEventListener("focus", () => this.#draw());
    node.addEventListener("blur", () => this.#draw());
    node.addEventListener("click", (event) => this.#click(this.#placeOf(event)));
    node.addEventListener("keydown", (event) => this.#key(event));
  }

  /** The point on which a finger has put the ghost stone. Another tap there plays it. */
  get held() {
    return this.#held?.value;
  }

  /**
   * @param {Targets | undefined} targets
   * @param {boolean} isPlayable whether the move is the viewer's
   * @param {boolean} [holdsFirst] whether a finger's first tap only places the ghost stone
   */
  show(targets, isPlayable, holdsFirst = false) {
    this.#targets = targets;
    this.#holdsFirst = holdsFirst && isPlayable;
    this.#held = this.#holdsFirst ? this.#free.find(({ value }) => value === this.held) : undefined;
    this.#node.classList.toggle("playable", Boolean(targets) && isPlayable);
    this.#node.classList.toggle("holds", this.#holdsFirst);
    this.#draw();
  }

  /** Takes the finger's ghost stone away. */
  release() {
    this.#hold(undefined);
  }

  /**
   * Moves the keyboard to a point, and reports whether the board has it.
   * @param {string} point
   */
  goTo(point) {
    const spot = this.#all.find(({ value }) => value === point);
    if (spot) this.#moveCursor(spot);
    return Boolean(spot);
  }

  get #free() {
    return this.#targets?.spots ?? [];
  }

  get #all() {
    return [...this.#free, ...(this.#targets?.refused ?? [])];
  }

  get #spacing() {
    return this.#targets?.spacing ?? 0;
  }

  /** @param {MouseEvent} event */
  #placeOf({ clientX, clientY }) {
    const { left, top, width } = this.#node.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / width };
  }

  /**
   * @param {Place} place
   * @param {Spot[]} spots
   */
  #spotAt(place, spots = this.#free) {
    return spots.find((spot) => distance(spot, place) <= this.#spacing * REACH);
  }

  /** @param {Place} place */
  #nearest(place) {
    const away = (/** @type {Spot} */ spot) => Math.hypot(spot.x - place.x, spot.y - place.y);
    return this.#all.reduce((best, spot) => (away(spot) < away(best) ? spot : best));
  }

  /** @param {Place} place */
  #click(place) {
    const touch = this.#touch;
    this.#touch = undefined;
    this.#keysWereLast = false;
    if (!touch || !this.#holdsFirst) return this.#playAt(place);
    if (touch.isDrag) return;
    if (this.#held && distance(this.#held, place) <= this.#spacing * HELD_REACH) return this.#playAt(this.#held);
    const spot = this.#nearest(place);
    if (this.#free.includes(spot)) this.#hold(spot);
    else this.#playAt(spot);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const touch = this.#touch;
    if (!touch || !this.#holdsFirst || !event.isPrimary) return;
    touch.isDrag ||= Math.hypot(event.clientX - touch.start.clientX, event.clientY - touch.start.clientY) > DRAG_PX;
    const spot = this.#spotAt(this.#placeOf(event));
    if (touch.isDrag && spot) this.#hold(spot);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const step = STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    if (!step) return this.#playAt(this.#held ?? this.#pointer ?? cursor);
    if (this.#targets) this.#moveCursor(this.#nearest({ x: cursor.x + step[0] * this.#spacing, y: cursor.y + step[1] * this.#spacing }));
  }

  /** @param {Spot} spot */
  #moveCursor(spot) {
    cursor = spot;
    this.#keysWereLast = true;
    this.release();
    this.#aim();
    this.#owner.announce(spot.value, this.#free.includes(spot));
  }

  /** @param {Place} place */
  #playAt(place) {
    if (!this.#targets) return this.#owner.decline?.();
    const spot = this.#spotAt(place, this.#all);
    if (!spot) return;
    cursor = spot;
    this.release();
    this.#owner.play(spot.value);
  }

  /** @param {Spot | undefined} spot */
  #hold(spot) {
    if (spot?.value === this.held) return;
    this.#held = spot;
    this.#draw();
    this.#owner.onHold?.();
  }

  /** @param {Place} [pointer] */
  #aim(pointer) {
    this.#pointer = pointer;
    this.#draw();
  }

  #draw() {
    const ghost = this.#ghost;
    const aimed = this.#held ?? this.#pointer;
    const byKeys = !aimed && this.#node.matches(this.#keysWereLast ? ":focus" : ":focus-visible");
    if (byKeys && this.#targets) cursor = this.#nearest(cursor);
    const spot = this.#spotAt(aimed ?? cursor);
    ghost.hidden = !this.#targets || !(byKeys || (aimed && spot));
    if (ghost.hidden) return;
    const { x, y } = spot ?? cursor;
    ghost.textContent = spot?.value ?? "";
    ghost.classList.toggle("light", this.#targets?.light);
    ghost.classList.toggle("cursor", byKeys);
    ghost.classList.toggle("held", Boolean(this.#held));
    for (const [name, value] of Object.entries({ x, y, spacing: this.#spacing })) ghost.style.setProperty(`--${name}`, String(value));
  }
}
