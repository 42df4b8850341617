import { fill, h } from "../lib/dom.js";
import { currentGuest, onGuestChange, rename } from "../lib/identity.js";
import { play, soundOn } from "../lib/sound.js";
import { save } from "../lib/storage.js";
import { button, field, iconButton } from "./controls.js";
import { formDialog } from "./dialog.js";
import { icon } from "./icons.js";

const MAX_NAME_LENGTH = 32;

/** The bar on every page: the way home, the player's name, the sound and the theme. */
export function header() {
  const lamps = Array.from({ length: 9 }, () => h("i"));
  const brand = h("a", { class: "brand", href: "/" }, h("span", { class: "logo" }, lamps), "Lights Out");
  return h("header", { class: "site" }, brand, nameButton(), soundButton(), themeButton());
}

function nameButton() {
  const name = h("bdi");
  const element = button(name, askName, { class: "quiet who", icon: "person", title: "Change your name" });
  const render = () => fill(name, currentGuest()?.name ?? "Guest");
  onGuestChange(render);
  render();
  return element;
}

function askName() {
  const value = currentGuest()?.name;
  const input = h("input", { value, required: true, maxlength: MAX_NAME_LENGTH, autofocus: true, dir: "auto" });
  const profile = h("a", { href: "/me" }, "Your ratings, rounds and data");
  formDialog("Your name", [field("Name", input), profile], "Save", () => rename(input.value));
  input.select();
}

function soundButton() {
  const element = iconButton("sound", "Sound", () => {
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
  const element = iconButton("moon", "Dark theme", () => {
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
