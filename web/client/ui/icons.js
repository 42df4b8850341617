import { svg } from "../lib/dom.js";

const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

/** Strokes on a 24-unit square. */
const PATHS = {
  back: "M18 5v14l-9-7zM6 5v14",
  bolt: "M13 3 5 14h6l-1 7 9-11h-6z",
  book: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  bot: "M5 9h14v10H5zM12 9V5M9 13v2M15 13v2M2 13v2M22 13v2",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  chat: "M4 5h16v11h-9l-5 4v-4H4z",
  check: "m5 13 4 4L19 7",
  city: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  crown: "M4 18 3 7l5 4 4-6 4 6 5-4-1 11z",
  download: "M12 4v11m-4-4 4 4 4-4M5 20h14",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  forward: "M6 5v14l9-7zM18 5v14",
  globe: `${RING}M3 12h18M12 3c5 5 5 13 0 18M12 3c-5 5-5 13 0 18`,
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 4 2c-1 .7-1.5 1-1.5 2M12 17v.01`,
  leave: "M10 4H5v16h5M10 12h11m-4-4 4 4-4 4",
  link: "m9 15 6-6M11 6l1-1a4.5 4.5 0 0 1 7 7l-1 1M13 18l-1 1a4.5 4.5 0 0 1-7-7l1-1",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  minus: "M5 12h14",
  moon: "M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  muted: "M4 9v6h4l5 4V5L8 9zM17 10l4 4m0-4-4 4",
  pause: "M8 5v14M16 5v14",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
  people: "M6 8a3 3 0 1 0 6 0a3 3 0 1 0-6 0M3 20c0-7 12-7 12 0M16 5a3 3 0 0 1 0 6M18 15c2 1 3 2 3 5",
  person: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M5 21c0-8 14-8 14 0",
  pin: "M12 21c-9-9-7-18 0-18s9 9 0 18M12 9v1",
  play: "M7 4v16l13-8z",
  plus: "M5 12h14M12 5v14",
  restart: "M19 8a8 8 0 1 0 1 5M20 3v5h-5",
  send: "M4 12h15m-6-7 7 7-7 7",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  share: "M4 4h16v16H4zM4 13h7V4M11 13v7M11 10h9",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  sound: "M4 9v6h4l5 4V5L8 9zM16 9c2 2 2 4 0 6M19 6c3 4 3 8 0 12",
  star: "m12 3 2.7 5.9 6.3.7-4.7 4.3 1.3 6.3-5.6-3.2-5.6 3.2 1.3-6.3L3 9.6l6.3-.7z",
  sun: "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  undo: "M8 4 4 8l4 4M4 8h10a6 6 0 0 1 0 12H9",
  up: "M12 19V5m-6 6 6-6 6 6",
  upload: "M12 15V4M8 8l4-4 4 4M5 20h14",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}
