/** @import { Profile } from "../compete/types.js" */
/** @import { Guest } from "../game/types.js" */
import { profileSections } from "../compete/profile.js";
import { api } from "../lib/api.js";
import { fill, h, setText, setTitle } from "../lib/dom.js";
import { apiAsGuest, chooseGuest, currentGuest, ensureGuest, onGuestChange, setGuest } from "../lib/identity.js";
import { linkTo } from "../lib/links.js";
import { button, copy, field } from "../ui/controls.js";
import { confirm, formDialog, openDialog } from "../ui/dialog.js";

/** @param {HTMLElement} main */
export default async function me(main) {
  setTitle("Your page");
  const { id, name } = await ensureGuest();
  /** @type {Profile} */
  const profile = await apiAsGuest("GET", `/players/${id}`);
  const shareLink = async () => copy(await linkTo(`/p/${id}`));
  main.className = "stack";
  fill(
    main,
    profileSections({ ...profile, name }),
    h(
      "div",
      { class: "round-lists" },
      section(
        "Another device",
        "There is no account: this browser holds your key. A code lets another one be you too.",
        button("Show a code", showCode),
        button("Enter a code", enterCode),
      ),
      section(
        "Your data",
        "Your name, ratings and rounds are public. They are deleted if you stay away for long.",
        profile.since ? button("Copy link", shareLink, { icon: "link" }) : undefined,
        button("Download", download, { icon: "download" }),
        button("Delete", erase, { class: "danger" }),
      ),
    ),
  );
  onGuestChange(() => setText(main.querySelector("h1 bdi") ?? h("i"), currentGuest()?.name ?? name));
}

/**
 * @param {string} title
 * @param {string} text
 * @param {...(HTMLElement | undefined)} actions
 */
function section(title, text, ...actions) {
  const card = h("div", { class: "card stack" }, h("p", { class: "muted" }, text), h("div", { class: "row" }, actions));
  return h("section", { class: "stack" }, h("h2", {}, title), card);
}

async function showCode() {
  /** @type {{ code: string }} */
  const { code } = await apiAsGuest("POST", "/players/me/transfer", {});
  openDialog(
    "Your code",
    h("p", {}, `On the other device, open ${await linkTo("/me")} and choose Enter a code.`),
    h("p", { class: "transfer-code" }, code),
    h("p", { class: "muted" }, "It works once, for five minutes. Whoever enters it can play as you."),
  );
}

function enterCode() {
  const input = h("input", {
    required: true,
    autofocus: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const warning = h("p", { class: "muted" }, "This browser becomes that player, and forgets the one that it is now.");
  formDialog("Enter a code", [field("Code", input), warning], "Switch player", async () => {
    /** @type {Guest} */
    const guest = await api("POST", "/players/transfer", { body: { code: input.value } });
    chooseGuest(guest);
    location.reload();
  });
}

async function download() {
  const data = JSON.stringify(await apiAsGuest("GET", "/players/me/export"), null, 2);
  const href = URL.createObjectURL(new Blob([data], { type: "application/json" }));
  h("a", { href, download: "lightsout-player.json" }).click();
}

async function erase() {
  const loss = "Your ratings, times and streak go for good, on every device, and replays lose your name.";
  if (!(await confirm("Delete your player?", loss, "Delete for good"))) return;
  await apiAsGuest("DELETE", "/players/me");
  setGuest(undefined);
  location.assign("/");
}
