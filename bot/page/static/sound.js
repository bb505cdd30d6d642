// The page's sounds, which are computed and not loaded.

import { settings } from "./settings.js";

/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only once the player has done something.
for (const type of ["click", "keydown"]) addEventListener(type, wake, { capture: true });

function wake() {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
}

/**
 * A tone that dies away.
 * @param {number} hertz
 * @param {number} volume
 * @param {number} seconds
 */
function strike(hertz, volume, seconds, delay = 0) {
  if (!settings.sound || !audio || (audio.state !== "running" && !navigator.userActivation?.isActive)) return;
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { frequency: hertz });
  const level = new GainNode(audio, { gain: 0 });
  level.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.002).exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(level).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

/** A stone on wood: a low knock under short, unrelated overtones. */
export function playStone() {
  strike(420, 0.35, 0.09);
  strike(1130, 0.25, 0.05);
  strike(2710, 0.15, 0.03);
}

export function playEnd() {
  [523, 659, 784].forEach((hertz, i) => strike(hertz, 0.15, 0.7, 0.15 + i * 0.12));
}

/** Something other than a move waits for the player. */
export function playCall() {
  strike(880, 0.15, 0.4);
}
