// Who is playing, and in which language. Each tab has its own member and language.

export const session = {
  member: sessionStorage.getItem("member"),
  language: sessionStorage.getItem("language") ?? localStorage.getItem("language") ?? navigator.languages.join(),
  /** @type {{id: string, name: string}[]} */
  members: [],
  /** @type {Record<string, string>} by their keys in the bot's catalogue */
  words: {},
};

export const nameOf = (id) => session.members.find((member) => member.id === id).name;

export function chooseMember(id) {
  session.member = id;
  sessionStorage.setItem("member", id);
}

export function chooseLanguage(tag) {
  session.language = tag;
  localStorage.setItem("language", tag);
}
