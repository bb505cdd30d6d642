// The game record that goes with the next line: picked, or dropped on the page.

import { byId } from "./dom.js";

// More than the bot reads, so that it refuses a larger file in its own words.
const MOST_BYTES = 400_000;

const picker = byId("file");
const chip = byId("attachment");

/** @type {File | undefined} */
let attached;

function attach(file) {
  attached = file;
  chip.hidden = !file;
  chip.firstElementChild.textContent = file?.name ?? "";
  picker.value = "";
}

export const detach = () => attach(undefined);

export function onAttach(listener) {
  const take = ([file]) => {
    if (!file) return;
    attach(file);
    listener();
  };
  picker.addEventListener("change", () => take(picker.files));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer.files);
  });
}

/** Resolves to the file as the bot takes it, if there is one. */
export async function attachedFile() {
  if (!attached) return undefined;
  const { name } = attached;
  const bytes = new Uint8Array(await attached.slice(0, MOST_BYTES).arrayBuffer());
  return { name, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

byId("attach").addEventListener("click", () => picker.click());
chip.lastElementChild.addEventListener("click", () => {
  detach();
  byId("line").focus();
});
