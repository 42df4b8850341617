/** @import { Grid } from "../game/grid.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Command, Room } from "../protocol/types.js" */
/** @import { IconName } from "../ui/icons.js" */
import { h } from "../lib/dom.js";
import { apiAsGuest } from "../lib/identity.js";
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

/**
 * Replaces the editor's board. It goes by HTTP, since a large one does not fit into a socket's message.
 * @param {Session} session
 * @param {Grid} grid
 * @param {number[]} [wiring] makes the rule wired
 */
export async function drawBoard(session, grid, wiring) {
  // A press that is still on its way would otherwise land on the new board.
  await session.until(() => session.pending.length === 0);
  /** @type {Room} */
  const { v } = await apiAsGuest("PUT", `/rooms/${session.id}/board`, { board: grid.rows(), wiring });
  await session.until(({ room }) => room.v >= v);
}
