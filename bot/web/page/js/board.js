// A picture on which a point is picked. The bot says where the points are, and the board page's picker does the rest.

import { Picker } from "/board/static/picker.js";
import { announce, element } from "./dom.js";
import { session } from "./session.js";

export class Board {
  node = element("div", { class: "board" }, element("img"));
  #picker;

  /**
   * @param {(point: string) => void} play
   * @param {() => void} decline is called instead while the picture takes no move
   */
  constructor(play, decline) {
    this.#picker = new Picker(this.node, { play, decline, announce: (point, isFree) => announce(isFree ? point : `${point} ×`) });
  }

  /** @param {boolean} mine whether the move is the member's. Another's click is for the bot to refuse. */
  show(picture, targets, mine) {
    const { node } = this;
    node.hidden = !picture;
    if (picture) node.firstChild.replaceWith(picture);
    // Without targets it can still hold the focus, for while the AI thinks.
    node.tabIndex = targets ? 0 : -1;
    node.role = targets ? "application" : null;
    node.ariaLabel = targets ? session.words["web.board"] : null;
    node.ariaDescription = targets ? picture?.alt : null;
    this.#picker.show(targets, mine);
  }
}
