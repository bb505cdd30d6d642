// The bot's formatted text as nodes.

import { isConnected } from "./api.js";
import { compose } from "./composer.js";
import { element } from "./dom.js";
import { goToGame } from "./links.js";
import { showNote } from "./note.js";
import { session } from "./session.js";

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

const FORMATS = {
  plain: ({ text }) => text.split(/(\n)/).map((part) => (part === "\n" ? element("span", { class: "break" }, part) : part)),
  bold: ({ text }) => element("strong", {}, text),
  code: ({ text }) => element("code", {}, text),
  block: ({ text }) => {
    const block = element("pre", { class: text.trim().includes("\n") && "lines" }, text);
    block.style.setProperty("--columns", Math.max(...text.split("\n").map((line) => line.length)));
    return block;
  },
  mention: ({ text, id }) => element("span", { class: "mention", "data-member": id }, `@${text}`),
  // Out of the tab order, which the help's dozens would swamp: typing the command does the same.
  command: ({ text }) => element("button", { type: "button", class: "command", tabindex: -1, onclick: () => compose(`${text} `) }, text),
  link: ({ text, id }) => {
    const onclick = (event) => {
      event.preventDefault();
      if (!goToGame(id)) showNote(session.words["web.gone"]);
    };
    return element("a", { href: `#${id}`, onclick }, text);
  },
  date: ({ text }, language) => new Date(text * 1000).toLocaleDateString(language, { dateStyle: "medium" }),
  time: ({ text }, language) => {
    const moment = new Date(text * 1000);
    const title = moment.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    return element("time", { datetime: moment.toISOString(), title, lang: language }, fromNow(moment, language));
  },
};

export const formatText = (spans, language = session.language) => spans.flatMap((span) => FORMATS[span.format](span, language));

function fromNow(moment, language) {
  const seconds = (moment - Date.now()) / 1000;
  const [unit, length] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? UNITS.at(-1);
  return new Intl.RelativeTimeFormat(language).format(Math.round(seconds / length), unit);
}

setInterval(() => {
  if (!isConnected()) return; // the clocks stop while the bot is not running
  for (const time of document.querySelectorAll("time")) {
    const words = fromNow(new Date(time.dateTime), time.lang);
    if (time.textContent !== words) time.textContent = words;
  }
}, 1000);
