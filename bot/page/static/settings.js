// What the viewer has set on this device, and the theme that follows from it.

import { byId, dialogById, inputById } from "./dom.js";
import { device } from "./store.js";
import { isTelegramDark, tellTelegram } from "./telegram.js";

const THEMES = ["wood", "dark", "contrast", "paper", "text"];
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export const settings = {
  get sound() {
    return device.get("sound") !== "off";
  },
  /** Whether a finger's first tap only places a ghost stone. */
  get ghost() {
    return device.get("ghost") !== "off";
  },
  /** It is empty while the player's choice in the chat holds. */
  get theme() {
    return device.get("theme") ?? "";
  },
};

/** @param {string} [preferred] the player's theme in the chat */
export function showSettings(preferred) {
  byId("sound").setAttribute("aria-pressed", String(settings.sound));
  inputById("ghost").checked = settings.ghost;
  inputById("theme").value = settings.theme;

  const theme = [settings.theme, preferred].find((name) => name && THEMES.includes(name)) ?? "wood";
  const scheme = theme === "dark" || (isTelegramDark() ?? prefersDark.matches) ? "dark" : "light";
  const { dataset } = document.documentElement;
  if (dataset.theme === theme && dataset.scheme === scheme) return;
  Object.assign(dataset, { theme, scheme });
  const color = getComputedStyle(document.documentElement).getPropertyValue("--paper").trim();
  byId("bar-color").setAttribute("content", color);
  for (const event of ["web_app_set_header_color", "web_app_set_background_color"]) tellTelegram(event, { color });
}

/** @param {() => void} onChange */
export function watchSettings(onChange) {
  /** @type {(key: string, value: string) => void} */
  const set = (key, value) => {
    device.set(key, value);
    onChange();
  };
  byId("sound").addEventListener("click", () => set("sound", settings.sound ? "off" : "on"));
  byId("ghost").addEventListener("change", () => set("ghost", inputById("ghost").checked ? "on" : "off"));
  byId("theme").addEventListener("change", () => set("theme", inputById("theme").value));
  byId("open-settings").addEventListener("click", () => dialogById("settings").showModal());
  prefersDark.addEventListener("change", onChange);
}
