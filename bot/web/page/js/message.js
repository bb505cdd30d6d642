// One message: what a member typed, and the bot's answer with its picture and controls.

import { press } from "./api.js";
import { Board } from "./board.js";
import { showControls, showRows } from "./controls.js";
import { element } from "./dom.js";
import { openMenu } from "./menu.js";
import { showNote } from "./note.js";
import { Pad } from "./pad.js";
import { isInSight, scrollToShow, shrinkToFit } from "./scroll.js";
import { nameOf, session } from "./session.js";
import { formatText } from "./text.js";

export class MessageView {
  node = element("article", { class: "message" });
  message;

  // These parts last through edits, so that the board keeps the focus and the pointer.
  #said = element("div", { class: "said" });
  #words = element("div", { class: "words" });
  #pad = new Pad();
  #menus = element("div", { class: "menus" });
  #buttons = element("div", { class: "buttons" });
  #controls = element("div", { class: "controls" }, this.#pad.node, this.#menus, this.#buttons);
  #board = new Board(
    (point) => this.#press(this.message.targets.control, point),
    () => this.message.thinking && showNote(session.words["web.thinking"]),
  );
  #card = element("div", { class: "card" }, this.#words, this.#board.node, this.#controls);
  /** The presses that the bot has not answered yet. */
  #pending = new Set();
  #wasPressed = false;
  #lastTapWasOnPad = false;

  constructor() {
    const avatar = element("img", { class: "avatar", src: "icon.svg", alt: "" });
    this.node.append(this.#said, element("div", { class: "answer" }, avatar, this.#card));
    this.#card.addEventListener("click", ({ target }) => (this.#lastTapWasOnPad = this.#pad.node.contains(target)));
    // A board of text has no points to click.
    this.#words.addEventListener("click", ({ target }) => {
      if (this.message.targets && target === this.position) showNote(session.words["web.placeholder"]);
    });
  }

  /** @param {HTMLImageElement} [picture] the message's file, loaded */
  show(message, picture) {
    this.message = message;
    this.node.id = message.id;
    this.node.classList.toggle("talk", !message.text);
    this.#card.classList.toggle("private", Boolean(message.private));
    this.#card.classList.toggle("pictured", Boolean(picture));
    this.#card.classList.toggle("padded", Boolean(message.pad));
    this.#card.classList.toggle("thinking", Boolean(message.thinking));
    this.#card.classList.toggle("pinged", [message.ping, message.pingToo].includes(session.member));
    if (picture) this.#card.style.setProperty("--shape", message.file.width / message.file.height);
    if (this.#isLive) this.#board.node.style.maxWidth = "";
    this.#showSaid();
    this.#showWords();
    this.#board.show(picture, message.targets, !message.turn || message.turn === session.member);
    this.#showControls();
  }

  get words() {
    return this.#words.querySelector(".text").textContent;
  }

  /** Whether an edit is worth scrolling to, unlike an exhibition's next move. */
  get isForMe() {
    return this.message.private || this.message.turn === session.member || this.node.contains(document.activeElement);
  }

  /** The pad, if it is in sight and the player's finger is on it. An edit must not move it then. */
  get tappedPad() {
    return this.#lastTapWasOnPad && this.message.pad && isInSight(this.#pad.node) ? this.#pad.node : undefined;
  }

  /** The position, as a picture or as text, if the message has one. */
  get position() {
    return this.#board.node.hidden ? this.#words.querySelector("pre.lines") : this.#board.node;
  }

  /** Whether it is a few private words that the bot adds to the message before. */
  get isFootnote() {
    const { said, file, pad, menus, buttons } = this.message;
    return Boolean(this.message.private) && !said && !file && !pad && !menus && !buttons;
  }

  get #isLive() {
    return Boolean(this.message.targets || this.message.turn || this.message.thinking);
  }

  /**
   * Shows the message, and its footnote if it has one. Where not all fits, a position that is being played
   * comes first. Any other picture shrinks, and then the first line comes first, unless the controls are in use.
   * @param {MessageView} [footnote]
   */
  reveal(footnote) {
    const { position, node } = this;
    const top = this.#words.firstChild;
    const last = footnote?.node ?? node;
    if (position && this.#isLive) return scrollToShow([node, last, this.#controls, position]);
    if (position === this.#board.node) shrinkToFit(position, top, last);
    scrollToShow([node, this.#card, footnote?.node ?? this.#card, top]);
    if (position && this.#wasPressed) scrollToShow([this.#controls]);
  }

  /** Focuses the board or the first control, and reports whether there is one. */
  focus() {
    const { targets, thinking, file } = this.message;
    const target = file && (targets || thinking) ? this.#board.node : this.#controls.querySelector("button");
    target?.focus({ preventScroll: true });
    return Boolean(target);
  }

  #showSaid() {
    const { said } = this.message;
    this.#said.hidden = !said;
    if (!said) return;
    const name = nameOf(said.member);
    this.#said.dataset.member = said.member;
    this.#said.classList.toggle("mine", said.member === session.member);
    this.#said.replaceChildren(element("span", { class: "avatar", role: "img", "aria-label": name }, name[0]), element("p", {}, said.text));
  }

  #showWords() {
    const { text = [], language, sent, edited, file, ping, pingToo } = this.message;
    const time = new Date(sent * 1000).toLocaleTimeString(session.language, { timeStyle: "short" });
    const whisper = this.message.private && element("span", { class: "only-you" }, session.words["web.only-you"]);
    const bell = ping && element("span", { class: "ping" }, `${session.words["web.pinged"]}: ${[ping, pingToo].filter(Boolean).map(nameOf).join(", ")}`);
    this.#words.replaceChildren(
      element("div", { class: "byline" }, element("b", {}, "Gomoku Bot"), element("span", {}, edited ? `${time} (${session.words["web.edited"]})` : time), whisper, bell),
      element("div", { class: "text", lang: language }, ...formatText(text, language)),
    );
    if (file && !file.width) this.#words.append(element("a", { class: "download", href: file.url, download: file.name }, file.name));
  }

  #showControls() {
    const { pad = [], menus = [], buttons = [], language } = this.message;
    const menu = ({ label, control, choices }) => {
      const use = (opener) => openMenu(opener, choices, (value) => this.#press(control, value));
      return { label, style: "menu", use };
    };
    const button = ({ control, choice, url, ...shown }) =>
      url ? { ...shown, style: "link", use: () => open(url, "_blank", "noreferrer") } : { ...shown, use: () => this.#press(control, choice) };
    this.#controls.lang = language ?? "";
    this.#pad.node.ariaLabel = session.words["web.pad"];
    this.#pad.show(pad.map((row) => row.map(button)));
    showControls(this.#menus, menus.map(menu));
    showRows(this.#buttons, buttons.map(button));
  }

  async #press(control, choice) {
    const key = `${control} ${choice}`;
    if (this.#pending.has(key)) return showNote(session.words["web.working"]);
    this.#pending.add(key);
    this.#wasPressed = true;
    this.node.ariaBusy = "true";
    await press(this.message.id, control, choice);
    this.#pending.delete(key);
    if (this.#pending.size === 0) this.node.ariaBusy = null;
  }
}
