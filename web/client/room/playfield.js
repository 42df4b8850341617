/** @import { Sketch } from "../game/sketch.js" */
/** @import { Mark } from "../board/overlay.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Cell, Message } from "../protocol/types.js" */
import { Board } from "../board/board.js";
import { boardFrame } from "../board/frame.js";
import { showHint } from "../board/hint.js";
import { districtOf } from "../game/circuit.js";
import { withSeatColors } from "../game/colors.js";
import { Grid } from "../game/grid.js";
import { PENDING_MS } from "../game/session.js";
import { ownerOf } from "../game/shares.js";
import { wordRefusal } from "../lib/api.js";
import { canHover, h, setText } from "../lib/dom.js";
import { cellName, isolate, secondsUntil, sentences } from "../lib/format.js";
import { play, playPress } from "../lib/sound.js";
import { phrase } from "../lib/words.js";
import { noteWin } from "../rules/intro.js";
import { seatColor } from "../ui/controls.js";
import { announce, toast } from "../ui/notices.js";
import { asks } from "./asks.js";
import { Presence } from "./presence.js";
import { showShares } from "./shares-layer.js";

const LOOK_MS = 3500;
const ECHO_MS = 2000;
/** So many of a countdown's last seconds are sounded. */
const TICKS = 5;

/**
 * What draws on the board in place of pressing it. `tap` says whether it took the tap.
 * @typedef {{ tap: (cell: Cell) => boolean, paint: (cells: Cell[]) => void, lift: () => void }} Brush
 */

/** The board that this viewer plays on or shares, with all that is drawn over it. */
export class Playfield {
  /** @type {Board} */
  board = new Board({
    label: phrase("board.label"),
    onPress: (cell) => (this.pointing ? this.mark(cell) : this.#press(cell)),
    onMark: (cell) => this.mark(cell),
    onPoint: (point) => this.presence.point(point),
  });
  /** Whether the next tap says "look here" in place of pressing. */
  pointing = false;
  /** @type {Brush | undefined} */
  brush;
  /** @type {Sketch | undefined} What has been drawn here, until the room has it. */
  sketch;
  /** The newest press on this board, and whether the board was clear after the last message. */
  #lastPress = { x: 0, y: 0 };
  #cleared = true;
  #countdown = h("div", { class: "countdown", "aria-hidden": true, hidden: true });
  /** It hides the board, so that a pause gives nobody time to think. */
  #pause = h("p", { class: "pause", hidden: true }, phrase("event.pause"));
  /** @type {Map<number, Mark>} Each teammate's latest press, by seat. */
  #latest = new Map();
  #round = "";
  #asks;
  #echoTimer = 0;
  #wait = h("p", { class: "wait-note", hidden: true });
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const frame = boardFrame(this.board);
    this.element = frame.element;
    this.showAreas = frame.showAreas;
    this.element.append(this.#countdown, this.#wait, this.#pause);
    this.#asks = asks(session, this.board);
    this.presence = new Presence(session, this.board, frame.showPeople);
    session.on("message", (message) => session.mirror && this.#hear(message, session.mirror));
    session.on("refused", ({ commands, failure }) => {
      for (const { command } of commands) {
        if (command.t !== "press") continue;
        this.board.flash({ x: command.x, y: command.y, shape: "cross", color: "#ff6b7a" }, 1400);
      }
      if (session.mirror?.room.phase === "finished" && commands[0].command.t === "press") {
        // On a shared board such a press is no loss, but a racer must know that it did not count.
        if (!session.mirror.shared) toast(phrase("playfield.late"));
        return;
      }
      play("refused");
      toast(wordRefusal(failure), "error");
    });
  }

  /** @param {Mirror} mirror */
  render(mirror) {
    const { room } = mirror;
    const session = this.#session;
    this.#show(mirror);
    const late = session.pendingPresses().filter(({ at }) => performance.now() - at > PENDING_MS);
    this.board.setMarks(
      "pending",
      late.map(({ x, y }) => ({ x, y, shape: "ring", color: "#a9add0" })),
    );

    this.#pause.hidden = !room.paused_at;
    const delayMs = mirror.me?.waits ? (mirror.me.handicap_ms ?? 0) : 0;
    this.#countdown.hidden = room.phase !== "countdown" && delayMs === 0;
    this.#wait.hidden = delayMs === 0;
    setText(this.#wait, phrase("party.youWait"));
    const seconds = Math.max(1, secondsUntil(room.starts_at + delayMs, session.gameTime()));
    if (!this.#countdown.hidden && this.#countdown.textContent !== String(seconds)) {
      setText(this.#countdown, String(seconds));
      if (seconds <= TICKS) play("tick");
    }
  }

  /** @param {Brush | undefined} brush the editor's, while this viewer may draw */
  useBrush(brush) {
    this.brush = brush;
    this.board.brush = brush;
  }

  /** @param {Sketch | undefined} sketch */
  showSketch(sketch) {
    this.sketch = sketch;
    if (this.#session.mirror) this.#show(this.#session.mirror);
  }

  /** @param {Mirror} mirror */
  #show(mirror) {
    const { room } = mirror;
    if (room.phase === "editing" && this.sketch) {
      this.board.show(this.sketch.grid, { ...this.sketch, rule: "single" });
      return;
    }
    const grid = this.#session.ownBoard() ?? new Grid(room.width, room.height);
    // The board locks once the pending presses clear it, since a further press would light it again.
    const cleared = this.#session.pending.length > 0 && !mirror.sight && !grid.cells.includes(1);
    this.board.show(grid, mirror.circuit);
    showShares(this.board, mirror);
    this.board.locked = room.phase === "editing" ? !mirror.isHost : !mirror.inPlay || cleared;
  }

  /** @param {Cell} cell */
  #press(cell) {
    const { mirror } = this.#session;
    if (this.brush?.tap(cell)) return;
    if (mirror?.room.shares && ownerOf(mirror.room, cell) !== mirror.me?.seat) return void this.mark(cell);
    const { circuit, grid: shown } = this.board;
    if (circuit.district && !this.brush && shown.isDark(districtOf(circuit, shown, cell)))
      return toast(phrase("refusal.district_done"));
    this.#lastPress = cell;
    if (!mirror || !this.#session.press(cell)) return toast(phrase("playfield.tooMany"), "error");
    this.#show(mirror);
    this.board.setMarks("hint", []);
    playPress(cell);
  }

  /**
   * @param {Cell} cell where the others should look
   * @returns {boolean} whether this game has such marks
   */
  mark({ x, y }) {
    const { mirror } = this.#session;
    this.pointing = false;
    if (!mirror?.me || !mirror.canPoint) return false;
    const { circuit, grid } = this.board;
    const unsent =
      circuit.district && grid.isDark(districtOf(circuit, grid, { x, y }))
        ? phrase("city.noHelpNeeded")
        : mirror.me.muted
          ? phrase("playfield.markMuted")
          : (!navigator.onLine || !this.#session.signal({ t: "mark", x, y })) && phrase("playfield.markUnsent");
    if (unsent) toast(unsent, "error");
    else this.#awaitEcho({ x, y }, mirror.me.seat);
    return true;
  }

  /**
   * The server drops a mark that is past its limits, so one counts as sent only once it has come back.
   * @param {Cell} cell
   * @param {number} seat
   */
  #awaitEcho(cell, seat) {
    this.board.flash({ ...cell, shape: "ring", color: seatColor(seat) }, LOOK_MS);
    clearTimeout(this.#echoTimer);
    this.#echoTimer = setTimeout(() => toast(phrase("playfield.markLost"), "error"), ECHO_MS);
  }

  /** @param {Cell & { seat: number }} mark */
  #confirmOwnMark({ seat, x, y }) {
    if (!this.#echoTimer) return;
    clearTimeout(this.#echoTimer);
    this.#echoTimer = 0;
    if (this.#asks.note(seat, { x, y })) return;
    if (this.board.circuit.district) toast(phrase("city.called"));
    else announce(phrase("speech.marked", { cell: cellName({ x, y }) }));
  }

  /**
   * @param {Message} message
   * @param {Mirror} mirror
   */
  #hear(message, mirror) {
    const { room, you, crowded } = mirror;
    const round = `${room.round} ${room.phase}`;
    if (round !== this.#round) {
      this.#round = round;
      this.#latest.clear();
      this.pointing = false;
      for (const layer of ["latest", "hint"]) this.board.setMarks(layer, []);
    }
    this.#noteWin(mirror);
    if (message.t === "delta" && mirror.shared) {
      for (const [seat, x, y, link] of message.presses ?? []) {
        this.#lastPress = { x, y };
        if (seat === you?.seat && link === you.link) continue;
        if (this.board.marks("hint").some((hint) => hint.x === x && hint.y === y)) this.board.setMarks("hint", []);
        const color = seatColor(seat);
        this.board.flash({ x, y, shape: "ring", color });
        if (crowded || seat === you?.seat) continue;
        this.#latest.set(seat, { x, y, shape: "dot", color });
        play("other");
      }
      this.board.setMarks("latest", crowded || room.phase !== "playing" ? [] : [...this.#latest.values()]);
    } else if (message.t === "mark" && message.mark.seat !== you?.seat) this.#look(message.mark, mirror);
    else if (message.t === "mark") this.#confirmOwnMark(message.mark);
    else if (message.t === "hint" && message.hint.round === room.round) {
      showHint(this.board, message.hint, message.hint.to_go, message.hint.exact);
    } else if (message.t === "error" && ["busy", "not_yours"].includes(message.code))
      toast(wordRefusal(message), "error");
  }

  /** @param {Mirror} mirror */
  #noteWin({ room, me, shared }) {
    const cleared = shared ? room.phase === "finished" : me?.status === "cleared";
    if (cleared && !this.#cleared) {
      const team = shared ? (room.results ?? []) : [];
      this.board.celebrate(
        this.#lastPress,
        team.length > 1 ? withSeatColors(team, room.players).map(({ seat }) => seatColor(seat)) : undefined,
      );
      if (me) noteWin(room.rule);
    }
    this.#cleared = cleared;
  }

  /**
   * @param {Cell & { seat: number, at?: number }} mark
   * @param {Mirror} mirror
   */
  #look({ seat, x, y, at }, mirror) {
    // A call from before this viewer came is only shown on the city's map.
    if ((at && this.#session.now() - at > LOOK_MS) || this.#asks.note(seat, { x, y })) return;
    const name = mirror.players.get(seat)?.name ?? "";
    this.board.flash({ x, y, shape: "ring", color: seatColor(seat), label: name }, LOOK_MS);
    if (mirror.crowded) return;
    play("notice");
    (this.board.view.shows({ x, y }) ? announce : toast)(
      mirror.room.district
        ? sentences(phrase("city.call", { name: isolate(name) }), canHover() && phrase("city.call.key"))
        : phrase("playfield.look", { name: isolate(name), cell: cellName({ x, y }) }),
    );
  }
}
