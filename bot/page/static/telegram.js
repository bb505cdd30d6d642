// The page as a Telegram Mini App. Telegram's own script is not needed for so little.

import { tab } from "./store.js";

const fragment = new URLSearchParams(location.hash.slice(1));

/** What Telegram has signed, if it has just opened the page. Only the bot can check it. */
export const signedData = fragment.get("tgWebAppData");

const signed = new URLSearchParams(signedData ?? "");

/**
 * @param {string | null} json
 * @param {string} name
 */
function field(json, name) {
  try {
    const value = JSON.parse(json ?? "")[name];
    return typeof value === "string" ? value : undefined;
  } catch {
    return undefined;
  }
}

// The fragment is taken out of the address, so a reload finds these in the tab.
if (signedData) {
  tab.set("telegram", "on");
  tab.set("language", field(signed.get("user"), "language_code"));
  tab.set("background", field(fragment.get("tgWebAppThemeParams"), "bg_color"));
}

/** The game that a t.me link names. */
export const startGame = signed.get("start_param")?.match(/^\d+$/)?.[0];

export const telegramLanguage = tab.get("language");

/** Whether Telegram's colors are dark. It is undefined elsewhere. */
export function isTelegramDark() {
  const green = tab.get("background")?.match(/^#..(..)..$/)?.[1];
  return green === undefined ? undefined : parseInt(green, 16) < 128;
}

/**
 * Does nothing outside Telegram.
 * @param {string} eventType
 * @param {object} eventData
 */
export function tellTelegram(eventType, eventData = {}) {
  if (!tab.get("telegram")) return;
  const app = /** @type {{TelegramWebviewProxy?: {postEvent(name: string, json: string): void}}} */ (window).TelegramWebviewProxy;
  if (app) app.postEvent(eventType, JSON.stringify(eventData));
  else if (parent !== window) parent.postMessage(JSON.stringify({ eventType, eventData }), "https://web.telegram.org");
}

export function startMiniApp() {
  tellTelegram("web_app_ready");
  tellTelegram("web_app_expand");
  tellTelegram("web_app_setup_swipe_behavior", { allow_vertical_swipe: false }); // or dragging the ghost stone would close the board
}
