/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Room } from "../protocol/types.js" */
import { phrase } from "../lib/words.js";
import { field } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { checkbox, checkField, select } from "../ui/inputs.js";

const SWITCHES = /** @type {const} */ (["chat_off", "made_up_names", "waiting_room", "host_leads"]);
const GAPS = /** @type {const} */ (["chat_gap_ms", "press_gap_ms"]);
const SECONDS = { chat_gap_ms: [0, 5, 15, 60], press_gap_ms: [0, 1, 3, 10, 30] };

/**
 * The settings that are about people, which the host and the moderators change at any time.
 * @param {Session} session
 * @param {Mirror} mirror
 */
export function openHouseRules(session, { room, isHost, roundRules }) {
  const offered = {
    chat_off: true,
    made_up_names: true,
    chat_gap_ms: true,
    press_gap_ms: roundRules.sharedBoard,
    waiting_room: !room.rounds,
    host_leads: isHost && !room.rounds,
  };
  const gaps = GAPS.filter((name) => offered[name]).map((name) => {
    const now = room[name] ?? 0;
    const options = [...SECONDS[name].map((n) => n * 1000), now].map((ms) => [
      ms,
      ms ? phrase("rules.seconds", { n: ms / 1000 }) : phrase("rules.none"),
    ]);
    return { name, now, input: select(now, Object.fromEntries(options)) };
  });
  const switches = SWITCHES.filter((name) => offered[name]).map((name) => ({ name, input: checkbox(room[name]) }));
  const fields = [
    ...gaps.map(({ name, input }) => field(phrase(`rules.${name}`), input)),
    ...switches.map(({ name, input }) => checkField(phrase(`rules.${name}`), input)),
  ];
  formDialog(phrase("rules.title"), fields, phrase("menu.apply"), () => {
    // Only what was changed is sent, so that another moderator's changes stand.
    const changes = [
      ...gaps.flatMap(({ name, now, input }) => (Number(input.value) === now ? [] : [[name, Number(input.value)]])),
      ...switches.flatMap(({ name, input }) => (input.checked === input.defaultChecked ? [] : [[name, input.checked]])),
    ];
    return session.request({ t: "moderate", settings: Object.fromEntries(changes) });
  });
}

/**
 * A sentence for each house rule that has changed.
 * @param {Room} old
 * @param {Room} room
 */
export function newsOfHouseRules(old, room) {
  const changed = [...SWITCHES, ...GAPS].filter((name) => (old[name] || 0) !== (room[name] || 0));
  return changed.map((name) => phrase(`rules.${name}.${room[name] ? "on" : "off"}`, { n: Number(room[name]) / 1000 }));
}
