/** @import { Profile } from "../protocol/competing.js" */
import { profileSections } from "../compete/profile.js";
import { ownGroups } from "../compete/shared.js";
import { addProgress, progress } from "../levels/progress.js";
import { fill, h, saveFile, setText } from "../lib/dom.js";
import { sentences } from "../lib/format.js";
import {
  apiAsGuest,
  currentGuest,
  ensureGuest,
  onGuestChange,
  onGuestEnd,
  setGuest,
  signOutOthers,
} from "../lib/identity.js";
import { linkTo } from "../lib/links.js";
import { url } from "../lib/paths.js";
import { isMember } from "../lib/site.js";
import { load, unstored } from "../lib/storage.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { askToBring } from "../members/bring.js";
import { button, copyLink, linkButton } from "../ui/controls.js";
import { confirm, openDialog } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { showProblem } from "../ui/problem.js";
import { hasRecoveryCode, makeRecoveryCode } from "../ui/recovery.js";
import { askCode } from "../ui/transfer.js";

/** @param {HTMLElement} main */
export default async function me(main) {
  setTitle(phrase("me.title"));
  const { id, name } = await ensureGuest();
  /** @type {Promise<Profile>} */
  const askingProfile = apiAsGuest("GET", `/players/${id}`);
  /** @type {Promise<{ stars: number[] }>} */
  const askingStars = apiAsGuest("GET", "/players/me/stars");
  const [profile, { stars }, code, groups] = await Promise.all([askingProfile, askingStars, recovery(), ownGroups()]);
  const hasSomethingToLose = code.has || groups.length > 0 || profile.since || stars.some(Boolean);
  const shareLink = () => copyLink(`/p/${id}`);
  main.className = "stack";
  fill(
    main,
    unstored() && h("p", { class: "error" }, phrase("app.unstored")),
    profileSections({ ...profile, name }),
    h(
      "div",
      { class: "round-lists" },
      isMember(id) ? memberSection(id) : guestSections(),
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
  onGuestEnd((why) => showProblem(main, phrase(`ending.${why}`), phrase(`ending.${why}.about`)));

  function guestSections() {
    const comeBack = button(phrase("recovery.enter"), () => enterCode(phrase("recovery.enter")), { icon: "lock" });
    return [
      hasSomethingToLose ? code.card : section(phrase("recovery.back"), phrase("recovery.back.about"), comeBack),
      section(
        phrase("me.device"),
        phrase("me.device.about"),
        button(phrase("me.showCode"), showCode),
        button(phrase("me.enterCode"), () => enterCode(phrase("me.enterCode"))),
        button(phrase("me.signOut"), signOut),
        linkButton(phrase("handover.title"), "/not-you"),
      ),
    ];
  }

  async function signOut() {
    if (!(await confirm(phrase("me.signOut"), phrase("me.signOut.cost"), phrase("me.signOut.verb")))) return;
    await signOutOthers();
    await code.refresh();
    toast(phrase("me.signOut.done"));
  }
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

/** @param {string} member */
function memberSection(member) {
  const guest = load().spares?.at(-1);
  const bring = guest && button(phrase("site.bring.yes"), () => askToBring(guest, member));
  return section(phrase("me.device"), phrase("site.devices"), bring);
}

async function recovery() {
  const label = h("span");
  const action = button(label, async () => (await makeRecoveryCode()) && refresh(), { icon: "lock" });
  const refresh = async () => {
    const has = await hasRecoveryCode();
    setText(label, has ? phrase("recovery.replace") : phrase("recovery.make"));
    action.classList.toggle("primary", !has);
    return has;
  };
  return { has: await refresh(), card: section(phrase("recovery.title"), phrase("recovery.about"), action), refresh };
}

/** @param {string} title */
function enterCode(title) {
  const wonHere = progress();
  askCode(title, () => {
    addProgress(wonHere);
    location.reload();
  });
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
  const groups = await ownGroups();
  const loss = sentences(
    phrase("me.delete.cost"),
    groups.length > 0 && phrase("me.delete.groups"),
    groups.some(({ leads }) => leads) && phrase("me.delete.led"),
  );
  if (!(await confirm(phrase("me.delete.ask"), loss, phrase("me.delete.verb")))) return;
  await apiAsGuest("DELETE", "/players/me");
  setGuest(undefined);
  location.assign(url("/"));
}
