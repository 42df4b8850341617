/** @import { Session } from "../game/session.js" */
import { h, saveFile } from "../lib/dom.js";
import { apiAsGuest, currentGuest } from "../lib/identity.js";
import { linkTo } from "../lib/links.js";
import { isMember } from "../lib/site.js";
import { load, save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { button, copy } from "./controls.js";
import { confirm, openDialog } from "./dialog.js";
import { toast } from "./notices.js";

/** @returns {Promise<boolean>} */
export const hasRecoveryCode = async () =>
  /** @type {{ has_code: boolean }} */ (await apiAsGuest("GET", "/players/me/recovery")).has_code;

/** Makes a recovery code and shows it, after a question if that ends an earlier one. */
export async function makeRecoveryCode() {
  const verb = phrase("recovery.replace");
  if ((await hasRecoveryCode()) && !(await confirm(verb, phrase("recovery.replace.cost"), verb))) return false;
  /** @type {{ code: string }} */
  const { code } = await apiAsGuest("POST", "/players/me/recovery", {});
  const steps = phrase("recovery.steps", { link: linkTo("/me") });
  const download = () =>
    saveFile(new Blob([`${code}\n\n${steps}\n`], { type: "text/plain" }), "lightsout-recovery.txt");
  openDialog(
    phrase("recovery.title"),
    h("p", {}, steps),
    h("p", { class: "transfer-code" }, code),
    h(
      "div",
      { class: "row" },
      button(phrase("invite.copy"), () => copy(code), { class: "primary", icon: "copy" }),
      button(phrase("me.download"), download, { icon: "download" }),
    ),
  );
  return true;
}

/** Tells a player, once, that what they have just won can be kept safe. */
async function suggestRecovery() {
  const id = currentGuest()?.id;
  if (!id || isMember(id) || load().recoveryOffered === id) return;
  save({ recoveryOffered: id });
  if (!(await hasRecoveryCode().catch(() => true))) toast(phrase("recovery.offer"));
}

/** @param {Session} session whose end may be a player's first rating or daily result */
export function offerRecovery(session) {
  session.on("message", ({ t }) => {
    const { room, me } = session.mirror ?? {};
    if (t === "state" && me && room?.replay && ((room.rated && room.series?.over) || room.kind === "daily"))
      suggestRecovery();
  });
}
