// What the browser keeps. A framed page may be denied storage, and then remembers only until it is closed.

/** @param {() => Storage} storage */
function open(storage) {
  /** @type {Map<string, string | undefined>} */
  const memory = new Map();
  return {
    /** @param {string} key */
    get(key) {
      try {
        return memory.has(key) ? memory.get(key) : (storage().getItem(`gomoku.${key}`) ?? undefined);
      } catch {
        return undefined;
      }
    },
    /**
     * @param {string} key
     * @param {string | undefined} value
     */
    set(key, value) {
      memory.set(key, value);
      try {
        if (value === undefined) storage().removeItem(`gomoku.${key}`);
        else storage().setItem(`gomoku.${key}`, value);
      } catch {
        // It is in memory.
      }
    },
  };
}

/** Settings, for every game. */
export const device = open(() => localStorage);
/** What must outlast a reload. */
export const tab = open(() => sessionStorage);
