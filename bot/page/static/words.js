// The page's labels, which come from the bot's catalogue.

/** @import {Words} from "./types.js" */

import { insist } from "./net.js";
import { telegramLanguage } from "./telegram.js";

/** The viewer's language, unless they have chosen another in the chat. */
export const ownLanguage = telegramLanguage ?? navigator.language;

/** @type {Record<string, string>} */
let labels = {};
let wanted = "";
let loading = Promise.resolve();

/**
 * Resolves once the labels are in a language.
 * @param {string} tag
 */
export function useLanguage(tag) {
  if (tag === wanted) return loading;
  wanted = tag;
  loading = insist(`words?${new URLSearchParams({ lang: tag })}`, {}).then(({ language, words }) => {
    if (tag !== wanted) return;
    labels = words;
    wanted = document.documentElement.lang = language;
    for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.getAttribute("data-text") ?? "");
    for (const node of document.querySelectorAll("[data-label]")) {
      for (const name of ["aria-label", "title"]) node.setAttribute(name, say(node.getAttribute("data-label") ?? ""));
    }
  });
  return loading;
}

/**
 * @param {string} key one of labelKeys in labels.go
 * @param {Record<string, string | number>} args
 */
export function say(key, args = {}) {
  return (labels[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => String(args[name]));
}

/** @param {number} index of a move or a seat */
export const colorOf = (index) => (index % 2 === 0 ? "black" : "white");

/** @param {number} index of a move or a seat */
export const sayColor = (index) => say(index % 2 === 0 ? "color.black" : "color.white");

/**
 * Writes times in the viewer's zone.
 * @param {Words} words
 */
export function spell(words) {
  const format = (/** @type {number} */ time) => new Date(time * 1000).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  return words.map(({ text = "", time }) => (time ? format(time) : text)).join("");
}

/** The move that places no stone. */
export const PASS = "--";
