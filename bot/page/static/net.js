// Requests that are tried again until the bot answers, and its stream of events.

/** The address that the bot's routes are under. */
export const root = new URL("..", import.meta.url);

const ANSWER_MS = 10_000;
/** The bot sends a heartbeat more than twice as often. */
const SILENCE_MS = 45_000;
const FIRST_PAUSE_MS = 400;
const LONGEST_PAUSE_MS = 5000;

/** The bot has said no, and would say so again. */
export class Refusal extends Error {}

/** The bot, or a proxy before it, cannot answer now. */
class Busy extends Error {
  /** @param {Response} response */
  constructor(response) {
    super(response.statusText);
    this.waitMs = Math.min(Number(response.headers.get("Retry-After")) || 0, 60) * 1000;
  }
}

/** @type {Set<() => void>} */
const pauses = new Set();

/** Ends every pause between tries, because the network may be back. */
export function retryNow() {
  for (const end of pauses) end();
}

/**
 * Waits before another try. Chance spreads out the pages that one restart has cut off.
 * @param {number} failures
 * @param {unknown} error
 */
export async function pause(failures, error) {
  if (error instanceof Busy) await new Promise((resolve) => setTimeout(resolve, error.waitMs));
  await new Promise((resolve) => {
    const end = () => resolve(pauses.delete(end));
    pauses.add(end);
    setTimeout(end, Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2));
  });
}

/**
 * @param {string} path
 * @param {RequestInit} init
 */
async function request(path, init) {
  const response = await fetch(new URL(path, root), init);
  if (response.ok) return response;
  // A proxy may answer anything while the bot is down, 404 too.
  throw [400, 403, 413].includes(response.status) ? new Refusal(response.statusText) : new Busy(response);
}

/**
 * Resolves to a route's JSON, however many tries that takes. It rejects only with a Refusal.
 * @param {string} path
 * @param {RequestInit} init
 * @param {() => void} [onFailure]
 */
export async function insist(path, init, onFailure) {
  for (let failures = 0; ; failures++) {
    try {
      return await (await request(path, { ...init, signal: AbortSignal.timeout(ANSWER_MS) })).json();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      onFailure?.();
      await pause(failures, error);
    }
  }
}

/**
 * Reads server-sent events until the stream ends, falls silent or is aborted. EventSource cannot send a header.
 * @param {string} path
 * @param {HeadersInit} headers
 * @param {AbortController} connection
 * @param {(name: string, data: string) => void} onEvent
 */
export async function readEvents(path, headers, connection, onEvent) {
  let watchdog = setTimeout(() => connection.abort(), ANSWER_MS);
  try {
    const { body } = await request(path, { headers, signal: connection.signal, cache: "no-store" });
    const reader = /** @type {NonNullable<typeof body>} */ (body).pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; ; ) {
      const { done, value } = await reader.read();
      if (done) return;
      clearTimeout(watchdog);
      watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
      const events = (rest + value).split("\n\n");
      rest = events.pop() ?? "";
      for (const event of events) {
        const lines = event.split("\n");
        const field = (/** @type {string} */ name) => lines.find((line) => line.startsWith(name))?.slice(name.length).trim() ?? "";
        onEvent(field("event:"), field("data:"));
      }
    }
  } finally {
    clearTimeout(watchdog);
    connection.abort();
  }
}
