import { h } from "../lib/dom.js";

/**
 * A decoration in place of a board that may not be seen yet: dark lamps, over which a glow passes.
 * @param {number} side
 */
export function veiledBoard(side) {
  const middle = (side - 1) / 2;
  const lamps = Array.from({ length: side * side }, (_, i) =>
    h("i", { "--far": Math.abs((i % side) - middle) + Math.abs(Math.floor(i / side) - middle) }),
  );
  return h("div", { class: "veiled-board", "--side": side, "aria-hidden": true }, lamps);
}
