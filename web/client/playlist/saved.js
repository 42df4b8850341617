/** @import { SavedList } from "../lib/storage.js" */
/** @import { PlaylistItem } from "../protocol/types.js" */

import { Problem } from "../lib/api.js";
import { load, save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { toast } from "../ui/notices.js";
import { roundPicture } from "./round.js";

const MAX_NAMED = 50;
const MAX_UNNAMED = 10;

/**
 * Where someone's own lists are kept.
 * @typedef {object} Shelf
 * @property {() => SavedList[]} lists the newest first
 * @property {(list: SavedList) => unknown} keep in place of the one of its name
 * @property {(name: string) => unknown} forget
 */

/** @type {Shelf} Only an unnamed list ever makes way for another. */
export const ownShelf = {
  lists: () => load().lists ?? [],
  keep(list) {
    const lists = [list, ...ownShelf.lists().filter(({ name }) => name !== list.name)];
    const unnamed = lists.filter((each) => each.unnamed);
    if (lists.length - unnamed.length > MAX_NAMED) throw new Problem(phrase("playlist.tooMany", { max: MAX_NAMED }));
    save({ lists: lists.filter((each) => unnamed.indexOf(each) < MAX_UNNAMED) });
  },
  forget: (name) => save({ lists: ownShelf.lists().filter((list) => list.name !== name) }),
};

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
