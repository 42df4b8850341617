import { fill, h } from "../lib/dom.js";
import { currentGuest, onGuestChange, rename } from "../lib/identity.js";
import { localName } from "../lib/names.js";
import { url } from "../lib/paths.js";
import { isMember, signInAddress, site } from "../lib/site.js";
import { play, soundOn } from "../lib/sound.js";
import { save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { button, field, iconButton } from "./controls.js";
import { formDialog, INTERRUPTED, openDialog } from "./dialog.js";
import { icon } from "./icons.js";

export const MAX_NAME_LENGTH = 32;

/** The bar on every page: the way home, the player's name, the language, the sound and the theme. */
export function header() {
  const lamps = Array.from({ length: 9 }, () => h("i"));
  const brand = h(
    "a",
    { class: site.name ? "brand own" : "brand", href: url("/") },
    h("span", { class: "logo" }, lamps),
    h("span", { dir: "auto" }, site.name ?? phrase("app.name")),
  );
  return h("header", { class: "site" }, brand, nameButton(), languageButton(), soundButton(), themeButton());
}

function nameButton() {
  const name = h("bdi");
  const element = button(name, askName, { class: "quiet who", icon: "person", title: phrase("header.rename") });
  const render = () => {
    const text = localName(currentGuest()?.name ?? phrase("header.guest"));
    fill(name, text);
    element.hidden = Boolean(site.membersOnly) && mayRename();
    // Two short words fit beside the game's name on a phone. Anything longer takes its room.
    element.classList.toggle("long", !/^[ -~À-ž]{1,7}( [ -~À-ž]{1,7})?$/.test(text));
  };
  onGuestChange(render);
  render();
  return element;
}

/** A member has the name that the site gives them. */
export const mayRename = () => !isMember(currentGuest()?.id);

/** What had been typed when a round's start closed the dialog. */
let draft = "";

export const hasNameDraft = () => draft !== "";

/** @param {() => unknown} [then] */
export function askName(then) {
  const profile = h("a", { href: url("/me") }, phrase("header.profile"));
  if (!mayRename())
    return void openDialog(phrase("header.yourName"), h("p", {}, phrase("site.name")), h("p", {}, profile));
  const own = localName(currentGuest()?.name ?? "");
  const value = draft || own;
  draft = "";
  const input = h("input", { value, required: true, maxlength: MAX_NAME_LENGTH, autofocus: true, dir: "auto" });
  const signIn = site.signInUrl && h("a", { href: signInAddress(), target: "_top" }, phrase("site.signIn"));
  const dialog = formDialog(
    phrase("header.yourName"),
    [field(phrase("header.name"), input), h("p", { class: "row spread" }, profile, signIn, notYou())],
    phrase("header.save"),
    async () => {
      await rename(input.value);
      save({ named: true });
      await then?.();
    },
  );
  dialog.addEventListener("close", () => {
    if (dialog.returnValue === INTERRUPTED && input.value !== own) draft = input.value;
  });
  if (value === own) input.select();
  else input.setSelectionRange(value.length, value.length);
}

/** @param {string} [group] to whose page the next person is led */
export const notYou = (group) =>
  mayRename() && h("a", { href: url(group ? `/not-you?group=${group}` : "/not-you") }, phrase("handover.title"));

function languageButton() {
  const { lang, dataset } = document.documentElement;
  /** @param {string} language named in its own words, for someone who cannot read the page's */
  const choice = (language) => {
    const choose = () => {
      save({ language });
      location.reload();
    };
    const name = new Intl.DisplayNames(language, { type: "language" }).of(language);
    return button(name, choose, { lang: language, "aria-pressed": language === lang });
  };
  const title = phrase("header.language");
  return iconButton("globe", title, () => openDialog(title, dataset.languages?.split(" ").map(choice)));
}

function soundButton() {
  const element = iconButton("sound", phrase("header.sound"), () => {
    save({ sound: !soundOn() });
    render();
    play("notice");
  });
  const render = () => {
    element.ariaPressed = String(soundOn());
    fill(element, icon(soundOn() ? "sound" : "muted"));
  };
  render();
  return element;
}

function themeButton() {
  const { dataset } = document.documentElement;
  const element = iconButton("moon", phrase("header.dark"), () => {
    const theme = dataset.theme === "dark" ? "light" : "dark";
    dataset.theme = theme;
    save({ theme });
    render();
  });
  const render = () => {
    element.ariaPressed = String(dataset.theme === "dark");
    fill(element, icon(dataset.theme === "dark" ? "moon" : "sun"));
  };
  render();
  return element;
}
