// What the bot sends and takes. The fields are explained in bot/internal/chat/page.go.

/** @typedef {{text?: string, time?: number}[]} Words */
/** @typedef {{name: string, own?: boolean, toAct?: boolean, left?: number, stopped?: boolean}} Seat */
/** @typedef {{label: string, action: string, suggested?: boolean, confirm?: string}} Button */
/** @typedef {{id: string, action: string, point?: string, position: number}} Action */
/** @typedef {{refused?: boolean, words?: Words, mayClear?: boolean}} Answer */
/**
 * @typedef {object} Page
 * @property {number} game
 * @property {number} revision
 * @property {number} position
 * @property {"challenged" | "playing" | "over"} phase
 * @property {string} language
 * @property {string} [theme]
 * @property {boolean} [numbers]
 * @property {boolean} [private]
 * @property {[Seat, Seat]} seats
 * @property {boolean} [colorsOpen]
 * @property {string} terms
 * @property {Words[] | null} lines
 * @property {number} size
 * @property {string[]} moves
 * @property {string[]} [winning]
 * @property {string[][]} [threats]
 * @property {Record<string, string>} [forbidden]
 * @property {string[]} [zone]
 * @property {string[]} [offers]
 * @property {boolean} [offering]
 * @property {Record<string, string>} [closed]
 * @property {boolean} [mayMove]
 * @property {Button[]} [buttons]
 * @property {boolean} [mayPlan]
 * @property {number} [next]
 */

export {};
