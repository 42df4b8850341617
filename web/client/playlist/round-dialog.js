/** @import { Sketch } from "../game/sketch.js" */
/** @import { PlaylistItem, Rule } from "../protocol/types.js" */

import { Board } from "../board/board.js";
import { boardFrame } from "../board/frame.js";
import { Grid } from "../game/grid.js";
import { resized, wired, withLight } from "../game/sketch.js";
import { api, messageOf, Problem } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { ruleName } from "../lib/format.js";
import { throttle } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { DEFAULTS, RANGES, RULES } from "../protocol/tables.js";
import { layOut, readFields, settingField } from "../rules/setting-fields.js";
import { field } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";
import { checkbox, checkField, choices, numberInput, select } from "../ui/inputs.js";
import { checkPlaylist, ruleOf } from "./round.js";

/**
 * Asks for one round: a board that is generated, drawn or pasted, with its goal and time limit.
 * @param {PlaylistItem} from
 * @param {(item: PlaylistItem) => void} keep
 */
export function roundDialog(from, keep) {
  const maxSide = RANGES.event.width.max;
  const sources = choices(phrase("board.label"), "source", from.board ? "drawn" : "generated", [
    ["generated", phrase("playlist.generated")],
    ["drawn", phrase("playlist.drawn")],
  ]);
  const rule = select(ruleOf(from), Object.fromEntries(RULES.map((each) => [each, ruleName(each)])));
  const width = numberInput(from.board?.[0].length ?? from.width ?? DEFAULTS.width, { min: 1, max: maxSide });
  const height = numberInput(from.board?.length ?? from.height ?? DEFAULTS.height, { min: 1, max: maxSide });
  const par = numberInput(from.par, { min: 1, required: false, placeholder: phrase("settings.auto") });
  const termFields = [settingField("goal", from, "event"), settingField("time_limit_ms", from, "event")];
  const pasted = h("textarea", { rows: 1, spellcheck: "false" });
  const note = h("p", { class: "muted fine", role: "status" });
  /** @type {Sketch} */
  let sketch = {
    grid: from.board ? Grid.fromRows(from.board) : new Grid(width.valueAsNumber, height.valueAsNumber),
    rule: "cross",
    wiring: from.wiring,
  };

  /** The sketch as it was last drawn on. A size is typed digit by digit, and "1" on the way to "10" must cut nothing off. */
  let uncut = sketch;
  const isDrawn = () => sources.querySelector("input:checked")?.getAttribute("value") === "drawn";
  const chosenRule = () => /** @type {Rule} */ (rule.value);
  const circuit = () => ({
    rule: chosenRule(),
    wiring: chosenRule() === "wired" ? wired(sketch).wiring : undefined,
  });
  const board = new Board({
    label: phrase("board.label"),
    onPress: (cell) => {
      // A drawing that is made of presses can always be solved.
      sketch = byPresses.checked
        ? { ...sketch, grid: sketch.grid.clone().press(circuit(), cell.x, cell.y) }
        : withLight(sketch, cell, !sketch.grid.isLit(cell.x, cell.y));
      uncut = sketch;
      refresh();
    },
  });
  const byPresses = checkbox(true);
  const [parField, drawing] = [
    field(phrase("status.par"), par),
    h(
      "div",
      { class: "stack round-drawing" },
      boardFrame(board).element,
      checkField(phrase("playlist.byPresses"), byPresses),
      field(phrase("playlist.paste"), pasted),
      note,
    ),
  ];

  function refresh() {
    drawing.hidden = !isDrawn();
    parField.hidden = isDrawn();
    par.disabled = parField.hidden;
    if (
      width.validity.valid &&
      height.validity.valid &&
      (sketch.grid.width !== width.valueAsNumber || sketch.grid.height !== height.valueAsNumber)
    ) {
      sketch = resized(uncut, width.valueAsNumber, height.valueAsNumber);
    }
    board.show(sketch.grid, byPresses.checked ? circuit() : { ...circuit(), rule: "single" });
  }

  let lastRead = "";
  async function readPasted() {
    const text = pasted.value;
    if (!text.trim() || text === lastRead) return setText(note, "");
    /** @type {{ board: string[], rule?: Rule, wiring?: number[] }} */
    const parsed = await api("POST", "/boards/parse", { body: new Blob([text]) });
    const grid = Grid.fromRows(parsed.board);
    if (Math.max(grid.width, grid.height) > maxSide) throw new Problem(phrase("playlist.tooLarge", { max: maxSide }));
    if (text !== pasted.value) return;
    sketch = { grid, rule: "cross", wiring: parsed.wiring };
    uncut = sketch;
    lastRead = text;
    rule.value = parsed.rule ?? rule.value;
    width.valueAsNumber = grid.width;
    height.valueAsNumber = grid.height;
    setText(note, "");
    refresh();
  }
  pasted.addEventListener(
    "input",
    throttle(300, () => readPasted().catch((error) => setText(note, messageOf(error)))),
  );

  const fields = [
    sources,
    h(
      "div",
      { class: "pair" },
      field(phrase("settings.rule"), rule),
      field(phrase("settings.width"), width),
      field(phrase("settings.height"), height),
    ),
    parField,
    drawing,
    ...layOut(termFields),
  ];
  const dialog = formDialog(phrase("playlist.round"), fields, phrase("menu.apply"), async () => {
    if (isDrawn()) await readPasted();
    const size = { width: width.valueAsNumber, height: height.valueAsNumber };
    const puzzle = isDrawn()
      ? { ...circuit(), board: sketch.grid.rows() }
      : { rule: chosenRule(), ...size, par: par.valueAsNumber || undefined };
    const item = { ...readFields(termFields), ...puzzle };
    await checkPlaylist([item]);
    keep(item);
  });
  dialog.addEventListener("input", refresh);
  refresh();
}
