// Code generated from the tables in room/board and room/settings by `go generate ./...`. DO NOT EDIT.
/** @import { Level, PlaylistItem } from "./types.js" */

/**
 * A room's settings, all of them decided.
 * @typedef {object} Config
 * @property {"coop" | "race" | "event"} mode
 * @property {"cross" | "rect" | "torus" | "diagonal" | "wired"} rule
 * @property {number} width
 * @property {number} height
 * @property {number} [district]
 * @property {"none" | "open" | "hidden"} [shares]
 * @property {number} target_par
 * @property {"points" | "knockout"} [scoring]
 * @property {number} [teams]
 * @property {number} [auto_advance_ms]
 * @property {number} seats
 * @property {number} countdown_ms
 * @property {"first" | "fewest"} goal
 * @property {number} best_of
 * @property {boolean} [handicap]
 * @property {number} time_limit_ms
 * @property {number} spectator_delay_ms
 * @property {number} [lag_credit_ms]
 * @property {boolean} hide_boards
 * @property {boolean} hints
 * @property {boolean} [tie_break]
 * @property {boolean} [host_starts]
 * @property {boolean} public
 * @property {number} [chat_gap_ms]
 * @property {number} [press_gap_ms]
 * @property {boolean} [chat_off]
 * @property {boolean} [made_up_names]
 * @property {boolean} [waiting_room]
 * @property {boolean} [host_leads]
 * @property {boolean} [keep_host]
 * @property {boolean} [choose_teams]
 */

/**
 * What may be asked of a new room, or of a change.
 * @typedef {object} Settings
 * @property {"coop" | "race" | "event"} [mode]
 * @property {"cross" | "rect" | "torus" | "diagonal" | "wired"} [rule]
 * @property {number[]} [wiring]
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [district]
 * @property {"none" | "open" | "hidden"} [shares]
 * @property {number} [par]
 * @property {string[]} [board]
 * @property {boolean} [edit]
 * @property {Level[]} [bots]
 * @property {PlaylistItem[]} [playlist]
 * @property {"points" | "knockout"} [scoring]
 * @property {number} [teams]
 * @property {number} [auto_advance_ms]
 * @property {number} [seats]
 * @property {number} [countdown_ms]
 * @property {"first" | "fewest"} [goal]
 * @property {number} [best_of]
 * @property {boolean} [handicap]
 * @property {number} [time_limit_ms]
 * @property {number} [spectator_delay_ms]
 * @property {number} [lag_credit_ms]
 * @property {boolean} [hide_boards]
 * @property {boolean} [hints]
 * @property {boolean} [tie_break]
 * @property {boolean} [host_starts]
 * @property {boolean} [public]
 * @property {number} [chat_gap_ms]
 * @property {number} [press_gap_ms]
 * @property {boolean} [chat_off]
 * @property {boolean} [made_up_names]
 * @property {boolean} [waiting_room]
 * @property {boolean} [host_leads]
 * @property {boolean} [keep_host]
 * @property {boolean} [choose_teams]
 */

/** @type {Config["rule"][]} */
export const RULES = ["cross", "rect", "torus", "diagonal", "wired"];

/**
 * What a press toggles under each rule, and the sides that a board may have. A wiring has a pattern for each cell.
 * @type {Record<Config["rule"], { pattern: number, wraps: boolean, toCorner: boolean, minSide: number, maxSide: number }>}
 */
export const SHAPES = {
  cross: { pattern: 186, wraps: false, toCorner: false, minSide: 1, maxSide: 256 },
  rect: { pattern: 0, wraps: false, toCorner: true, minSide: 1, maxSide: 256 },
  torus: { pattern: 186, wraps: true, toCorner: false, minSide: 3, maxSide: 256 },
  diagonal: { pattern: 341, wraps: false, toCorner: false, minSide: 1, maxSide: 256 },
  wired: { pattern: 0, wraps: false, toCorner: false, minSide: 1, maxSide: 32 },
};

export const DEFAULTS = /** @type {const} */ ({
  mode: "coop",
  rule: "cross",
  width: 5,
  height: 5,
  district: 0,
  shares: "",
  par: 0,
  scoring: "points",
  teams: 0,
  auto_advance_ms: 0,
  seats: 16,
  countdown_ms: 3000,
  goal: "first",
  best_of: 1,
  handicap: false,
  time_limit_ms: 300000,
  spectator_delay_ms: 0,
  lag_credit_ms: 0,
  hide_boards: false,
  hints: false,
  tie_break: false,
  host_starts: false,
  public: false,
  chat_gap_ms: 0,
  press_gap_ms: 0,
  chat_off: false,
  made_up_names: false,
  waiting_room: false,
  host_leads: false,
  keep_host: false,
  choose_teams: false,
});

const usual = {
  width: { min: 1, max: 256 },
  height: { min: 1, max: 256 },
  district: { min: 3, max: 8 },
  teams: { min: 2, max: 16 },
  auto_advance_ms: { min: 0, max: 600000 },
  seats: { min: 1, max: 1000 },
  countdown_ms: { min: 0, max: 30000 },
  time_limit_ms: { min: 1000, max: 3600000 },
  spectator_delay_ms: { min: 0, max: 120000 },
  lag_credit_ms: { min: 0, max: 500 },
  chat_gap_ms: { min: 0, max: 300000 },
  press_gap_ms: { min: 0, max: 60000 },
};

/** The range of each number, in each mode. */
export const RANGES = {
  coop: {
    ...usual,
  },
  race: {
    ...usual,
    width: { min: 1, max: 32 },
    height: { min: 1, max: 32 },
    seats: { min: 2, max: 16 },
  },
  event: {
    ...usual,
    width: { min: 1, max: 16 },
    height: { min: 1, max: 16 },
    seats: { min: 1, max: 1000 },
  },
};

/** The settings of each form, in order. */
export const FORMS = /** @type {const} */ ({
  event: ["auto_advance_ms", "seats", "chat_off", "made_up_names", "choose_teams"],
  game: ["goal", "best_of", "handicap", "time_limit_ms", "spectator_delay_ms", "hide_boards", "hints", "tie_break", "host_starts", "public"],
  houseRules: ["chat_gap_ms", "press_gap_ms", "chat_off", "made_up_names", "waiting_room", "host_leads"],
  newEvent: ["scoring", "teams", "spectator_delay_ms"],
});

/** @typedef {typeof FORMS[keyof typeof FORMS][number]} FieldName */

/**
 * The modes in which each of them has an effect, and its options if it is picked from a list.
 * @type {Record<FieldName, { modes: Config["mode"][], options?: (string | number)[] }>}
 */
export const FIELDS = {
  scoring: { modes: ["event"], options: ["points", "knockout"] },
  teams: { modes: ["event"], options: [0, 2, 3, 4, 5, 6, 8] },
  auto_advance_ms: { modes: ["event"], options: [0, 10000, 20000, 30000, 60000] },
  seats: { modes: ["coop", "race", "event"] },
  goal: { modes: ["race", "event"], options: ["first", "fewest"] },
  best_of: { modes: ["race"], options: [1, 3, 5, 7] },
  handicap: { modes: ["race"] },
  time_limit_ms: { modes: ["race", "event"] },
  spectator_delay_ms: { modes: ["race", "event"] },
  hide_boards: { modes: ["race"] },
  hints: { modes: ["race"] },
  tie_break: { modes: ["race"] },
  host_starts: { modes: ["race"] },
  public: { modes: ["coop", "race"] },
  chat_gap_ms: { modes: ["coop", "race", "event"], options: [0, 5000, 15000, 60000] },
  press_gap_ms: { modes: ["coop"], options: [0, 1000, 3000, 10000, 30000] },
  chat_off: { modes: ["coop", "race", "event"] },
  made_up_names: { modes: ["coop", "race", "event"] },
  waiting_room: { modes: ["coop", "race"] },
  host_leads: { modes: ["coop", "race"] },
  choose_teams: { modes: ["event"] },
};
