/** @import { SavedList } from "../lib/storage.js" */
/** @import { Shelf } from "../playlist/saved.js" */
/** @import { Group } from "../protocol/groups.js" */
import { h } from "../lib/dom.js";
import { apiAsGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";

/**
 * The lists that a group keeps for its leaders.
 * @param {string} id
 * @returns {Promise<Shelf>}
 */
export async function groupShelf(id) {
  const path = `/groups/${id}/lists`;
  /** @type {SavedList[]} */
  let lists = [];
  const refresh = async () => {
    ({ lists } = /** @type {{ lists: SavedList[] }} */ (await apiAsGuest("GET", path)));
  };
  await refresh();
  return {
    lists: () => lists,
    keep: ({ name, playlist }) => apiAsGuest("POST", path, { name, playlist }).then(refresh),
    forget: (name) => apiAsGuest("DELETE", `${path}?${new URLSearchParams({ name })}`).then(refresh),
  };
}

/** The group that a page with ?group=ID sets a game up for: its id, its lists, and a way back to it. */
export async function chosenGroup() {
  const id = encodeURIComponent(new URLSearchParams(location.search).get("group") ?? "");
  if (!id) return undefined;
  /** @type {Promise<Group>} */
  const asking = apiAsGuest("GET", `/groups/${id}`);
  const [{ name }, shelf] = await Promise.all([asking, groupShelf(id)]);
  return { id, shelf, link: h("a", { class: "eyebrow", href: url(`/g/${id}`) }, h("bdi", {}, name)) };
}
