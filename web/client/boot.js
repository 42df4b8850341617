// The one classic script, which every document has inline. It sets the theme before the first paint, and imports nothing
// statically, so that it still runs when the rest cannot be loaded.
const RETRIES = 5;
const root = document.documentElement;
const offered = root.dataset.languages?.split(" ") ?? [];

/** @returns {import("./lib/storage.js").Saved} */
function saved() {
  try {
    return history.state?.saved ?? { ...JSON.parse(localStorage.getItem("lightsout") ?? "{}") };
  } catch {
    return {}; // Storage is blocked or damaged, so the system's choices stand.
  }
}

function isRecentEnough() {
  // OBS shows the overlay in an older Chromium, so that page does without these.
  if (root.dataset.page === "overlay") return true;
  return CSS.supports("selector(:has(a))") && matchMedia("(width >= 0px)").matches && "toSorted" in [];
}

/** @param {string | undefined} chosen */
function chooseLocale(chosen) {
  const languageOf = (/** @type {string} */ tag) => tag.split(/[^a-z]/)[0];
  const language = [chosen ?? "", ...navigator.languages].map(languageOf).find((each) => offered.includes(each));
  root.lang = language ?? "en";
  // The browser's own variant of the language knows how its country writes numbers and dates.
  return navigator.languages.find((tag) => languageOf(tag) === root.lang && isLocale(tag)) ?? root.lang;
}

/** @param {string} tag may be the system's own name for one, such as en-US@posix, which Intl refuses */
function isLocale(tag) {
  try {
    return Boolean(new Intl.Locale(tag));
  } catch {
    return false;
  }
}

/**
 * @param {string} locale
 * @param {string[]} others languages to fall back on
 */
function loadPage(locale, others) {
  const { loadFailures = 0, ...state } = history.state ?? {};
  const files = [`pages/${root.dataset.page}.js`, `words/${root.dataset.page}/${root.lang}.js`];
  Promise.all(files.map((file) => import(`${root.dataset.assets}/${file}`))).then(
    ([page, words]) => {
      history.replaceState(state, "");
      page.default({ locale, phrases: words.default }, early);
    },
    (error) => {
      if (others.length > 0) return loadPage(chooseLocale(others[0]), others.slice(1));
      // During an upgrade a page can get files from two releases. A reload gets them from one.
      console.warn(error);
      history.replaceState({ ...state, loadFailures: loadFailures + 1 }, "");
      if (loadFailures < RETRIES) setTimeout(() => location.reload(), 500 * 2 ** loadFailures);
      else root.dataset.trouble = "not-loaded";
    },
  );
}

/** @returns {import("./lib/head-start.js").HeadStart} what a room's page would ask for as soon as it ran */
function startEarly() {
  const { sockets, guests } = root.dataset;
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: "{}" };
  return {
    socket: sockets
      ? new WebSocket(location.origin.replace(/^http/, "ws") + sockets + location.pathname.replace(/.*\//, ""))
      : undefined,
    guest:
      guests && !guest && !spares
        ? fetch(guests, request)
            .then((answer) => (answer.ok ? answer.json() : undefined))
            .catch(() => undefined)
        : undefined,
  };
}

// A browser may skip the transition between two pages, and would report that as an error.
addEventListener("pagereveal", ({ viewTransition }) => viewTransition?.ready.catch(() => {}));

// A page from the back/forward cache is as it was left, which may no longer be true.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const { theme, language, guest, spares } = saved();
root.dataset.theme = theme ?? (matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark");
const locale = chooseLocale(language);
// With no network, the only words at hand are those that were last in use.
const fallbacks = root.dataset.page === "offline" ? offered.filter((each) => each !== root.lang) : [];
const early = isRecentEnough() ? startEarly() : {};
if (isRecentEnough()) loadPage(locale, fallbacks);
else root.dataset.trouble = "too-old";

export {};
