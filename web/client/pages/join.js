import { codeForm } from "../event/code-form.js";
import { askToSteer } from "../event/steering.js";
import { fill, h } from "../lib/dom.js";
import { url } from "../lib/paths.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";

/**
 * The short address on an event's big screen. With ?host=ROOM it is where the host's second device begins.
 * @param {HTMLElement} main
 * @param {string} code
 */
export default async function join(main, code) {
  const hosted = new URLSearchParams(location.search).get("host");
  if (hosted) return void askToSteer(main, hosted);
  const title = phrase("join.title");
  const form = codeForm({ value: decodeURIComponent(code) });
  setTitle(title);
  fill(main, h("div", { class: "problem stack" }, h("h1", {}, title), form.element));
  form.input.focus();
  // Back from the room must not lead into it again.
  history.replaceState(history.state, "", url("/j"));
  if (code) await form.join();
}
