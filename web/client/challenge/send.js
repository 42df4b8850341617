import { h } from "../lib/dom.js";
import { apiAsGuest } from "../lib/identity.js";
import { linkTo } from "../lib/links.js";
import { load } from "../lib/storage.js";
import { phrase } from "../lib/words.js";
import { RANGES } from "../protocol/tables.js";
import { button, copyLink, field, linkButton } from "../ui/controls.js";
import { formDialog, openDialog } from "../ui/dialog.js";
import { select, titleInput } from "../ui/inputs.js";
import { qrPicture } from "../ui/qr.js";

const DAYS = [1, 3, 7, 14, 30];

/** @param {{ width: number, height: number, district?: number }} board */
export const canBeSent = ({ width, height, district }) =>
  !district && Math.max(width, height) <= RANGES.event.width.max;

/** What a sender chooses besides the boards. */
export function termsFields() {
  const title = titleInput();
  const days = select(7, Object.fromEntries(DAYS.map((n) => [n, phrase("challenge.days", { n })])));
  const fields = [field(phrase("challenge.title"), title), field(phrase("challenge.openFor"), days)];
  return { fields, read: () => ({ title: title.value, days: Number(days.value) }) };
}

/**
 * Makes a challenge of a round's board, and shows its link. The page stays where it is.
 * @param {string} replay
 */
export function sendResult(replay) {
  const { fields, read } = termsFields();
  const about = h("p", { class: "muted" }, phrase("challenge.result.about"));
  formDialog(phrase("challenge.dare"), [about, ...fields], phrase("challenge.send"), async () => {
    /** @type {{ id: string }} */
    const { id } = await apiAsGuest("POST", "/challenges", { ...read(), replay });
    offerLink(id, linkButton(phrase("challenge.open"), `/c/${id}`, { target: "_blank" }));
    // Safari copies only within a tap, so there the dialog's own button does it.
    await copyLink(`/c/${id}`).catch(() => {});
  });
}

/**
 * @param {string} id a challenge's
 * @param {...HTMLElement} more
 */
export function offerLink(id, ...more) {
  const [path, hidden] = [`/c/${id}`, load().hideLinks];
  const label = phrase("challenge.link");
  const input = h("input", { readonly: true, value: hidden ? phrase("invite.hidden") : linkTo(path) });
  const copyIt = button(phrase("invite.copy"), () => copyLink(path), { class: "primary", autofocus: true });
  openDialog(
    phrase("challenge.pass"),
    h(
      "div",
      { class: "stack invite" },
      !hidden && qrPicture(path, label),
      h("div", { class: "link" }, field(label, input), copyIt),
    ),
    more,
  );
}
