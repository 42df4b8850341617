/** @import { Group } from "../protocol/groups.js" */
/** @import { Act } from "./members.js" */
import { h } from "../lib/dom.js";
import { dateText, isolate } from "../lib/format.js";
import { apiAsGuest } from "../lib/identity.js";
import { linkTo } from "../lib/links.js";
import { goTo } from "../lib/rooms.js";
import { phrase } from "../lib/words.js";
import { openActions } from "../room/actions.js";
import { button, copyLink, field } from "../ui/controls.js";
import { confirm, formDialog, openDialog } from "../ui/dialog.js";
import { titleInput } from "../ui/inputs.js";
import { loopbackWarning, qrPicture } from "../ui/qr.js";
import { makeRecoveryCode } from "../ui/recovery.js";
import { openMembers } from "./members.js";

/** @param {string} id the group's, whose link and code this shows */
export async function openInvitation(id) {
  const [path, label] = [`/g/${id}`, phrase("group.link")];
  /** @type {{ code: string }} */
  const { code } = await apiAsGuest("POST", `/groups/${id}/code`, {});
  const link = h("input", { readonly: true, value: linkTo(path) });
  const copy = button(phrase("invite.copy"), () => copyLink(path), { class: "primary", autofocus: true });
  openDialog(
    phrase("invite.title"),
    h(
      "div",
      { class: "stack invite" },
      qrPicture(path, label),
      h("div", { class: "link" }, field(label, link), copy),
      h("p", { class: "muted fine" }, phrase("group.code", { link: linkTo("/j").replace(/^https?:\/\//, "") })),
      h("p", { class: "transfer-code" }, code.replace(/^\d{3}/, "$& ")),
      loopbackWarning(),
    ),
  );
}

/**
 * @param {Group} group
 * @param {Act} act
 */
export function openGroupMenu(group, act) {
  const { id, name, you, games, terms, expires_at } = group;
  const rename = () => {
    const input = titleInput({ value: name, required: true, autofocus: true });
    formDialog(phrase("group.rename"), [field(phrase("group.name"), input)], phrase("header.save"), () =>
      act("PATCH", "", { name: input.value }),
    );
  };
  const closeTerm = async () =>
    (await confirm(phrase("group.closeTerm"), phrase("group.closeTerm.cost"), phrase("group.closeTerm"))) &&
    act("POST", "/close-term", {});
  /**
   * @param {string} verb
   * @param {string} cost
   * @param {string} path
   */
  const depart = (verb, cost, path) => async () => {
    if (!(await confirm(isolate(name), cost, verb))) return;
    await apiAsGuest("DELETE", `/groups/${id}${path}`);
    goTo("/");
  };
  const [leave, remove] = [phrase("group.leave"), phrase("group.delete")];
  const until = dateText(expires_at, { dateStyle: "long" });
  openActions(isolate(name), [
    you.leads && ["people", phrase("group.members"), () => openMembers(group, act)],
    you.leads && ["pencil", phrase("group.rename"), rename],
    you.leads && games.some(({ term }) => term === terms.at(-1)) && ["calendar", phrase("group.closeTerm"), closeTerm],
    ["lock", phrase("recovery.make"), makeRecoveryCode],
    ["leave", leave, depart(leave, phrase("group.leave.cost"), `/members/${you.member}`)],
    you.leads && ["close", remove, depart(remove, phrase("group.delete.cost", { until }), "")],
  ]);
}
