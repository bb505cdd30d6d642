// Links to a game. Each move may replace its board, so a link leads to the newest one.

/**
 * Scrolls to a game's newest message, and reports whether there is one.
 * @param {string} id of any of the game's messages, which all end alike: see gameMark in subject.go
 */
export function goToGame(id) {
  const ending = id.slice(id.lastIndexOf("-"));
  const newest = [...document.querySelectorAll(".message")].findLast((message) => message.id.endsWith(ending));
  newest?.scrollIntoView({ block: "nearest" });
  newest?.querySelector(".board:not([hidden]), pre.lines")?.scrollIntoView({ block: "nearest" }); // if not all fits
  return Boolean(newest);
}
