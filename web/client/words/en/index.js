import challenge from "./challenge.js";
import compete from "./compete.js";
import event from "./event.js";
import group from "./group.js";
import learn from "./learn.js";
import levels from "./levels.js";
import moderation from "./moderation.js";
import operator from "./operator.js";
import refusals from "./refusals.js";
import room from "./room.js";
import settings from "./settings.js";
import site from "./site.js";

/** @typedef {string | ({ other: string } & { [Form in Intl.LDMLPluralRule]?: string })} Phrase one text, or one for each form of `n` */

export default {
  ...challenge,
  ...compete,
  ...event,
  ...group,
  ...learn,
  ...levels,
  ...moderation,
  ...operator,
  ...refusals,
  ...room,
  ...settings,
  ...site,
};
