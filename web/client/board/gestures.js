/** @import { Cell } from "../protocol/types.js" */

/**
 * Points are in the element's own CSS pixels.
 * @typedef {object} Gestures
 * @property {(point: Cell, touch: boolean) => void} tap
 * @property {(point: Cell) => boolean} hold a long touch, or the other mouse button. A touch that it does not take stays a tap
 * @property {(point: Cell | undefined) => void} hover
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, point: Cell) => void} zoom
 * @property {() => boolean} paints whether one pointer's drag paints, in place of panning
 * @property {(from: Cell, to: Cell) => void} paint
 * @property {() => void} lift a pointer has left the board
 * @property {() => boolean} zoomable
 * @property {(from: Cell, to: Cell) => boolean} staysPut whether a slide is small enough to be a tap
 */

const HOLD_MS = 550;
/** Two fingers of which one slides this many pixels are a pinch, on any board. */
const PINCH_SLIDE = 10;

/**
 * Tells taps from drags, pinches and holds. It reads pointer events alone, so a tap counts once.
 * @param {HTMLElement} element
 * @param {Gestures} on
 */
export function watchGestures(element, on) {
  /** @type {Map<number, { start: Cell, last: Cell, tap: boolean, timer: number }>} */
  const pointers = new Map();

  /** The finger that is left after a pinch must not paint. */
  let pinched = false;

  /** @param {MouseEvent} event */
  const pointOf = (event) => {
    const box = element.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };

  element.addEventListener("pointerdown", (event) => {
    const start = pointOf(event);
    // Ctrl and a click is a Mac's other button. With the other modifiers, a click belongs to the system.
    if (event.button === 2 || (event.button === 0 && event.ctrlKey)) on.hold(start);
    if (event.button !== 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    element.setPointerCapture(event.pointerId);
    const pointer = { start, last: start, tap: true, timer: 0 };
    pointers.set(event.pointerId, pointer);
    pinched = pointers.size > 1;
    // A second finger begins a pinch. On a board that cannot zoom, each finger is a tap.
    if (pointers.size > 1 && on.zoomable()) for (const each of pointers.values()) each.tap = false;
    on.hover(start);
    if (event.pointerType === "mouse") return;
    pointer.timer = setTimeout(() => {
      if (pointer.tap) pointer.tap = !on.hold(start);
    }, HOLD_MS);
  });

  element.addEventListener("pointermove", (event) => {
    const [point, pointer] = [pointOf(event), pointers.get(event.pointerId)];
    if (!pointer) return on.hover(point);
    const pinching = pointers.size > 1 && distance(point, pointer.start) > PINCH_SLIDE;
    if (pointer.tap && !pinching && on.staysPut(pointer.start, point)) return;
    for (const each of pointers.values()) each.tap = false;
    on.hover(undefined);
    if (pointers.size === 1 && !pinched && on.paints()) on.paint(pointer.last, point);
    else on.pan((point.x - pointer.last.x) / pointers.size, (point.y - pointer.last.y) / pointers.size);
    const other = [...pointers.values()].find((each) => each !== pointer)?.last;
    if (other) {
      const middle = { x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 };
      on.zoom(distance(point, other) / Math.max(1, distance(pointer.last, other)), middle);
    }
    pointer.last = point;
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      const pointer = pointers.get(event.pointerId);
      pointers.delete(event.pointerId);
      clearTimeout(pointer?.timer);
      on.lift();
      if (pointer?.tap && type === "pointerup") on.tap(pointer.start, event.pointerType === "touch");
    });
  }

  element.addEventListener("pointerleave", () => on.hover(undefined));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      if (!on.zoomable()) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a trackpad arrives as small steps of the wheel, with Ctrl.
      on.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
    },
    { passive: false },
  );
}

/**
 * @param {Cell} a
 * @param {Cell} b
 */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
