/** @import { SavedList } from "../lib/storage.js" */
/** @import { PlaylistItem } from "../protocol/types.js" */

import { load, save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { toast } from "../ui/notices.js";
import { roundPicture } from "./round.js";

const MAX_SAVED = 20;

export const savedLists = () => load().lists ?? [];

/** @param {SavedList} list replaces the one of its name */
export function saveList(list) {
  save({ lists: [list, ...savedLists().filter(({ name }) => name !== list.name)].slice(0, MAX_SAVED) });
}

/** @param {string} name */
export function forgetList(name) {
  save({ lists: savedLists().filter((list) => list.name !== name) });
}

/** @param {PlaylistItem[]} playlist as the fragment of a link, so that it outlives this browser's storage */
export const listFragment = (playlist) => `#${new URLSearchParams({ list: JSON.stringify(playlist) })}`;

/** The list in the page's own fragment, if there is one. The server checks its rounds. */
export function linkedList() {
  const text = new URLSearchParams(location.hash.slice(1)).get("list");
  if (!text) return undefined;
  try {
    /** @type {PlaylistItem[]} */
    const playlist = JSON.parse(text);
    for (const item of playlist) roundPicture(item);
    return playlist;
  } catch {
    toast(phrase("playlist.damaged"), "error");
    return undefined;
  }
}
