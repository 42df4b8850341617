/** @import { Spare } from "../lib/storage.js" */
import { addProgress, progress } from "../levels/progress.js";
import { h } from "../lib/dom.js";
import { isolate } from "../lib/format.js";
import { apiAsGuest } from "../lib/identity.js";
import { load, save } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";

/**
 * Asks a member, once, whether this browser's guest is them. Someone else may have used it.
 * @param {string} member
 */
export function offerToBring(member) {
  const guest = load().spares?.findLast(({ declinedBy }) => declinedBy !== member);
  if (guest) askToBring(guest, member);
}

/**
 * @param {Spare} guest
 * @param {string} member
 */
export function askToBring(guest, member) {
  const others = () => load().spares?.filter(({ id }) => id !== guest.id) ?? [];
  const decline = () => {
    save({ spares: [...others(), { ...guest, declinedBy: member }] });
    dialog.close();
  };
  const bring = async () => {
    await apiAsGuest("POST", "/players/me/bring", { token: guest.token }).catch((error) => {
      // The server no longer knows the guest, of whom only this browser's stars are left.
      if (error.status !== 404) throw error;
    });
    addProgress(progress(guest.id));
    save({ spares: others() });
    location.reload();
  };
  const dialog = openDialog(
    phrase("site.bring"),
    h("p", {}, phrase("site.bring.about", { name: isolate(guest.name) })),
    h(
      "div",
      { class: "row end" },
      button(phrase("site.bring.no"), decline),
      button(phrase("site.bring.yes"), bring, { class: "primary" }),
    ),
  );
}
