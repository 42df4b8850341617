/** @import { Profile } from "../protocol/competing.js" */
import { profileSections } from "../compete/profile.js";
import { fill, h, saveFile, setText } from "../lib/dom.js";
import { apiAsGuest, currentGuest, ensureGuest, onGuestChange, setGuest } from "../lib/identity.js";
import { linkTo } from "../lib/links.js";
import { url } from "../lib/paths.js";
import { unstored } from "../lib/storage.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { button, copyLink } from "../ui/controls.js";
import { confirm, openDialog } from "../ui/dialog.js";
import { showProblem } from "../ui/problem.js";
import { hasRecoveryCode, makeRecoveryCode } from "../ui/recovery.js";
import { askTransferCode } from "../ui/transfer.js";

/** @param {HTMLElement} main */
export default async function me(main) {
  setTitle(phrase("me.title"));
  const { id, name } = await ensureGuest();
  /** @type {Profile} */
  const profile = await apiAsGuest("GET", `/players/${id}`);
  const { has, card } = await recovery();
  /** @type {{ stars: number[] }} */
  const { stars } = await apiAsGuest("GET", "/players/me/stars");
  const hasSomethingToLose = has || profile.since || stars.some(Boolean);
  const shareLink = () => copyLink(`/p/${id}`);
  main.className = "stack";
  fill(
    main,
    unstored() && h("p", { class: "error" }, phrase("app.unstored")),
    profileSections({ ...profile, name }),
    h(
      "div",
      { class: "round-lists" },
      hasSomethingToLose && card,
      section(
        phrase("me.device"),
        phrase("me.device.about"),
        button(phrase("me.showCode"), showCode),
        button(phrase("me.enterCode"), () => askTransferCode(() => location.reload())),
      ),
      section(
        phrase("me.data"),
        phrase("me.data.about"),
        profile.since ? button(phrase("copy.link"), shareLink, { icon: "link" }) : undefined,
        button(phrase("me.download"), download, { icon: "download" }),
        button(phrase("me.delete"), erase, { class: "danger" }),
      ),
    ),
  );
  onGuestChange(() => setText(main.querySelector("h1 bdi") ?? h("i"), currentGuest()?.name ?? name));
  addEventListener("guestdeleted", () =>
    showProblem(main, phrase("ending.player_deleted"), phrase("ending.player_deleted.about")),
  );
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

async function recovery() {
  const has = await hasRecoveryCode();
  const label = h("span", {}, has ? phrase("recovery.replace") : phrase("recovery.make"));
  const make = async () => (await makeRecoveryCode()) && setText(label, phrase("recovery.replace"));
  const action = button(label, make, { class: has ? "" : "primary", icon: "lock" });
  return { has, card: section(phrase("recovery.title"), phrase("recovery.about"), action) };
}

async function showCode() {
  /** @type {{ code: string }} */
  const { code } = await apiAsGuest("POST", "/players/me/transfer", {});
  openDialog(
    phrase("me.yourCode"),
    h("p", {}, phrase("me.codeSteps", { link: linkTo("/me") })),
    h("p", { class: "transfer-code" }, code),
    h("p", { class: "muted" }, phrase("me.codeTerms")),
  );
}

async function download() {
  const data = JSON.stringify(await apiAsGuest("GET", "/players/me/export"), null, 2);
  saveFile(new Blob([data], { type: "application/json" }), "lightsout-player.json");
}

async function erase() {
  const loss = phrase("me.delete.cost");
  if (!(await confirm(phrase("me.delete.ask"), loss, phrase("me.delete.verb")))) return;
  await apiAsGuest("DELETE", "/players/me");
  setGuest(undefined);
  location.assign(url("/"));
}
