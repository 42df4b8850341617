import { onEachGesture } from "./gesture.js";
import { load } from "./storage.js";

/** Each sound is a few notes, as semitones from A4, and the seconds between them. */
const SOUNDS = {
  press: { notes: [3], step: 0.05, volume: 0.12 },
  other: { notes: [-9], step: 0.05, volume: 0.04 },
  refused: { notes: [-14, -17], step: 0.08, volume: 0.12 },
  tick: { notes: [0], step: 0.08, volume: 0.1 },
  go: { notes: [12], step: 0.2, volume: 0.12 },
  notice: { notes: [10, 15], step: 0.06, volume: 0.05 },
  district: { notes: [7, 12, 19], step: 0.07, volume: 0.1 },
  win: { notes: [3, 7, 10, 15, 19], step: 0.09, volume: 0.12 },
  lose: { notes: [3, -2, -6], step: 0.14, volume: 0.1 },
};

const MIN_GAP_MS = 45;

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<string, number>} */
const lastPlayed = new Map();

export const soundOn = () => load().sound ?? true;

function wakeAudio() {
  context ??= new AudioContext();
  // iOS leaves it "interrupted" after the screen was locked.
  if (context.state !== "running") context.resume();
  return context;
}

/** Lets the page sound from the first gesture on, whatever that was for, so that a countdown is heard. */
export function prepareSound() {
  onEachGesture(() => soundOn() && wakeAudio());
}

/**
 * @param {keyof typeof SOUNDS} name
 * @param {number} [shift] in semitones
 */
export function play(name, shift = 0) {
  const now = performance.now();
  if (now - (lastPlayed.get(name) ?? -MIN_GAP_MS) < MIN_GAP_MS) return;
  // A hidden tab plays alerts, but not the sound of other players' presses.
  if (document.hidden && name === "other") return;
  lastPlayed.set(name, now);
  // Before a first gesture a browser would hold the notes back, and later play them all at once.
  if (!soundOn() || navigator.userActivation?.hasBeenActive === false) return;
  const audio = wakeAudio();
  const { notes, step, volume } = SOUNDS[name];
  for (const [index, note] of notes.entries()) {
    const start = audio.currentTime + index * step;
    const end = start + step * 3.5;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** ((note + shift) / 12) });
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.005);
    envelope.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

const PENTATONIC = [0, 2, 4, 7, 9, 12, 14, 16];

/**
 * A press's note, which depends on its cell so that play makes a tune.
 * @param {{ x: number, y: number }} cell
 */
export function playPress({ x, y }) {
  play("press", PENTATONIC[(x + y) % PENTATONIC.length]);
}
