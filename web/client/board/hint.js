/** @import { Cell } from "../protocol/types.js" */
/** @import { Board } from "./board.js" */

import { cellName, presses } from "../lib/format.js";
import { phrase } from "../lib/words.js";
import { toast } from "../ui/notices.js";

/**
 * @param {Board} board
 * @param {Cell} cell
 * @param {number} toGo
 * @param {boolean} exact
 */
export function showHint(board, { x, y }, toGo, exact) {
  board.setMarks("hint", [{ x, y, shape: "ring", color: "#5fe3a1" }]);
  board.moveTo({ x, y });
  const values = { cell: cellName({ x, y }), presses: presses(toGo) };
  toast(exact ? phrase("board.hint", values) : phrase("board.hintAtMost", values));
}
