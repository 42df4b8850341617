/**
 * The lower-case letter of a shortcut. On a layout without Latin letters, it is the one at that place on a US keyboard.
 * @param {KeyboardEvent} event
 */
export function letterOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  return (/^\p{L}$/u.test(key) && /^Key([A-Z])$/.exec(code)?.[1].toLowerCase()) || "";
}

/** @param {KeyboardEvent} event */
export const isUndoKey = (event) =>
  !event.altKey && !event.repeat && letterOf(event) === (event.ctrlKey || event.metaKey ? "z" : "u");

/**
 * Whether a letter was pressed by itself, and just now.
 * @param {KeyboardEvent} event
 * @param {string} letter
 */
export const isKey = (event, letter) =>
  !(event.altKey || event.ctrlKey || event.metaKey || event.repeat) && letterOf(event) === letter;
