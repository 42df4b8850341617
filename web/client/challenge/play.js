/** @import { Room } from "../protocol/types.js" */

import { apiAsGuest } from "../lib/identity.js";
import { goToRoom } from "../lib/rooms.js";
import { phrase } from "../lib/words.js";
import { button, linkButton } from "../ui/controls.js";

/** @param {string} id a challenge's, whose next board this opens */
export async function playNext(id) {
  /** @type {{ room: string }} */
  const { room } = await apiAsGuest("POST", `/challenges/${id}/play`, {});
  goToRoom(room);
}

/** @param {Room} room a finished attempt at a challenge's board */
export function afterAttempt({ challenge = "", challenge_board = 0, challenge_boards = 0, practice, results = [] }) {
  const again = practice && results[0]?.status !== "cleared";
  const last = challenge_board >= challenge_boards && !again;
  const onward = phrase(again ? "problem.retry" : "challenge.nextBoard");
  return [
    !last && button(onward, () => playNext(challenge), { class: "primary large", icon: "play" }),
    linkButton(last ? phrase("challenge.seeTable") : phrase("challenge.later"), `/c/${challenge}`, {
      class: last ? "primary large" : "",
    }),
  ];
}
