// A picture on which a point is picked, by pointer or by arrow keys. The bot says where the
// points are, as fractions of the picture's width; the page knows nothing of the game.

import { announce, element } from "./dom.js";
import { session } from "./session.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Where the keyboard is. Boards share it, because a move often brings a new message. */
let cursor = { x: 0.5, y: 0.5 };

export class Board {
  #ghost = element("div", { class: "ghost", hidden: true });
  node = element("div", { class: "board" }, element("img"), this.#ghost);

  #targets;
  /** Where the mouse is, while it is over the picture. */
  #pointer;

  /**
   * @param {(point: string) => void} play
   * @param {() => void} decline is called instead while the picture takes no move
   */
  constructor(play, decline) {
    const on = (type, listener) => this.node.addEventListener(type, listener);
    const playAt = (place) => {
      if (!this.#targets) return decline();
      // The bot says why a point is refused.
      const spot = this.#spotAt(place) ?? this.#spotAt(place, this.#targets.refused ?? []);
      if (!spot) return;
      cursor = spot;
      play(spot.value);
    };
    on("pointermove", (event) => this.#aim(event.pointerType === "touch" ? undefined : this.#placeOf(event)));
    on("pointerleave", () => this.#aim());
    on("focus", () => this.#draw());
    on("blur", () => this.#draw());
    on("click", (event) => playAt(this.#placeOf(event)));
    on("keydown", (event) => {
      const step = STEPS[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey || !(step || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      if (step) this.#step(...step);
      else playAt(this.#pointer ?? cursor);
    });
  }

  /** @param {boolean} mine whether the move is the member's. Another's click is for the bot to refuse. */
  show(picture, targets, mine) {
    const { node } = this;
    this.#targets = targets;
    node.hidden = !picture;
    if (picture) node.firstChild.replaceWith(picture);
    node.classList.toggle("playable", Boolean(targets && mine));
    // Without targets it can still hold the focus, for while the AI thinks.
    node.tabIndex = targets ? 0 : -1;
    node.role = targets ? "application" : null;
    node.ariaLabel = targets ? session.words["web.board"] : null;
    node.ariaDescription = targets ? picture?.alt : null;
    this.#draw();
  }

  #placeOf({ clientX, clientY }) {
    const { left, top, width } = this.node.getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / width };
  }

  #spotAt({ x, y }, spots = this.#targets?.spots ?? []) {
    return spots.find((spot) => Math.max(Math.abs(spot.x - x), Math.abs(spot.y - y)) <= this.#targets.spacing * 0.505);
  }

  /** The crossing nearest to a place, taken or not, within the lines that have a free point. */
  #crossingNear(place) {
    const { spots, spacing } = this.#targets;
    const snap = (axis) => {
      const lines = spots.map((spot) => spot[axis]);
      const first = Math.min(...lines);
      return Math.min(first + Math.max(Math.round((place[axis] - first) / spacing), 0) * spacing, Math.max(...lines));
    };
    return { x: snap("x"), y: snap("y") };
  }

  #aim(pointer) {
    this.#pointer = pointer;
    this.#draw();
  }

  #step(across, down) {
    if (!this.#targets) return;
    const { spacing } = this.#targets;
    cursor = this.#crossingNear({ x: cursor.x + across * spacing, y: cursor.y + down * spacing });
    this.#aim();
    announce(this.#spotAt(cursor)?.value ?? "×");
  }

  #draw() {
    const ghost = this.#ghost;
    const byKeys = !this.#pointer && this.node.matches(":focus-visible");
    if (byKeys && this.#targets) cursor = this.#crossingNear(cursor);
    const spot = this.#spotAt(this.#pointer ?? cursor);
    ghost.hidden = !this.#targets || !(byKeys || (this.#pointer && spot));
    if (ghost.hidden) return;
    const { x, y } = spot ?? cursor;
    ghost.textContent = spot?.value ?? "";
    ghost.classList.toggle("light", this.#targets.light);
    ghost.classList.toggle("cursor", byKeys);
    for (const [name, value] of Object.entries({ x, y, spacing: this.#targets.spacing })) ghost.style.setProperty(`--${name}`, value);
  }
}
