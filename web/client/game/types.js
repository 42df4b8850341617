// The wire format, which docs/protocol.md describes. A test compares these types with docs/protocol.schema.json.

/** @typedef {"cross" | "rect" | "torus" | "diagonal" | "wired"} Rule */
/** @typedef {"coop" | "race"} ModeName */
/** @typedef {"editing" | "lobby" | "countdown" | "playing" | "finished"} Phase */
/** @typedef {"easy" | "medium" | "hard" | "perfect"} Level */
/** @typedef {Level | "ghost"} BotLevel */
/** @typedef {"cleared" | "forfeited"} Status */
/** @typedef {"cleared" | "time" | "forfeit"} Ending */
/** @typedef {{ id: string, name: string, wins: number }} SeriesPlayer */
/** @typedef {{ played: number, over: boolean, winner?: string, left?: SeriesPlayer, wins?: SeriesPlayer[] }} Series */
/** @typedef {{ x: number, y: number }} Cell */
/** @typedef {{ id: string, name: string, token: string }} Guest */

/**
 * @typedef {object} Config
 * @property {ModeName} mode
 * @property {Rule} rule
 * @property {number} width
 * @property {number} height
 * @property {number} seats
 * @property {number} countdown_ms
 * @property {number} time_limit_ms
 * @property {boolean} public
 * @property {"first" | "fewest"} goal
 * @property {number} best_of
 * @property {boolean} hide_boards
 * @property {boolean} hints
 * @property {number} spectator_delay_ms
 * @property {number} [lag_credit_ms]
 * @property {number} [district]
 * @property {number[]} [wiring]
 */

/** @typedef {Partial<Config> & { par?: number, board?: string[], edit?: boolean, bots?: Level[] }} Settings */

/**
 * @typedef {object} RoomState
 * @property {string} id
 * @property {string} watch
 * @property {number} v
 * @property {Phase} phase
 * @property {number} round
 * @property {string} host
 * @property {number} target_par
 * @property {boolean} [keeps_wiring]
 * @property {number} starts_at
 * @property {number} [finished_at]
 * @property {number} [next_at]
 * @property {string[] | null} board
 * @property {number} par
 * @property {boolean} par_exact
 * @property {number | null} winner
 * @property {number} spectators
 * @property {Player[]} players
 * @property {boolean} [locked]
 * @property {boolean} [assisted]
 * @property {Ending} [ending]
 * @property {Result[]} [results]
 * @property {string} [replay]
 * @property {Series} [series]
 * @property {boolean} [abandoned]
 * @property {"match" | "daily" | "ghost"} [kind]
 * @property {string} [pool]
 * @property {boolean} [rated]
 * @property {string} [daily]
 */

/** @typedef {Config & RoomState} Room */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} id
 * @property {string} name
 * @property {boolean} online
 * @property {boolean} ready
 * @property {number} presses
 * @property {string[]} [board]
 * @property {boolean} [racing]
 * @property {boolean} [hidden]
 * @property {Status} [status]
 * @property {number} [time_ms]
 * @property {number} [wins]
 * @property {BotLevel} [bot]
 * @property {boolean} [muted]
 * @property {number} [forfeits_at]
 * @property {number} [ping_ms]
 */

/**
 * @typedef {Pick<Player, "seat" | "id" | "name" | "bot" | "presses" | "status" | "time_ms">
 *   & { place?: number, credit_ms?: number, helped?: number, districts?: number }} Result
 */

/**
 * @typedef {Pick<Room, "id" | "watch" | "mode" | "rule" | "width" | "height" | "phase" | "seats" | "spectators"
 *   | "locked" | "district"> & { host_name: string, online: number }} Listing
 */

/**
 * @typedef {object} Analysis
 * @property {boolean} solvable
 * @property {boolean} dark
 * @property {number} par
 * @property {boolean} par_exact
 * @property {[number, number][]} [repair]
 * @property {[number, number][]} [proof]
 */

/**
 * @typedef {object} Line
 * @property {number} id
 * @property {number} at
 * @property {"room" | "spectators"} channel
 * @property {string} player
 * @property {string} name
 * @property {string} text
 * @property {boolean} [reaction]
 */

/** @typedef {{ seat: number, link: number, acked: number }} You */
/** @typedef {[seat: number, x: number, y: number, link: number, n: number]} Press */
/** @typedef {[ms: number, seat: number, x: number, y: number, toGo: number]} Step */
/** @typedef {{ round: number, from: number, start: number, exact: boolean, steps: Step[] }} Progress */

/**
 * @typedef {{ t: "welcome", now: number, room: Room, you?: You, departed_presses?: number }
 *   | { t: "state", room: Room, you?: You, departed_presses?: number }
 *   | { t: "delta", v: number, presses: Press[] }
 *   | { t: "player", v: number, player: Player }
 *   | { t: "left", v: number, seat: number, host?: string, removed?: boolean }
 *   | { t: "ack", n: number }
 *   | { t: "refused", n: number, code: string, message: string, reason?: string, values?: Record<string, number | string> }
 *   | { t: "error", code: string, message: string, reason?: string, values?: Record<string, number | string> }
 *   | { t: "pong", now: number }
 *   | { t: "chat", lines: Line[] }
 *   | { t: "cursors", cursors: [seat: number, x: number, y: number][] }
 *   | { t: "mark", mark: Cell & { seat: number } }
 *   | { t: "hint", hint: Cell & { round: number, to_go: number, exact: boolean } }
 *   | { t: "spectators", count: number }
 *   | { t: "progress", progress: Progress }
 *   | { t: "standings", standings: { round: number, percent: [seat: number, percent: number][] } }} Message
 */

/**
 * @typedef {{ t: "press", round: number, x: number, y: number, seen?: number }
 *   | { t: "ready" | "leave" | "start" }
 *   | { t: "undo" | "resign", round: number }
 *   | { t: "hint", round: number, x?: number, y?: number }
 *   | { t: "chat", text: string }
 *   | { t: "edit", op: "fill" | "clear" | "invert" }
 *   | { t: "restart", round: number, fresh?: boolean }
 *   | { t: "configure", settings: Settings }
 *   | { t: "lock", on?: boolean }
 *   | { t: "mute", player: string, on?: boolean }
 *   | { t: "kick", player: string, revert?: boolean }
 *   | { t: "revert", player: string }
 *   | { t: "add_bot", level: Level }} Command
 */

/** @typedef {{ t: "hello", role: "player" | "spectator", format?: number, token?: string, client?: string }} Hello */
/** @typedef {{ t: "ping" } | { t: "cursor" | "mark", x: number, y: number } | { t: "say", text: string }} Signal */

export {};
