/** @import { Profile } from "../protocol/competing.js" */
import { profileSections } from "../compete/profile.js";
import { read } from "../compete/shared.js";
import { fill, h } from "../lib/dom.js";
import { isolate } from "../lib/format.js";
import { currentGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { report } from "../ui/report.js";

/**
 * @param {HTMLElement} main
 * @param {string} id
 */
export default async function player(main, id) {
  if (id === currentGuest()?.id) return location.replace(url("/me"));
  /** @type {Profile} */
  const profile = await read(`/players/${id}`);
  setTitle(isolate(profile.name));
  main.className = "stack";
  const flag = button(phrase("report.name"), () => report(id), { class: "quiet small", icon: "flag" });
  fill(main, profileSections(profile), h("div", { class: "row" }, flag));
}
