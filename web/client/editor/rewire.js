/** @import { Cell } from "../protocol/types.js" */
/** @import { WiredSketch } from "../game/sketch.js" */

import { isHole, isOnBoard, NEIGHBOURS, wiresOf } from "../game/circuit.js";
import { h } from "../lib/dom.js";
import { cellName } from "../lib/format.js";
import { findPhrase, phrase } from "../lib/words.js";
import { formDialog } from "../ui/dialog.js";

/**
 * Asks which of the nine lights around and under a cell its press toggles.
 * @param {WiredSketch} sketch
 * @param {Cell} cell
 * @param {(pattern: number) => void} apply
 */
export function rewireDialog({ grid, wiring }, cell, apply) {
  const wires = wiresOf(wiring, grid, cell);
  const boxes = NEIGHBOURS.map((wire) => {
    const near = { x: cell.x + wire.dx, y: cell.y + wire.dy };
    const missing = wire.bit !== 4 && (!isOnBoard(grid, near) || isHole(wiring, grid, near));
    return h("input", {
      type: "checkbox",
      checked: wires.includes(wire),
      disabled: missing,
      "aria-label": findPhrase(`board.way.${wire.bit}`),
    });
  });
  const fields = [h("p", { class: "muted" }, phrase("editor.rewire.about")), h("div", { class: "rewire" }, boxes)];
  formDialog(phrase("editor.rewire", { cell: cellName(cell) }), fields, phrase("menu.apply"), () =>
    apply(boxes.reduce((pattern, box, bit) => pattern | (Number(box.checked) << bit), 0)),
  );
}
