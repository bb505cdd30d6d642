// Joins the parts: shows each page that the bot sends, and turns what the player does into actions.

/** @import {Choice} from "./actions.js" */
/** @import {Scene} from "./drawing.js" */
/** @import {Button, Page, Words} from "./types.js" */

import { showActions } from "./actions.js";
import { Board } from "./board.js";
import { ask, closeDialogs, offerLink } from "./dialogs.js";
import { announce, byId, element, rebuild, setText, showNote } from "./dom.js";
import { describeMove, MoveList } from "./moves.js";
import { Planner } from "./plan.js";
import { showSeats, stopClocks } from "./seats.js";
import { Session } from "./session.js";
import { settings, showSettings, watchSettings } from "./settings.js";
import { playCall, playEnd, playStone } from "./sound.js";
import { startMiniApp, tellTelegram } from "./telegram.js";
import { ownLanguage, say, spell, useLanguage } from "./words.js";

/** @type {Page | undefined} */
let page;
let received = 0;
/** @type {number | undefined} how many moves are shown, while the viewer looks back */
let past;
/** How many moves have had their sound. The player's own counts before the bot has taken it. */
let heard = 0;
/** The bot's last answer, which a new position must not clear from the note. */
let told = "";
/** The player's last point, on which the second half of a double tap lands. */
let played = "";

const board = new Board(play, show);
const moveList = new MoveList(goTo);
const session = new Session({ onPage, onAnswer: ({ words }) => words && tell(words), onChange: show, onGone });
const planner = new Planner((text) => session.plan(text), show);

/** @param {Page} page */
const ownSeat = (page) => page.seats.find(({ own }) => own);

/** @param {Page} page */
const isBusy = (page) => session.pending?.position === page.position;

/** @param {Page} page */
const isAsked = ({ buttons }) => buttons?.some(({ suggested }) => suggested);

/**
 * Shows the bot's words, which a page that comes just after them must not take away.
 * @param {Words} words
 */
function tell(words) {
  told = spell(words);
  showNote(told);
}

/** @param {Page} next */
function onPage(next) {
  const before = page?.game === next.game ? page : undefined;
  const isCalledOff = before?.phase === "challenged" && next.phase === "over" && next.moves.length === 0;
  if (isCalledOff && session.goBack()) return tell(next.lines?.[0] ?? []);
  [page, received] = [next, Date.now()];
  if (before?.position !== next.position || before.phase !== next.phase) {
    if (byId("note").textContent !== told) showNote("");
    announce(""); // it was about the last position
    planner.close();
    // The player's clock is running, or the moves that they looked at are gone.
    if (!before || ownSeat(next)?.toAct || (past ?? 0) >= next.moves.length) past = undefined;
  }
  if (before?.phase !== next.phase) closeDialogs();
  if (before && isAsked(next) && !isAsked(before)) board.picker.release(); // a ghost stone's buttons would hide the answers
  if (before) sound(before, next);
  heard = next.moves.length + (session.pending?.point ? 1 : 0);
  // Whoever opens a game that already has a rematch has come to look at it, and gets a button.
  if (next.next && before && !before.next) session.goToNext();
  useLanguage(next.language).then(show);
}

/**
 * @param {Page} before
 * @param {Page} now
 */
function sound(before, now) {
  if (now.moves.length > heard) playStone();
  if (now.phase === "over" && before.phase === "playing") playEnd();
  else if (now.phase !== before.phase || (isAsked(now) && !isAsked(before))) playCall();
}

async function onGone() {
  await useLanguage(page?.language ?? ownLanguage);
  page = undefined;
  stopClocks();
  closeDialogs();
  document.title = say("page.gone-title");
  byId("game").replaceChildren();
  document.body.dataset.state = "gone";
  byId("gone").hidden = false;
}

/** @param {string} point */
function play(point) {
  if (!page) return;
  if (planner.isOpen) return planner.pick(point, board.isFree(point));
  if (past !== undefined) return page.phase === "playing" ? goTo(page.moves.length) : undefined;
  if (page.forbidden?.[point]) return showNote(page.forbidden[point]);
  if (page.phase !== "playing") return;
  if (!ownSeat(page)) return showNote(say("page.only-watching"));
  if (point === played && (isBusy(page) || page.moves.includes(point))) return;
  if (isBusy(page)) return showNote(say("web.working"));
  if (!page.mayMove) return showNote(say(ownSeat(page)?.toAct ? "page.choose-first" : "page.wait"));
  if (page.closed?.[point]) return showNote(page.closed[point]);
  if (!board.isFree(point)) return showNote(say(page.moves.includes(point) ? "page.taken" : "page.outside", { Point: point }));
  showNote("");
  playStone();
  [played, heard] = [point, page.moves.length + 1];
  tellTelegram("web_app_trigger_haptic_feedback", { type: "impact", impact_style: "light" });
  session.act("move", page.position, point);
}

/** @param {Button} button */
function press({ action, label, confirm }) {
  if (!page) return;
  if (isBusy(page)) return showNote(say("web.working"));
  const { position } = page;
  if (confirm) ask(confirm, label, () => session.act(action, position));
  else session.act(action, position);
}

/** @param {number} count */
function goTo(count) {
  if (!page) return;
  past = count < page.moves.length ? count : undefined;
  announce(describeMove(page.moves, count));
  show();
}

/**
 * @param {Page} page
 * @returns {Scene}
 */
function sceneOf({ size, moves, numbers, winning, threats, forbidden = {}, zone, offers = [], offering }) {
  const point = session.pending?.point;
  if (past !== undefined) return { size, numbers, moves: moves.slice(0, past) };
  if (point && offering) return { size, numbers, moves, zone, offers: [...offers, point] };
  if (point) return { size, numbers, moves: [...moves, point], isUnsure: true };
  return { size, numbers, moves, winning, threats, forbidden: Object.keys(forbidden), zone, offers };
}

/**
 * @param {Page} page
 * @returns {Choice[]}
 */
function choicesOf({ phase, moves, buttons = [], mayMove, mayPlan, next }) {
  const { held } = board.picker;
  if (held) {
    return [
      { label: say("button.cancel"), use: () => board.picker.release() },
      { label: say("button.point", { Arg: held }), suggested: true, use: () => play(held) },
    ];
  }
  if (past !== undefined && phase === "playing") return [{ label: say("page.to-present"), suggested: true, use: () => goTo(moves.length) }];
  if (next) return [{ label: say("page.to-rematch"), suggested: true, use: () => session.goToNext() }];
  const plan = mayPlan ? [{ label: say("page.plan"), use: () => planner.open(Boolean(mayMove)) }] : [];
  return [...buttons.map((button) => ({ ...button, use: () => press(button) })), ...plan];
}

/**
 * Returns the bot's lines, which know nothing of a ghost stone or of looking back, fitted to what the board shows.
 * @param {Page} page
 */
function linesOf({ lines, phase }) {
  const spelled = (lines ?? []).map(spell);
  if (board.picker.held) return [...spelled.slice(0, -1), say("page.tap-again")];
  if (past !== undefined && phase === "playing") return [...spelled.slice(-1), say("page.looking-back")];
  return spelled;
}

/**
 * Highlights one line, and scrolls to it if not all fit: the result of a finished game, and otherwise the player's task.
 * @param {Page} page
 */
function showLines(page) {
  const [node, spelled, { phase }] = [byId("lines"), linesOf(page), page];
  const chief = phase === "over" ? 0 : spelled.length - 1;
  const paragraphs = spelled.map((line, i) => element("p", i === chief ? "chief" : "", line));
  rebuild(node, spelled, () => paragraphs);
  if (paragraphs[chief]?.isConnected) node.scrollTop = phase === "over" ? 0 : paragraphs[chief].offsetTop;
}

function show() {
  if (document.body.dataset.state === "gone") return;
  showSettings(page?.theme);
  document.body.classList.toggle("offline", !session.isOnline);
  setText(byId("offline"), session.isOnline ? "" : say(session.pending ? "page.offline-pending" : "page.offline"));
  if (!page || page.language !== document.documentElement.lang) return;
  const { game, terms, moves, mayMove } = page;
  const seat = ownSeat(page);
  const title = say("board.number", { Number: game });
  document.body.dataset.state = "shown";
  document.title = seat?.toAct ? `● ${say("page.your-turn")} · ${title}` : title;
  setText(byId("terms"), seat ? terms : `${say("page.watching")} · ${terms}`);
  byId("share").hidden = !seat || Boolean(page.private);
  showSeats(page, received);
  if (planner.isOpen) board.show(planner.sceneOf(page), true, false);
  else board.show(sceneOf(page), Boolean(mayMove) && past === undefined && !isBusy(page), settings.ghost);
  board.node.classList.toggle("past", past !== undefined);
  moveList.show(moves, past ?? moves.length);
  showActions(choicesOf(page), isBusy(page));
  showLines(page); // last, since the buttons decide how much room it has
}

byId("share").addEventListener("click", () => offerLink(session.watchersLink()));
byId("note").addEventListener("click", () => showNote(""));
// Another link to the same game changes only the fragment, which loads nothing.
addEventListener("hashchange", () => location.reload());
watchSettings(show);
show();
startMiniApp();
useLanguage(ownLanguage).then(show);
session.start();
