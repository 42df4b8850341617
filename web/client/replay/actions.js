/** @import { Replay } from "./timeline.js" */

import { canBeRaced, copyChallenge, raceGhost } from "../compete/ghost.js";
import { h } from "../lib/dom.js";
import { currentGuest, startRoom } from "../lib/identity.js";
import { linkTo } from "../lib/links.js";
import { MODES } from "../modes/modes.js";
import { button, copy, field, linkButton } from "../ui/controls.js";

/**
 * What a visitor can do with a replay.
 * @param {Replay} replay
 */
export function actions(replay) {
  const { id, rule, board } = replay;
  return [
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, "This board"),
      h("p", { class: "muted" }, "Try it yourself, alone or with friends, or pass the replay on."),
      h(
        "div",
        { class: "row" },
        button("Play this board", () => startRoom({ rule, board }), { class: "primary", icon: "play" }),
        button("Copy link", async () => copy(await linkTo(`/replay/${id}`)), { icon: "link" }),
        linkButton("JSON", `/api/v1/replays/${id}`, {
          icon: "download",
          download: `lightsout-${id}.json`,
          "aria-label": "Download as JSON",
        }),
      ),
    ),
    ghosts(replay),
  ];
}

/** @param {Replay} replay */
function ghosts(replay) {
  const rivals = replay.players.filter((player) => player.presses > 0);
  if (!canBeRaced(replay) || replay.truncated || !rivals.length) return undefined;
  const options = rivals.map(({ seat, name, id }) =>
    h("option", { value: seat, selected: id === currentGuest()?.id }, name),
  );
  const choice = h("select", {}, options);
  const seat = () => Number(choice.value);
  const several = !MODES[replay.mode].round.sharedBoard && rivals.length > 1;
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Its ghost"),
    h("p", { class: "muted" }, "Race these presses in their own time, or dare a friend to."),
    h(
      "div",
      { class: "row ghosts" },
      several && field("Whose", choice),
      button("Race this ghost", () => raceGhost(replay.id, seat()), { icon: "flag" }),
      button("Copy “beat my time” link", () => copyChallenge(replay.id, seat()), { icon: "link" }),
    ),
  );
}
