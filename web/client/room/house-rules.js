/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Room } from "../protocol/types.js" */
import { phrase } from "../lib/words.js";
import { FIELDS, FORMS } from "../protocol/tables.js";
import { readFields, settingField, unitOf } from "../rules/setting-fields.js";
import { formDialog } from "../ui/dialog.js";

/**
 * The settings that are about people, which the host and the moderators change at any time.
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function openHouseRules(session, { room, isHost }) {
  const fields = FORMS.houseRules
    .filter((name) => FIELDS[name].modes.includes(room.mode) && (isHost || name !== "host_leads"))
    .map((name) => settingField(name, room, room.mode));
  const before = readFields(fields);
  const elements = fields.map(({ element }) => element);
  formDialog(phrase("rules.title"), elements, phrase("menu.apply"), () => {
    // Only what was changed is sent, so that another moderator's changes stand.
    const changed = fields.filter(({ name, read }) => read() !== before[name]);
    return session.request({ t: "moderate", settings: readFields(changed) });
  });
}

/**
 * A sentence for each house rule that has changed.
 * @param {Room} old
 * @param {Room} room
 */
export function newsOfHouseRules(old, room) {
  const changed = FORMS.houseRules.filter((name) => (old[name] || 0) !== (room[name] || 0));
  return changed.map((name) =>
    phrase(`settings.${name}.${room[name] ? "on" : "off"}`, { n: Number(room[name]) / unitOf(name) }),
  );
}
