// Keeps the list of messages in step with the stream, with the focus and the scroll where a player wants them.

import { announce, byId, element } from "./dom.js";
import { showLook } from "./frame.js";
import { whenReleased } from "./hold.js";
import { MessageView } from "./message.js";
import { isAtEnd, keepInPlace, scrollToShow } from "./scroll.js";

const log = byId("log");
const scroller = byId("scroller");
const toBoard = byId("to-board");

/** @type {Map<string, MessageView>} oldest first */
let views = new Map();
/** The position that takes moves, to which `toBoard` leads while it is out of sight. */
let livePosition;

export const shownMessages = () => [...views.values()].map(({ message }) => message);

export async function applyUpdate({ ids, messages, first, look }, isCurrent) {
  // Pictures load first, so that a move never blanks the board.
  const pictures = await Promise.all(messages.map(loadPicture));
  await whenReleased();
  if (!isCurrent()) return;

  const hadFocus = log.contains(document.activeElement) || byId("welcome").contains(document.activeElement);
  const wasAtEnd = isAtEnd();
  const newest = messages.findLast(({ id }) => !views.has(id));
  const tapped = [...views.values()].findLast((view) => view.tappedPad);
  const putBack = tapped && keepInPlace(tapped.tappedPad);
  showLook(look);
  const before = views;
  views = new Map(ids.map((id) => [id, before.get(id) ?? new MessageView()]));
  for (const [id, view] of before) if (!views.has(id)) view.node.remove();
  messages.forEach((message, i) => views.get(message.id).show(message, pictures[i]));
  // Moving a node would take its focus, so only new ones are placed.
  [...views.values()].forEach(({ node }, i) => node.isConnected || log.insertBefore(node, log.children[i] ?? null));

  const news = views.get(first ? ids.at(-1) : (newest ?? messages.at(-1))?.id);
  if (news && (first || newest)) revealNew(news);
  else if (news && !(news === tapped && putBack())) revealEdited(news, wasAtEnd);
  if (news && !first) announce(news.words);
  // A board that replaces another, or a question, takes over from the control that brought it.
  if (hadFocus && !(newest && news.focus()) && !log.contains(document.activeElement)) {
    [...views.values()].findLast((view) => view.focus());
  }
  watchLivePosition();
}

/** Returns the last message, or the last two if the second is a footnote. */
function lastAnswer() {
  const [before, last] = [undefined, ...views.values()].slice(-2);
  return before && last?.isFootnote ? [before, last] : [last];
}

function revealNew(view) {
  const [answer, footnote] = lastAnswer();
  if (view !== footnote) return view.reveal();
  answer.reveal(footnote);
  footnote.reveal();
}

function revealEdited(view, wasAtEnd) {
  const [answer, footnote] = lastAnswer();
  if (view === answer && (wasAtEnd || view.isForMe)) view.reveal(footnote);
  else if (view.isForMe) view.reveal();
  // A card that grows must not push later answers out of sight.
  else if (wasAtEnd) scrollToShow([log.lastChild]);
}

async function loadPicture({ file }) {
  if (!file?.width) return undefined;
  const { url, alt, width, height } = file;
  const picture = element("img", { src: url, alt: alt ?? "", width, height, draggable: "false" });
  await picture.decode().catch(() => {}); // it was deleted meanwhile, as the next update will say
  return picture;
}

const sight = new IntersectionObserver(
  (changes) => (toBoard.hidden = changes.at(-1).intersectionRatio > 0.75),
  { root: scroller, threshold: 0.75 },
);

function watchLivePosition() {
  const position = liveView()?.position;
  if (position === livePosition) return;
  livePosition = position;
  sight.disconnect();
  if (position) sight.observe(position);
  else toBoard.hidden = true;
}

function liveView() {
  return [...views.values()].findLast(({ message }) => message.targets || message.turn);
}

function goToBoard() {
  liveView()?.reveal();
  liveView()?.focus();
}

toBoard.addEventListener("click", goToBoard);
document.addEventListener("keydown", ({ key, defaultPrevented, isComposing, target }) => {
  if (key === "Escape" && !defaultPrevented && !isComposing && !target.closest("select, #menu")) goToBoard();
});

// A turned phone, or its keyboard, changes the size of every picture.
new ResizeObserver(() => views.size > 0 && revealNew([...views.values()].at(-1))).observe(scroller);
