// Draws a position. A unit is the distance between neighbours, and the themes are all in board.css.

import { byId, rebuild } from "./dom.js";
import { colorOf, PASS } from "./words.js";

/**
 * @typedef {object} Scene
 * @property {number} size
 * @property {string[]} moves
 * @property {boolean} [numbers]
 * @property {boolean} [isUnsure] whether the bot has yet to take the last move
 * @property {string[]} [winning]
 * @property {string[][]} [threats]
 * @property {string[]} [forbidden]
 * @property {string[]} [zone]
 * @property {string[]} [offers] the fifths on offer
 */

/** From the board's edge to its outer lines. Only the left and the bottom have labels, which leaves the most room for the points. */
const LABELLED = 1.1;
const BARE = 0.65;

/** @param {number} size */
export const widthOf = (size) => size - 1 + LABELLED + BARE;

/** @param {number} column */
const letterOf = (column) => String.fromCharCode(97 + column);

/** @param {number} length */
const upTo = (length) => Array.from({ length }, (_, i) => i);

/** @param {number} size */
export const pointsOf = (size) => upTo(size * size).map((i) => letterOf(i % size) + (Math.floor(i / size) + 1));

/**
 * @param {string} point
 * @param {number} size
 */
export function placeOf(point, size) {
  return { x: LABELLED + point.charCodeAt(0) - 97, y: BARE + size - Number(point.slice(1)) };
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Text is set large and scaled down, since browsers round tiny font sizes.
 * @param {string} className
 * @param {string | number} words
 */
const writing = (className, words, x = 0, y = 0) =>
  shape("text", { class: className, dy: "0.35em", transform: `translate(${x} ${y}) scale(0.01)` }, String(words));

/** @param {Scene} scene */
export function draw(scene) {
  const { size, moves, numbers, isUnsure, winning = [], threats = [], forbidden = [], zone, offers = [] } = scene;
  /** @param {string} point */
  const at = (point) => (point === PASS ? "0 0" : Object.values(placeOf(point, size)).join(" "));
  /** @type {(className: string, points: string[], step: string) => Element} */
  const marks = (className, points, step) => shape("path", { class: className, d: points.map((point) => `M${at(point)}${step}`).join("") });

  byId("drawing").setAttribute("viewBox", `0 0 ${widthOf(size)} ${widthOf(size)}`);
  rebuild(byId("grid"), size, () => [
    marks("lines", upTo(size).map((i) => `a${i + 1}`), `h${size - 1}`),
    marks("lines", upTo(size).map((i) => `${letterOf(i)}${size}`), `v${size - 1}`),
    shape("rect", { class: "border", x: LABELLED, y: BARE, width: size - 1, height: size - 1 }),
    marks("squares", pointsOf(size), "m-.5-.5h1v1h-1z"),
    marks("dots", pointsOf(size), "h0"),
    marks("stars", starsOf(size), "h0"),
    ...upTo(size).map((i) => writing("label", letterOf(i), LABELLED + i, widthOf(size) - 0.36)),
    ...upTo(size).map((i) => writing("label", size - i, 0.33, BARE + i)),
  ]);
  const unshaded = offers.length > 0 ? [...offers, ...moves] : [];
  rebuild(byId("under"), [size, zone, offers, forbidden, winning, threats], () => [
    marks("closed", zone ? pointsOf(size).filter((point) => !zone.includes(point) && !unshaded.includes(point)) : [], "m-.5-.5h1v1h-1z"),
    marks("open", zone && zone.length < size * 2 && offers.length === 0 ? zone : [], "h0"),
    ...offers.map((point) => newOffer(point, at(point), moves.length + 1)),
    marks("forbidden", forbidden, "m-.22-.22l.44.44m0-.44l-.44.44"),
    marks("forbidden hash", forbidden, "m-.11-.28v.56m.22-.56v.56m-.39-.39h.56m-.56.22h.56"),
    marks("warned", threats.flat(), "h0"),
    shape("path", { class: "winning", d: winning.map((point, i) => (i ? "L" : "M") + at(point)).join("") }),
  ]);

  // Stones that stay are left alone, so that only a new one is seen to land.
  const stones = byId("stones");
  const kept = moves.findIndex((point, i) => stones.children[i]?.getAttribute("transform") !== `translate(${at(point)})`);
  while (stones.children.length > (kept < 0 ? moves.length : kept)) stones.lastElementChild?.remove();
  moves.forEach((point, i) => {
    const stone = stones.children[i] ?? stones.appendChild(newStone(point, at(point), i));
    const isLast = i === moves.length - 1;
    stone.classList.toggle("last", isLast);
    stone.classList.toggle("unsure", isLast && Boolean(isUnsure));
    stone.classList.toggle("won", winning.includes(point));
    stone.classList.toggle("threat", threats.some((threat) => threat.includes(point)));
  });
  stones.classList.toggle("numbered", Boolean(numbers));
}

/**
 * @param {string} point
 * @param {string} place
 * @param {number} index
 */
function newStone(point, place, index) {
  if (point === PASS) return shape("g", { transform: `translate(${place})` });
  const sign = index % 2 === 0 ? shape("path", { class: "sign", d: "M-.25-.25l.5.5m0-.5l-.5.5" }) : shape("circle", { class: "sign", r: 0.27 });
  return shape(
    "g",
    { class: `stone ${colorOf(index)}`, transform: `translate(${place})`, "data-point": point },
    shape("circle", { class: "shadow", r: 0.47, cx: 0.03, cy: 0.06 }),
    shape("circle", { class: "body", r: 0.46 }),
    sign,
    shape("circle", { class: "ring", r: 0.47 }),
    shape("circle", { class: "mark", r: 0.15 }),
    writing(index < 99 ? "number" : "number long", index + 1),
  );
}

/**
 * An offered fifth is a small black stone with the move's number, or a small cross where the stones are signs.
 * @param {string} point
 * @param {string} place
 * @param {number} number
 */
function newOffer(point, place, number) {
  return shape(
    "g",
    { class: "offer", transform: `translate(${place})`, "data-point": point },
    shape("circle", { r: 0.36 }),
    shape("path", { d: "M-.14-.14l.28.28m0-.28l-.28.28" }),
    writing("offered", number),
  );
}

/**
 * The points that carry a dot, as in the chat's pictures.
 * @param {number} size
 */
function starsOf(size) {
  const near = size < 12 ? 2 : 3;
  const [far, middle] = [size - 1 - near, (size - 1) / 2];
  const lines = size % 2 === 1 && size >= 17 ? [near, middle, far] : [near, far];
  const stars = lines.flatMap((column) => lines.map((row) => letterOf(column) + (row + 1)));
  return size % 2 === 1 ? [...stars, letterOf(middle) + (middle + 1)] : stars;
}
