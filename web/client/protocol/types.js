// The wire format, which docs/developing/protocol.md describes. A test compares these types with docs/protocol.schema.json.

/** @typedef {import("./tables.js").Config} Config */
/** @typedef {import("./tables.js").Settings} Settings */
/** @typedef {Config["rule"]} Rule */
/** @typedef {Config["mode"]} ModeName */
/** @typedef {"editing" | "lobby" | "countdown" | "playing" | "finished"} Phase */
/** @typedef {"beginner" | "easy" | "medium" | "hard" | "perfect"} Level */
/** @typedef {Level | "ghost"} BotLevel */
/** @typedef {"cleared" | "forfeited"} Status */
/** @typedef {"cleared" | "time" | "forfeit" | "host"} Ending */
/** @typedef {{ id: string, name: string, wins: number }} SeriesPlayer */
/** @typedef {{ id: string, name: string, points: number, place: number, gained?: number, previous_place?: number }} SeriesPoints */
/**
 * @typedef {{ played: number, over: boolean, winner?: string, left?: SeriesPlayer, wins?: SeriesPlayer[],
 *   points?: SeriesPoints[] }} Series
 */
/** @typedef {{ x: number, y: number }} Cell */
/** @typedef {{ id: string, name: string, token: string }} Guest */

/**
 * @typedef {object} RoomState
 * @property {string} id
 * @property {string} watch
 * @property {number} v
 * @property {Phase} phase
 * @property {number} round
 * @property {string} host
 * @property {number[]} [wiring]
 * @property {PlaylistItem[]} [playlist]
 * @property {boolean} [keeps_wiring]
 * @property {number} starts_at
 * @property {number} [finished_at]
 * @property {number} [next_at]
 * @property {number} [outage_ms]
 * @property {number} [stopped_at]
 * @property {string[] | null} board
 * @property {number} par
 * @property {boolean} par_exact
 * @property {number | null} winner
 * @property {number} spectators
 * @property {Player[]} players
 * @property {boolean} [locked]
 * @property {number} [waiting]
 * @property {boolean} [assisted]
 * @property {Ending} [ending]
 * @property {Result[]} [results]
 * @property {string} [replay]
 * @property {Series} [series]
 * @property {LastRound} [last_round]
 * @property {boolean} [abandoned]
 * @property {boolean} [drawn]
 * @property {number} [game]
 * @property {boolean} [party]
 * @property {number[]} [owners]
 * @property {string[]} [in_sight]
 * @property {{ seat: number, in_sight: string[], board: string[] }} [shown]
 * @property {number} [streak]
 * @property {number} [best_streak]
 * @property {string} [code]
 * @property {string} [host_name]
 * @property {number} [rounds]
 * @property {number} [paused_at]
 * @property {boolean} [over]
 * @property {Summary} [summary]
 * @property {[x: number, y: number][]} [solution]
 * @property {Standing[]} [leaders]
 * @property {TeamStanding[]} [team_standings]
 * @property {string} [standings_id]
 * @property {"match" | "daily" | "ghost" | "challenge"} [kind]
 * @property {string} [pool]
 * @property {boolean} [rated]
 * @property {string} [daily]
 * @property {string} [challenge]
 * @property {number} [challenge_board]
 * @property {number} [challenge_boards]
 * @property {string} [ghost_of]
 * @property {boolean} [practice]
 * @property {string} [group]
 * @property {string} [group_game]
 * @property {string} [title]
 */

/** @typedef {Config & RoomState} Room */

/**
 * @typedef {object} LastRound
 * @property {number} round
 * @property {number} starts_at
 * @property {number} finished_at
 * @property {number} [outage_ms]
 * @property {string[]} board
 * @property {number[]} [wiring]
 * @property {number} par
 * @property {boolean} par_exact
 * @property {number | null} winner
 * @property {boolean} [assisted]
 * @property {Ending} ending
 * @property {Result[]} results
 * @property {string[][]} boards
 * @property {Rule} [rule]
 * @property {Config["goal"]} [goal]
 * @property {string} [replay]
 * @property {Series} [series]
 */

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
 * @property {boolean} [moderator]
 * @property {boolean} [deputy]
 * @property {number} [forfeits_at]
 * @property {number} [ping_ms]
 * @property {number} [handicap_ms]
 * @property {boolean} [waits]
 * @property {boolean} [hints]
 * @property {number} [racer]
 * @property {number} [team]
 * @property {boolean} [unranked]
 * @property {Standing} [standing]
 */

/**
 * @typedef {Pick<Player, "seat" | "id" | "name" | "bot" | "presses" | "status" | "time_ms" | "handicap_ms">
 *   & { place?: number, credit_ms?: number, helped?: number, districts?: number, points?: number,
 *   to_go?: number, percent?: number }} Result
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
 * @property {string} [seal]
 */

/** @typedef {NonNullable<Config["scoring"]>} Scoring */
/**
 * @typedef {{ rule?: Rule, width?: number, height?: number, par?: number, board?: string[], wiring?: number[],
 *   goal?: "first" | "fewest", time_limit_ms?: number }} PlaylistItem
 */
/**
 * @typedef {{ absent?: boolean, cleared: boolean, presses: number, time_ms?: number, to_go?: number,
 *   percent?: number, place?: number, points: number, too_fast?: boolean, struck?: boolean, replay?: string,
 *   tries?: number, assisted?: boolean }} RoundScore
 */
/**
 * @typedef {{ place: number, previous_place?: number, racer: number, id: string, name: string, team?: number,
 *   points: number, gained?: number,
 *   total_ms: number, out_in?: number, rounds?: RoundScore[] }} Standing
 */
/** @typedef {{ place: number, team: number, members: number, points: number }} TeamStanding */
/**
 * @typedef {{ round: number, racers: number, online: number, ranked: number, cleared: number, going: number,
 *   advancing?: number, winners?: number, team_sizes?: number[], place?: number }} Summary
 */
/**
 * @typedef {{ racer: number, name: string, team?: number, offline?: boolean, unranked?: boolean,
 *   out_in?: number, percent?: number, status?: Status, place?: number, time_ms?: number }} FieldRacer
 */
/** @typedef {{ round: number, whole?: boolean, racers: FieldRacer[], gone?: number[] }} Field */
/**
 * @typedef {{ racer: number, name: string, team?: number, offline?: boolean, unranked?: boolean,
 *   out_in?: number, percent?: number, status?: Status, place?: number, time_ms?: number, id: string,
 *   muted?: boolean, points: number, board?: string[], presses: number, to_go: number, progress?: number, stuck?: boolean,
 *   idle?: boolean, too_fast?: boolean }} RacerBoard
 */
/**
 * @typedef {{ round: number, page: number, pages: number, stuck: number, idle: number, exact: boolean,
 *   racers: RacerBoard[] }} Boards
 */

/** @typedef {{ seat: number, link: number, acked: number }} You */
/** @typedef {[seat: number, x: number, y: number, link: number, n: number]} Press */
/** @typedef {[ms: number, seat: number, x: number, y: number, toGo: number]} Step */
/**
 * @typedef {{ round: number, from: number, start: number, exact: boolean, steps: Step[], percent: number[],
 *   wasted: number[] }} Progress
 */

/**
 * @typedef {{ t: "welcome", now: number, room: Room, you?: You, departed_presses?: number }
 *   | { t: "state", room: Room, you?: You, departed_presses?: number, by?: string }
 *   | { t: "delta", v: number, presses: Press[] }
 *   | { t: "player", v: number, player: Player, by?: string }
 *   | { t: "left", v: number, seat: number, host?: string, removed?: boolean, by?: string }
 *   | { t: "waiting", v: number, count: number }
 *   | { t: "ack", n: number }
 *   | { t: "refused", n: number, code: string, message: string, reason?: string, values?: Record<string, number | string> }
 *   | { t: "error", code: string, message: string, reason?: string, values?: Record<string, number | string> }
 *   | { t: "pong", now: number }
 *   | { t: "chat", lines: Line[] }
 *   | { t: "withdrawn", line?: number, author?: string }
 *   | { t: "renamed", names: Record<string, string> }
 *   | { t: "cursors", cursors: [seat: number, x: number, y: number][] }
 *   | { t: "mark", mark: Cell & { seat: number, at?: number } }
 *   | { t: "hint", hint: Cell & { round: number, to_go: number, exact: boolean } }
 *   | { t: "summary", summary: Summary }
 *   | { t: "field", field: Field }
 *   | { t: "boards", boards: Boards }
 *   | { t: "spectators", count: number }
 *   | { t: "progress", progress: Progress }
 *   | { t: "standings", standings: { round: number, percent: [seat: number, percent: number][] } }} Message
 */

/**
 * @typedef {{ t: "press", round: number, x: number, y: number, seen?: number }
 *   | { t: "ready" | "start" }
 *   | { t: "leave", player?: string }
 *   | { t: "undo" | "resign" | "show", round: number }
 *   | { t: "hint", round: number, x?: number, y?: number }
 *   | { t: "chat", text: string }
 *   | { t: "edit", op: "fill" | "clear" | "invert" }
 *   | { t: "restart", round: number, fresh?: boolean }
 *   | { t: "configure" | "moderate", settings: Settings }
 *   | { t: "delete_line", line: number }
 *   | { t: "admit", player?: string, on?: boolean }
 *   | { t: "lock", on?: boolean }
 *   | { t: "mute" | "appoint", player: string, on?: boolean }
 *   | { t: "kick", player: string, revert?: boolean }
 *   | { t: "revert", player: string }
 *   | { t: "pause" | "resume" }
 *   | { t: "add_time", round: number, ms: number }
 *   | { t: "end_round", round: number }
 *   | { t: "rename", player: string, name: string }
 *   | { t: "team", team: number, player?: string }
 *   | { t: "add_bot", level: Level }} Command
 */

/** @typedef {{ t: "hello", role: "player" | "spectator", format?: number, token?: string, client?: string }} Hello */
/**
 * @typedef {{ t: "ping" } | { t: "page", page: number }
 *   | { t: "cursor" | "mark", x: number, y: number } | { t: "say", text: string }} Signal
 */

export {};
