/** @import { Result, Room } from "../game/types.js" */
import { raceGhost } from "../compete/ghost.js";
import { veiledBoard } from "../compete/lamps.js";
import { api } from "../lib/api.js";
import { fill, h, setTitle } from "../lib/dom.js";
import { boardTitle, clock, isolate, presses } from "../lib/format.js";
import { button } from "../ui/controls.js";

/**
 * Where a "beat my time" link leads. It shows the time to beat, and nothing of the board.
 * @param {HTMLElement} main
 * @param {string} id a replay's
 */
export default async function ghost(main, id) {
  /** @type {Pick<Room, "mode" | "rule" | "width" | "height" | "par"> & { duration_ms: number, players: Result[] }} */
  const replay = await api("GET", `/replays/${id}`);
  const seat = new URLSearchParams(location.search).get("seat");
  const rival = replay.players.find((player) => String(player.seat) === seat) ?? replay.players[0];
  if (!rival) throw new Error("Nobody played in that round.");
  const together = replay.mode === "coop";
  const time = together ? replay.duration_ms : rival.time_ms;
  const who = together && replay.players.length > 1 ? "A team" : isolate(rival.name);
  const made = together ? replay.players.reduce((sum, player) => sum + player.presses, 0) : rival.presses;
  const title = time === undefined ? "Race a ghost" : `Beat ${clock(time, true)}`;
  setTitle(title);
  main.className = "challenge stack";
  fill(
    main,
    h("h1", {}, title),
    h("p", {}, `${who} made ${presses(made)} on a ${boardTitle(replay)} board of par ${replay.par}.`),
    veiledBoard(5),
    h("p", { class: "muted" }, "You get the same board, and their ghost plays beside you, press for press."),
    button("Race the ghost", () => raceGhost(id, rival.seat), { class: "primary large", icon: "play" }),
  );
}
