import { coopScreens } from "../screens/coop.js";
import { raceScreens } from "../screens/race.js";
import { showRoom } from "../screens/room.js";

/** @type {import("../main.js").Page} A room that is known to be no event, and so can never become one. It loads less. */
const game = (main, param) => showRoom(main, param, (mode) => (mode === "race" ? raceScreens : coopScreens));

export default game;
