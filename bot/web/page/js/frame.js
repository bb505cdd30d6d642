// What stands around the messages: fixed words, the members, the languages and the first steps.

import { send } from "./api.js";
import { byId, element } from "./dom.js";
import { session } from "./session.js";

const all = (selector) => document.querySelectorAll(selector);

export function showFrame(languages) {
  const { words, language, members } = session;
  document.documentElement.lang = language;
  for (const node of all("[data-text]")) node.textContent = words[node.dataset.text];
  for (const node of all("[data-label]")) node.title = node.ariaLabel = words[node.dataset.label];
  for (const node of all("[data-placeholder]")) node.placeholder = node.ariaLabel = words[node.dataset.placeholder];
  byId("language").replaceChildren(...languages.map(({ label, value }) => new Option(label, value, false, value === language)));
  byId("members").replaceChildren(...members.map(memberSwitch));
  showStarters();
}

function memberSwitch({ id, name }) {
  return element(
    "label",
    { class: "member", "data-member": id },
    element("input", { type: "radio", name: "member", value: id, class: "unseen", checked: id === session.member }),
    element("span", { class: "avatar", "aria-hidden": "true" }, name[0]),
    name,
    element("span", { class: "badge" }),
  );
}

/** Counts, beside each other member, the messages that call on them. */
export function showPings(messages) {
  for (const node of all(".member")) {
    const { member } = node.dataset;
    const count = member === session.member ? 0 : messages.filter(({ ping, pingToo }) => ping === member || pingToo === member).length;
    node.querySelector(".badge").textContent = count || "";
  }
}

/** The style sheets give each look its own measures. */
export function showLook(look) {
  document.body.dataset.look = look;
  for (const input of all("#looks input")) input.checked = input.value === look;
}

export function showStarters() {
  const other = session.members.find(({ id }) => id !== session.member);
  const starters = [
    ["/gomoku start", "command.start"],
    [`/gomoku start @${other.name}`, "web.challenge"],
    ["/gomoku puzzle", "command.puzzle"],
    ["/gomoku help", "command.help"],
  ];
  const starter = ([line, key]) =>
    element("button", { type: "button", onclick: () => send(line) }, element("b", {}, line), element("span", {}, session.words[key]));
  for (const node of all(".starters")) node.replaceChildren(...starters.map(starter));
}
