// The game record that goes with the next line: picked, or dropped on the page.

import { byId } from "./dom.js";

// More than the bot reads, so that it refuses a larger file in its own words.
const MOST_BYTES = 400_000;

const picker = byId("file");
const chip = byId("attachment");

/** @type {{name: string, data: string} | undefined} the file as the bot takes it */
let attached;

function attach(file) {
  attached = file;
  chip.hidden = !file;
  chip.firstElementChild.textContent = file?.name ?? "";
  picker.value = "";
}

export const detach = () => attach(undefined);

export function onAttach(listener) {
  // The file is read at once, because a browser refuses to read one that has changed since it was picked.
  const take = async ([file]) => {
    if (!file) return;
    attach(await read(file).catch(() => undefined)); // a dropped folder cannot be read
    if (attached) listener();
  };
  picker.addEventListener("change", () => take(picker.files));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer.files);
  });
}

export const attachedFile = () => attached;

/** @param {File} file */
async function read(file) {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  return { name: file.name, data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

byId("attach").addEventListener("click", () => picker.click());
chip.lastElementChild.addEventListener("click", () => {
  detach();
  byId("line").focus();
});
