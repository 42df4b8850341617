/** @import { Session } from "../game/session.js" */
/** @import { Command } from "../protocol/types.js" */
/** @import { IconName } from "../ui/icons.js" */
import { h } from "../lib/dom.js";
import { button } from "../ui/controls.js";
import { confirm, openDialog } from "../ui/dialog.js";

/**
 * A dialog of actions, each of which closes it first.
 * @param {string} title
 * @param {([IconName, label: string, action: () => unknown, whyNot?: string | false] | false | undefined)[]} actions
 */
export function openActions(title, actions) {
  const buttons = actions.map((offer) => {
    if (!offer) return false;
    const [icon, label, action, whyNot] = offer;
    if (whyNot) return button(h("span", {}, label, h("small", {}, whyNot)), () => {}, { icon, "aria-disabled": true });
    const run = () => {
      dialog.close();
      return action();
    };
    return button(label, run, { icon });
  });
  const dialog = openDialog(title, h("div", { class: "actions" }, buttons));
}

/**
 * An action that sends a command once the player has agreed to what it costs.
 * @param {Session} session
 * @param {Command} command
 * @param {Parameters<typeof confirm>} question
 */
export function confirmed(session, command, ...question) {
  return async () => (await confirm(...question)) && session.request(command);
}
