/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Cell } from "../protocol/types.js" */
/** @import { Playfield } from "../room/playfield.js" */
/** @import { District } from "../game/districts.js" */

import { DONE } from "../board/markings.js";
import { districtsOf, freeDistrict, indexAt, middleOf } from "../game/districts.js";
import { carry, takeCarried } from "../lib/carry.js";
import { h, setText } from "../lib/dom.js";
import { cellName } from "../lib/format.js";
import { isKey } from "../lib/keys.js";
import { throttle } from "../lib/render.js";
import { play } from "../lib/sound.js";
import { phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { announce, toast } from "../ui/notices.js";
import { shield } from "../ui/shield.js";

/** A call for help stands this long, unless its district is done sooner. */
const CALL_MS = 90_000;
const SURVEY_MS = 200;
const CALL_COLOR = "#ff6b7a";

/**
 * A board with districts: its map, the way to a free district, and calls for help, which are the "look here" of a city.
 * @param {Session} session
 * @param {Playfield} playfield
 */
export function city(session, playfield) {
  const { board } = playfield;
  /** @type {District[]} */
  let districts = [];
  /** @type {Map<number, number>} When help was last called for, by district, the oldest first. */
  const calls = new Map();
  let roundOfCalls = 0;
  let framedRound = 0;
  let viewSize = "";
  /** @type {(Cell & { round: number }) | undefined} Where this tab was before a reload. */
  const left = takeCarried("place", session.id);
  addEventListener("pagehide", () =>
    carry("place", session.id, framedRound ? { ...board.cursor, round: framedRound } : left),
  );

  /** @param {Cell} point */
  const districtAt = (point) => districts[indexAt(point, board.grid.width, board.circuit.district ?? 1)];

  /** @param {District} district */
  function goTo(district) {
    const middle = middleOf(district);
    board.moveView((view) => view.frame(district));
    board.moveTo({ x: Math.floor(middle.x), y: Math.floor(middle.y) });
    board.focus();
    playfield.presence.point(middle);
    shield(playfield.element);
    announce(phrase("city.arrived", { cell: cellName({ x: district.left, y: district.top }) }));
  }

  /** @param {Cell} from */
  function goToFree(from) {
    /** @type {Map<number, number>} */
    const crowds = new Map();
    for (const point of playfield.presence.points()) {
      const index = districtAt(point)?.index;
      crowds.set(index, (crowds.get(index) ?? 0) + 1);
    }
    const own = from === board.cursor ? districtAt(from) : undefined;
    const found = freeDistrict(
      districts.filter((each) => each !== own),
      crowds,
      from,
    );
    if (!found) return toast(phrase("city.last"));
    if (crowds.has(found.index)) toast(phrase("city.gather"));
    goTo(found);
  }

  function goToCall() {
    const [index, at] = [...calls].find(([each]) => each !== districtAt(board.cursor)?.index) ?? [...calls][0] ?? [];
    if (index === undefined || at === undefined) return;
    // It goes to the back, so that the button leads to each in turn.
    calls.delete(index);
    calls.set(index, at);
    goTo(districts[index]);
  }

  const free = button(phrase("city.free"), () => goToFree(board.cursor), { class: "small" });
  const wanted = button("", goToCall, { class: "small" });
  const element = h("div", { class: "city-tools", hidden: true }, free, wanted);
  playfield.element.append(element);
  board.addEventListener("keydown", (event) => {
    if (element.hidden) return;
    if (isKey(event, "f")) free.click();
    else if (isKey(event, "g")) wanted.click();
  });

  session.on("message", (message) => {
    const room = session.mirror?.room;
    if (!room?.district) return;
    if (room.round !== roundOfCalls) calls.clear();
    roundOfCalls = room.round;
    if (message.t === "mark" && message.mark.at)
      calls.set(indexAt(message.mark, room.width, room.district), message.mark.at);
  });

  const survey = throttle(SURVEY_MS, () => {
    const { mirror } = session;
    const side = mirror?.room.phase === "playing" && mirror.room.district;
    const own = districtAt(board.cursor);
    districts = side && mirror.board ? districtsOf(mirror.board, side) : [];
    for (const [index, at] of calls)
      if (districts[index]?.done !== false || session.now() - at > CALL_MS) calls.delete(index);
    if (own?.done === false && districts[own.index]?.done) {
      play("district");
      announce(phrase("city.done"));
    }
    free.classList.toggle("primary", districtAt(board.cursor)?.done === true);
    wanted.disabled = calls.size === 0;
    setText(wanted, phrase("city.calls", { n: calls.size }));
    const called = [...calls.keys()].map((index) => districts[index]);
    board.setMarks(
      "calls",
      called.map(({ left, top }) => ({ x: left, y: top, shape: "frame", span: side || 1, color: CALL_COLOR })),
    );
    playfield.showAreas([
      ...districts.filter(({ done }) => done).map((area) => ({ ...area, color: DONE })),
      ...called.map((area) => ({ ...area, color: CALL_COLOR })),
    ]);
  });

  /** @param {Mirror} mirror */
  function render({ room, me, result }) {
    element.hidden = !room.district || room.phase !== "playing";
    if (!element.hidden || districts.length > 0) survey();
    // The first district is framed once the board has found its size.
    const steady = viewSize === `${board.view.width} ${board.view.height}` && board.view.columns === room.width;
    viewSize = `${board.view.width} ${board.view.height}`;
    if (room.round === framedRound || element.hidden || result || districts.length === 0 || !steady) return;
    framedRound = room.round;
    // Newcomers spread out, since each looks from a place of their own.
    const earlier = left?.round === room.round ? districtAt(left) : undefined;
    if (earlier && !earlier.done) goTo(earlier);
    else if (me) goToFree({ x: Math.random() * room.width, y: Math.random() * room.height });
  }

  return { render };
}
