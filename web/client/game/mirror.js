/** @import { Circuit } from "./circuit.js" */
/** @import { Message, Player, Room, You } from "../protocol/types.js" */
import { MODES } from "../modes/modes.js";
import { Field } from "./field.js";
import { Grid } from "./grid.js";
import { finishedRound } from "./last-round.js";
import { Namesakes } from "./namesakes.js";
import { Scoresheet } from "./scoresheet.js";
import { forgetUnseen, knownOf } from "./shares.js";

/** The room as the server has confirmed it. Boards live in grids: the rows in `room` are not kept current. */
export class Mirror {
  /** @type {Map<number, Player>} by seat */
  players = new Map();
  /** @type {Grid | undefined} The shared board, the editor's, or a race's start board. */
  board;
  /** @type {Map<number, Grid>} The racers' boards that this viewer may see, by seat. */
  racerBoards = new Map();
  /** @type {Grid | undefined} The lights that this player sees, if not all. */
  sight;
  scores = new Scoresheet();
  /** @type {Room | undefined} The newest finished round that the room has told of. */
  #finished;
  /** The round whose result this viewer is done with. */
  #dismissed = 0;
  /** Whether this viewer has asked to go on from the result, which stays until the room does too. */
  #movingOn = false;
  /** Presses on the shared board by those who have no seat now. */
  #departedPresses = 0;
  /** @type {Map<string, { name: string, until: number }>} Names that overrule the room's for a time, by id. */
  #newNames = new Map();
  names = new Namesakes();
  /** An event's racers, as its host and its big screen see them. */
  field = new Field();

  /**
   * @param {Room} room
   * @param {You} [you]
   */
  constructor(room, you, departedPresses = 0) {
    this.room = room;
    this.you = you;
    this.#departedPresses = departedPresses;
    this.#replace(room);
    const { me, result } = this;
    const newcomer = me && room.phase === "lobby" && !result?.results?.some(({ id }) => id === me.id);
    if (newcomer) this.moveOn();
    else this.#reviewResult();
  }

  /** How a round goes in the room's mode. */
  get roundRules() {
    return MODES[this.room.mode].round;
  }

  /** This client's player, unless it is watching. */
  get me() {
    return this.you && this.players.get(this.you.seat);
  }

  /** Whether there are too many players to list, or to tell of one by one. */
  get crowded() {
    return this.players.size > 16;
  }

  get isHost() {
    return this.me?.id === this.room.host;
  }

  /** Whether this client's player keeps order: the host, or a moderator. */
  get moderates() {
    return this.isHost || Boolean(this.me?.moderator);
  }

  /** Whether this client's player starts the rounds: the host, or a deputy while the host is away. */
  get startsRounds() {
    return this.isHost || Boolean(this.me?.deputy);
  }

  /** Whether this client's player may also change the game, which a deputy can only as a moderator. */
  get leads() {
    return this.startsRounds && this.moderates;
  }

  /** Whether this client's player is in the round that is being played. */
  get inPlay() {
    return (
      this.me !== undefined &&
      this.room.phase === "playing" &&
      !this.room.paused_at &&
      !this.me.waits &&
      this.roundRules.takesPart(this.me)
    );
  }

  /** Whether this client's player has the room to themselves, as it was meant. */
  get alone() {
    return this.me !== undefined && this.room.seats === 1 && this.roundRules.sharedBoard;
  }

  /** Whether there may be teammates to say "look here" to. */
  get canPoint() {
    return this.roundRules.offers.includes("point") && this.room.seats > 1;
  }

  /** The racer who is furthest along, while a race against the clock is open. */
  get leader() {
    const { room, scores } = this;
    const open = room.phase === "playing" && room.goal === "first" && room.winner === null;
    const player = open && scores.lead ? this.players.get(scores.lead.seat) : undefined;
    const rivals = room.players.filter(({ racing }) => racing).length > 1;
    return rivals && !player?.status ? player : undefined;
  }

  /** All presses of this round on a shared board. */
  get totalPresses() {
    return this.room.players.reduce((sum, player) => sum + player.presses, this.#departedPresses);
  }

  /** The finished round to show. Somebody else's wish for another round does not take it away. */
  get result() {
    return this.#finished?.round === this.#dismissed ? undefined : this.#finished;
  }

  /** Lets go of the result, now or as soon as the room has something else to show. */
  moveOn() {
    this.#movingOn = true;
    this.#reviewResult();
  }

  /** Whether the host may change the settings. */
  get betweenRounds() {
    const { phase, starts_at } = this.room;
    return (phase !== "playing" && phase !== "countdown") || !starts_at;
  }

  /** @returns {Circuit} what a press toggles now */
  get circuit() {
    const { phase, rule, wiring, district } = this.room;
    return { rule: phase === "editing" ? "single" : rule, wiring, district };
  }

  /** Whether all presses go to one board. */
  get shared() {
    return this.roundRules.sharedBoard || this.room.phase === "editing";
  }

  /** @param {number} seat */
  boardOf(seat) {
    return this.shared ? this.board : this.racerBoards.get(seat);
  }

  /**
   * @param {Message} message
   * @param {number} now the server's time
   */
  apply(message, now) {
    const { room } = this;
    for (const [id, { until }] of this.#newNames) if (until < now) this.#newNames.delete(id);
    switch (message.t) {
      case "welcome":
      case "state":
        if (message.t === "welcome") this.#forgetNames();
        this.you = message.t === "welcome" ? message.you : (message.you ?? this.you);
        this.#departedPresses = message.departed_presses ?? 0;
        this.#replace(message.room);
        break;
      case "delta":
        room.v = message.v;
        if (room.phase === "playing") room.starts_at ||= now;
        for (const [seat, x, y] of message.presses ?? []) {
          this.boardOf(seat)?.press(this.circuit, x, y);
          const player = this.players.get(seat);
          if (player && room.phase !== "editing") player.presses++;
        }
        forgetUnseen(this.board, this.sight);
        break;
      case "player":
        room.v = message.v;
        // A player who comes back brings their presses along.
        if (!this.players.has(message.player.seat)) this.#departedPresses -= message.player.presses;
        this.#seat(message.player);
        room.players = [...this.players.values()].sort((a, b) => a.seat - b.seat);
        this.#meet([message.player]);
        break;
      case "left":
        room.v = message.v;
        room.host = message.host ?? room.host;
        this.#departedPresses += this.players.get(message.seat)?.presses ?? 0;
        room.players = room.players.filter(({ seat }) => seat !== message.seat);
        for (const bySeat of [this.players, this.racerBoards]) bySeat.delete(message.seat);
        this.scores.forget(message.seat);
        break;
      case "waiting":
        room.v = message.v;
        room.waiting = message.count;
        break;
      case "chat":
        this.#meet(
          message.lines
            .filter(({ player }) => !this.names.nameOf(player))
            .map(({ player, name }) => ({ id: player, name })),
        );
        break;
      case "renamed":
        // The room that a delayed spectator is shown has the old names until it has caught up.
        if (!this.you && room.spectator_delay_ms) {
          for (const [id, name] of Object.entries(message.names))
            this.#newNames.set(id, { name, until: now + room.spectator_delay_ms });
        }
        this.#meet(Object.entries(message.names).map(([id, name]) => ({ id, name })));
        break;
      case "summary":
        room.summary = message.summary;
        break;
      case "field":
        this.field.apply(message.field);
        break;
      case "spectators":
        room.spectators = message.count;
        break;
      case "progress":
        if (message.progress.round === room.round) this.scores.addPresses(message.progress, now);
        break;
      case "standings":
        if (message.standings.round === room.round) this.scores.setStandings(message.standings.percent, now);
        break;
    }
    this.#reviewResult();
  }

  #reviewResult() {
    const { room, me } = this;
    if (room.phase === "finished") return;
    // A spectator has come to see play, and a racer's clock is running.
    const called = me ? me.racing || (room.phase === "lobby" && me.ready) : room.starts_at > 0;
    // No board with shares can do without anyone, and another game leaves nobody behind.
    const needed = room.shares || room.game !== this.#finished?.game;
    if (called || needed || this.#movingOn) this.#dismissed = this.#finished?.round ?? 0;
    this.#movingOn = false;
  }

  /** Any name may have been erased while the page was not connected. */
  #forgetNames() {
    this.names = new Namesakes();
    this.#finished = undefined;
  }

  /** @param {{ id: string, name: string }[]} people as the server names them */
  #meet(people) {
    const current = people.map(({ id, name }) => ({ id, name: this.#newNames.get(id)?.name ?? name }));
    this.names.meet(current).label([...namedIn(this.room), ...(this.#finished ? namedIn(this.#finished) : [])]);
  }

  /** @param {Room} room */
  #replace(room) {
    if (room.round !== this.room.round) this.scores = new Scoresheet();
    this.room = room;
    if (this.roundRules.keepsResult) this.#finished = finishedRound(room) ?? this.#finished;
    if (room.phase === "finished") this.#dismissed = 0;
    const known = knownOf(room);
    this.board = known?.lights ?? (room.board ? Grid.fromRows(room.board) : undefined);
    this.sight = known?.sight;
    this.players.clear();
    this.racerBoards.clear();
    for (const player of room.players) this.#seat(player);
    this.#meet([...(room.last_round?.results ?? []), ...namedIn(room)]);
  }

  /** @param {Player} player */
  #seat(player) {
    this.players.set(player.seat, player);
    if (player.board) this.racerBoards.set(player.seat, Grid.fromRows(player.board));
    else this.racerBoards.delete(player.seat);
  }
}

/** @param {Room} room whose players come last, since they have the newest names */
const namedIn = ({ results = [], series, players }) => [
  ...results,
  ...(series?.wins ?? []),
  ...(series?.points ?? []),
  ...(series?.left ? [series.left] : []),
  ...players,
];
