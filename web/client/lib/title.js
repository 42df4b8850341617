import { site } from "./site.js";
import { phrase } from "./words.js";

let title = document.title;
/** What has happened while the tab was out of sight. */
let alert = "";

function render() {
  document.title = alert ? `● ${alert} · ${title}` : title;
}

/** @param {string} text */
export function setTitle(text) {
  title = `${text} · ${site.name ?? phrase("app.name")}`;
  render();
}

/** @param {string} text leads the title of a hidden tab until it is looked at */
export function alertInTitle(text) {
  if (!document.hidden) return;
  alert = text;
  render();
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  alert = "";
  render();
});
