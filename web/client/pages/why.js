/** @import { Analysis, Cell } from "../protocol/types.js" */
import { Board } from "../board/board.js";
import { EXPERIMENTS, IMPOSSIBLE } from "../learn/experiments.js";
import { showLessons } from "../learn/frame.js";
import { lookupTable } from "../learn/table.js";
import { api } from "../lib/api.js";
import { fill, h, setText } from "../lib/dom.js";
import { play } from "../lib/sound.js";
import { phrase } from "../lib/words.js";
import { button, linkButton } from "../ui/controls.js";
import { shield } from "../ui/shield.js";

const NAMES = /** @type {(keyof typeof EXPERIMENTS)[]} */ (Object.keys(EXPERIMENTS));
const RING_COLOR = "#5fe3a1";

/**
 * Why the game works, in lessons for a projector. None has to be finished before the next.
 * @param {HTMLElement} main
 */
export default async function why(main) {
  /** @type {Analysis} */
  const { proof = [] } = await api("POST", "/boards/analyze", { body: { board: IMPOSSIBLE } });
  const tellings = NAMES.map((name) => ({ title: phrase(`why.${name}`), text: phrase(`why.${name}.text`) }));
  const cells = proof.map(([x, y]) => ({ x, y }));
  showLessons(main, phrase("why.title"), tellings, (index) => beginExperiment(index, cells));
}

/**
 * @param {number} index
 * @param {Cell[]} proof
 */
function beginExperiment(index, proof) {
  const name = NAMES[index];
  /** @type {Cell[]} */
  let made = [];
  /** @param {Cell[]} presses */
  const show = (presses) => {
    made = presses;
    const { grid, ringed = [], dotted = [], says, shown, lookedUp } = EXPERIMENTS[name](made, proof);
    board.show(grid, { rule: "cross" });
    board.setMarks(
      "chosen",
      ringed.map((cell) => ({ ...cell, shape: "ring", color: RING_COLOR })),
    );
    board.setMarks(
      "counted",
      dotted.map((cell) => ({ ...cell, shape: "dot" })),
    );
    setText(coach, says);
    if (shown) setText(moral, phrase(`why.${name}.moral`));
    table.hidden = lookedUp === undefined;
    if (lookedUp) fill(table, lookupTable(lookedUp));
  };
  /** @param {Cell} cell */
  const onPress = (cell) => {
    play("press");
    show([...made, cell]);
  };
  const board = new Board({ label: phrase("learn.board"), onPress });
  const [coach, moral] = [h("p", { class: "coach", role: "status" }), h("p", { class: "good moral", role: "status" })];
  const table = h("section", { class: "reference" });
  const onward =
    index + 1 < NAMES.length
      ? linkButton(phrase("learn.next"), `#${index + 2}`, { class: "primary" })
      : linkButton(phrase("learn.play"), "/levels/next", { class: "primary", icon: "play" });
  const again = button(phrase("learn.restart"), () => show([]), { icon: "restart" });
  show([]);
  shield();
  return [board, h("div", { class: "doing" }, coach, h("div", { class: "row" }, onward, again), moral), table];
}
