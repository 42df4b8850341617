import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { currentPath } from "../lib/paths.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";

/**
 * The operator's legal or privacy notice. It is plain text, in which a line that starts with # is a heading.
 * @param {HTMLElement} main
 */
export default async function notice(main) {
  const name = currentPath() === "/privacy" ? "privacy" : "legal";
  const title = phrase(`notice.${name}`);
  setTitle(title);
  /** @type {{ text: string }} */
  const { text } = await api("GET", `/notices/${name}`);
  const blocks = text
    .split(/^(#+ .*)$|\n\s*\n/m)
    .filter((block) => block?.trim())
    .map((block) => (/^#+ /.test(block) ? h("h2", {}, block.replace(/^#+ /, "")) : h("p", {}, block.trim())));
  fill(main, h("article", { class: "stack notice" }, h("h1", {}, title), blocks));
}
