// Starts the page, and follows the choice of member and language.

import { chooseLook, fetchSetup, hangUp, listen } from "./api.js";
import { byId } from "./dom.js";
import { dropSecondClicks } from "./double-click.js";
import { showFrame, showPings, showStarters } from "./frame.js";
import { applyUpdate, shownMessages } from "./log.js";
import { showNote } from "./note.js";
import { chooseLanguage, chooseMember, session } from "./session.js";

function connect() {
  listen(async (update, isCurrent) => {
    await applyUpdate(update, isCurrent);
    showPings(shownMessages());
  });
}

async function load() {
  const setup = await fetchSetup();
  if (!setup) return;
  const { language, members, words } = setup;
  Object.assign(session, { language, members, words });
  sessionStorage.setItem("language", language); // so that a choice in another tab does not change this one
  if (!members.some(({ id }) => id === session.member)) chooseMember(members[0].id);
  showFrame(setup.languages);
  connect();
}

byId("members").addEventListener("change", ({ target }) => {
  chooseMember(target.value);
  showStarters();
  connect();
});

byId("looks").addEventListener("change", ({ target }) => chooseLook(target.value));

byId("language").addEventListener("change", ({ target }) => {
  chooseLanguage(target.value);
  load();
});

dropSecondClicks(() => showNote(session.words["web.double-click"]));

// A browser allows a site six connections, which forgotten tabs would use up.
document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : connect()));

await load();
