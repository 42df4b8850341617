/** @import { Replay } from "../protocol/replay.js" */

import { canBeSent, sendResult } from "../challenge/send.js";
import { canBeRaced, raceGhost } from "../compete/ghost.js";
import { h, saveFile } from "../lib/dom.js";
import { currentGuest } from "../lib/identity.js";
import { startRoom } from "../lib/rooms.js";
import { phrase } from "../lib/words.js";
import { MODES } from "../modes/modes.js";
import { button, copyLink, field, linkButton } from "../ui/controls.js";

/**
 * What a visitor can do with a replay.
 * @param {Replay} replay
 */
export function actions(replay) {
  const { id, rule, board, wiring, district } = replay;
  const download = () =>
    saveFile(new Blob([JSON.stringify(replay)], { type: "application/json" }), `lightsout-${id}.json`);
  return [
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, phrase("replay.board")),
      h("p", { class: "muted" }, phrase("replay.board.about")),
      h(
        "div",
        { class: "row" },
        button(phrase("replay.playBoard"), () => startRoom({ rule, board, wiring, district }), {
          class: "primary",
          icon: "play",
        }),
        button(phrase("copy.link"), () => copyLink(`/replay/${id}`), { icon: "link" }),
        replay.standings_id &&
          linkButton(phrase("standings.title"), `/standings/${replay.standings_id}`, { icon: "trophy" }),
        replay.challenge && linkButton(phrase("challenge.open"), `/c/${replay.challenge}`, { icon: "trophy" }),
        button(phrase("replay.json"), download, { icon: "download", "aria-label": phrase("replay.download") }),
      ),
    ),
    ghosts(replay),
  ];
}

/** @param {Replay} replay */
function ghosts(replay) {
  const rivals = replay.players.filter((player) => player.presses > 0);
  if (!canBeRaced(replay) || replay.challenge || replay.group || replay.truncated || !rivals.length) return undefined;
  const options = rivals.map(({ seat, name, id }) =>
    h("option", { value: seat, selected: id === currentGuest()?.id }, name),
  );
  const choice = h("select", {}, options);
  const seat = () => Number(choice.value);
  const several = !MODES[replay.mode].round.sharedBoard && rivals.length > 1;
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, phrase("replay.ghost")),
    h("p", { class: "muted" }, phrase("replay.ghost.about")),
    h(
      "div",
      { class: "row ghosts" },
      several && field(phrase("replay.whose"), choice),
      button(phrase("replay.raceGhost"), () => raceGhost(replay.id, seat()), { icon: "flag" }),
      canBeSent(replay) && button(phrase("challenge.dare"), () => sendResult(replay.id), { icon: "send" }),
    ),
  );
}
