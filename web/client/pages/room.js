import { coopScreens } from "../screens/coop.js";
import { eventScreens } from "../screens/event.js";
import { raceScreens } from "../screens/race.js";
import { showRoom } from "../screens/room.js";

const SCREENS = { coop: coopScreens, race: raceScreens, event: eventScreens };

/** @type {import("../main.js").Page} A room of any mode. */
const room = (main, param) => showRoom(main, param, (mode) => SCREENS[mode]);

export default room;
