import compete from "./compete.js";
import event from "./event.js";
import learn from "./learn.js";
import levels from "./levels.js";
import refusals from "./refusals.js";
import room from "./room.js";
import site from "./site.js";

export default { ...compete, ...event, ...learn, ...levels, ...refusals, ...room, ...site };
