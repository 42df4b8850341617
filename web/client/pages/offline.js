// The page that the service worker shows at any address while the server does not answer.
/** @import { Page } from "../main.js" */
/** @import { OFFLINE_ROUTES } from "../offline/routes.js" */

import { hero } from "../home/hero.js";
import { fill, h } from "../lib/dom.js";
import { currentPath, url } from "../lib/paths.js";
import { load } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { routeOf } from "../offline/routes.js";
import { button, linkButton } from "../ui/controls.js";
import { toast } from "../ui/notices.js";
import { showProblem } from "../ui/problem.js";
import learn from "./learn.js";
import level from "./level.js";
import levels from "./levels.js";
import puzzle from "./puzzle.js";

/** @satisfies {Record<(typeof OFFLINE_ROUTES)[number], [name: string, page: Page]>} */
const PAGES = {
  "/": ["home", home],
  "/levels": ["levels", levels],
  "/levels/*": ["level", level],
  "/learn": ["learn", learn],
  "/b/*": ["puzzle", puzzle],
};

/** @type {Page} */
export default function offline(main, param) {
  if (currentPath() === "/offline") return location.replace(url("/"));
  const root = document.documentElement;
  if ((load().language ?? root.lang) !== root.lang) toast(phrase("offline.language"));
  const found = new Map(Object.entries(PAGES)).get(routeOf(currentPath()));
  if (!found) return needsNetwork(main);
  const [pageName, page] = found;
  root.dataset.page = pageName;
  return page(main, param);
}

/** @param {HTMLElement} main gets the front page's ways to play that need no server */
function home(main) {
  addEventListener("online", () => location.reload());
  const retry = h(
    "button",
    { type: "button", class: "inline", onclick: () => location.reload() },
    phrase("problem.retry"),
  );
  fill(
    main,
    hero(
      linkButton(phrase("home.levels"), "/levels", { icon: "star" }),
      linkButton(phrase("home.learn"), "/learn", { icon: "book" }),
      h("p", { class: "muted fine" }, phrase("offline.about"), " ", retry),
    ),
  );
}

/** @param {HTMLElement} main */
function needsNetwork(main) {
  addEventListener("online", () => location.reload());
  showProblem(
    main,
    phrase("offline.title"),
    phrase("offline.about"),
    linkButton(phrase("offline.levels"), "/levels", { class: "primary", icon: "star" }),
    button(phrase("problem.retry"), () => location.reload()),
  );
}
