// The page's side of the HTTP interface. wire.go has the shape of a message.

import { byId } from "./dom.js";
import { session } from "./session.js";

const RETRY_MS = 1000;

/** @type {EventSource | undefined} */
let stream;
let retry;

function notify(key) {
  byId("notice").textContent = session.words[key] ?? "";
}

/** Resolves to the answer, or to undefined once the visitor has been told that there is none. */
async function call(path, options) {
  try {
    const response = await fetch(`/api/${path}`, options);
    notify(response.ok ? undefined : "refusal.panic");
    return response.ok ? await response.json() : undefined;
  } catch {
    notify("web.offline");
  }
}

function act(path, body) {
  const { member, language } = session;
  return call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ member, language, ...body }),
  });
}

export const fetchSetup = () => call(`setup?${new URLSearchParams({ language: session.language })}`);
export const send = (line, file) => act("send", { line, file });
export const press = (message, control, choice) => act("press", { message, control, choice });
export const chooseLook = (look) => act("look", { look });
export const complete = (line) => act("complete", { line });

/** Passes on what the member sees, one update at a time, in place of any earlier stream. */
export function listen(apply) {
  hangUp();
  const { member, language } = session;
  const source = (stream = new EventSource(`/api/events?${new URLSearchParams({ member, language })}`));
  let applied = Promise.resolve();
  let first = true;
  source.onopen = () => notify();
  source.onmessage = ({ data }) => {
    const update = { ...JSON.parse(data), first };
    first = false;
    applied = applied.then(() => apply(update, () => source === stream)).catch(reportError);
  };
  // Some browsers give up on a refused connection, so the retry is ours.
  source.onerror = () => {
    hangUp();
    notify("web.offline");
    retry = setTimeout(listen, RETRY_MS, apply);
  };
}

export const isConnected = () => stream?.readyState === EventSource.OPEN;

export function hangUp() {
  clearTimeout(retry);
  stream?.close();
  stream = undefined;
}
