// The viewer's connection to one game: entering it, following it, and sending actions so that each takes effect once.

/** @import {Action, Answer, Page} from "./types.js" */

import { insist, pause, readEvents, Refusal, retryNow, root } from "./net.js";
import { tab } from "./store.js";
import { signedData, startGame } from "./telegram.js";
import { ownLanguage } from "./words.js";

/**
 * @typedef {object} Listener
 * @property {(page: Page) => void} onPage
 * @property {(answer: Answer) => void} onAnswer
 * @property {() => void} onChange is called when isOnline or pending has changed
 * @property {() => void} onGone is called when the viewer may not see the game, or no longer
 */

/** If a move that the bot took has not come back by then, the stream is dead. */
const ECHO_MS = 3000;

export class Session {
  isOnline = true;
  /** @type {Action | undefined} the action that is on its way. A move stays until a page shows what came of it. */
  pending;

  #listener;
  #game = location.pathname.match(/\/g\/(\d+)\/$/)?.[1] ?? startGame;
  /** @type {string | undefined} stands in for the cookie */
  #bearer;
  /** @type {{game: string, bearer?: string} | undefined} the game whose rematch this is */
  #earlier;
  /** @type {Page | undefined} */
  #page;
  #connection = new AbortController();
  #isGone = false;
  /** Whether the browser keeps the page only for its Back button. */
  #isPutAway = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("online", () => this.#reconnect());
    addEventListener("offline", () => this.#connection.abort());
    // A phone cuts a hidden page's connections without telling it.
    document.addEventListener("visibilitychange", () => (!document.hidden || this.#rests) && this.#reconnect());
    for (const type of ["pagehide", "pageshow"]) {
      addEventListener(type, () => {
        if (this.#isPutAway === (type === "pagehide")) return;
        this.#isPutAway = !this.#isPutAway;
        this.#reconnect();
      });
    }
  }

  async start() {
    if (!this.#game) return this.#leave();
    const fragment = new URLSearchParams(location.hash.slice(1));
    const link = fragment.get("t");
    this.#bearer = fragment.get("w") ?? tab.get(`bearer.${this.#game}`);
    if (link || signedData) {
      // The secret stays in the address until the bot has answered, so that a reload meanwhile loses nothing.
      const entered = await this.#post("enter", link ? { link } : { telegram: signedData });
      this.#settle(this.#game, entered?.bearer);
      if (!entered) return this.#leave();
    }
    const unsent = tab.get(`pending.${this.#game}`);
    if (unsent && !fragment.has("w")) this.#send(JSON.parse(unsent));
    await this.#follow();
  }

  /**
   * @param {string} action
   * @param {number} position
   * @param {string} [point]
   */
  act(action, position, point) {
    this.#send({ id: crypto.randomUUID(), action, point, position });
  }

  /**
   * Lists the player's conditional moves, after doing what the text says.
   * @param {string} text
   * @returns {Promise<Answer | undefined>}
   */
  plan(text) {
    return this.#post("act", { id: crypto.randomUUID(), action: "if", text, position: this.#page?.position });
  }

  /** Goes on to the rematch. */
  async goToNext() {
    const from = this.#game;
    const next = await this.#post("next", {});
    if (!next || !from || this.#game !== from) return;
    this.#earlier = { game: from, bearer: this.#bearer };
    this.#switchTo(String(next.game), next.bearer);
  }

  /** Returns from a rematch that came to nothing, and reports whether there is a game to return to. */
  goBack() {
    const earlier = this.#earlier;
    this.#earlier = undefined;
    if (earlier) this.#switchTo(earlier.game, earlier.bearer);
    return Boolean(earlier);
  }

  /** @returns {Promise<string | undefined>} */
  async watchersLink() {
    return (await this.#post("watch", {}))?.url;
  }

  /** A browser allows a site few connections, so a page that was left, or a finished game in a hidden tab, holds none. */
  get #rests() {
    return this.#isPutAway || (document.hidden && this.#page?.phase === "over" && String(this.#page.game) === this.#game);
  }

  /** @returns {Record<string, string>} */
  get #headers() {
    return this.#bearer ? { Authorization: `Bearer ${this.#bearer}` } : {};
  }

  /** @param {string} route */
  #path(route) {
    return `g/${this.#game}/${route}?${new URLSearchParams({ lang: ownLanguage })}`;
  }

  /**
   * Resolves to undefined if the bot refuses.
   * @param {string} route
   * @param {object} body
   */
  #post(route, body) {
    const init = { method: "POST", headers: { ...this.#headers, "Content-Type": "application/json" }, body: JSON.stringify(body) };
    // Until there is a stream, only this tells that the bot is out of reach.
    return insist(this.#path(route), init, () => this.#page || this.#setOnline(false)).catch(() => undefined);
  }

  /**
   * Makes a game the one that a reload comes back to, with no secret in the address.
   * @param {string} game
   * @param {string | undefined} bearer
   */
  #settle(game, bearer) {
    this.#game = game;
    this.#bearer = bearer;
    tab.set(`bearer.${game}`, bearer);
    history.replaceState(null, "", new URL(`g/${game}/`, root));
  }

  /**
   * @param {string} game
   * @param {string | undefined} bearer
   */
  #switchTo(game, bearer) {
    this.pending = undefined;
    this.#settle(game, bearer);
    this.#reconnect();
  }

  /** @param {Action} action */
  async #send(action) {
    const key = `pending.${this.#game}`;
    tab.set(key, JSON.stringify(action));
    this.#setPending(action);
    /** @type {Answer | undefined} */
    const answer = await this.#post("act", action);
    if (tab.get(key) === JSON.stringify(action)) tab.set(key, undefined);
    if (!answer) this.#reconnect(); // the stream says whether the seat is lost
    else this.#listener.onAnswer(answer);
    if (this.pending !== action) return;
    if (action.point && answer && !answer.refused) setTimeout(() => this.pending === action && this.#reconnect(), ECHO_MS);
    else this.#setPending(undefined);
  }

  async #follow() {
    for (let failures = 0; !this.#isGone; ) {
      const connection = (this.#connection = new AbortController());
      if (this.#rests) {
        await new Promise((resolve) => connection.signal.addEventListener("abort", resolve));
        continue;
      }
      const error = await readEvents(this.#path("events"), this.#headers, connection, (name, data) => {
        if (name === "gone") this.#leave();
        if (name !== "page") return;
        failures = 0;
        this.#receive(JSON.parse(data));
      }).catch((/** @type {unknown} */ error) => error);
      if (connection.signal.reason === this) continue;
      if (error instanceof Refusal) return this.#leave();
      // One quick try comes first, so that a stream that merely ran its time shows no warning.
      if (failures > 0) this.#setOnline(false);
      await pause(failures++, error);
    }
  }

  /** @param {Page} page */
  #receive(page) {
    if (String(page.game) !== this.#game) return;
    this.#page = page;
    if (this.pending?.point && (this.pending.position !== page.position || !page.mayMove)) this.pending = undefined;
    if (!this.isOnline) retryNow();
    this.isOnline = true;
    this.#listener.onPage(page);
  }

  #reconnect() {
    this.#connection.abort(this);
    retryNow();
  }

  #leave() {
    this.#isGone = true;
    this.#reconnect();
    this.#listener.onGone();
  }

  /** @param {boolean} isOnline */
  #setOnline(isOnline) {
    this.isOnline = isOnline;
    this.#listener.onChange();
  }

  /** @param {Action | undefined} action */
  #setPending(action) {
    this.pending = action;
    this.#listener.onChange();
  }
}
