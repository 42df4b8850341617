import { h } from "../lib/dom.js";
import { url } from "../lib/paths.js";
import { phrase } from "../lib/words.js";

/** @param {("legal" | "privacy")[]} notices those that the operator has published */
export const footer = (notices) =>
  h(
    "footer",
    { class: "legal" },
    notices.map((name) => h("a", { href: url(`/${name}`) }, phrase(`notice.${name}`))),
  );
