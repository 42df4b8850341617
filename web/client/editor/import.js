/** @import { Drawing } from "./drawing.js" */
/** @import { Rule } from "../protocol/types.js" */

import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { requireKnown } from "../game/known.js";
import { inverted } from "../game/sketch.js";
import { ApiError, api, messageOf, Problem } from "../lib/api.js";
import { h, setText } from "../lib/dom.js";
import { lightsOn, ruleName, sentences } from "../lib/format.js";
import { throttle } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { button, field } from "../ui/controls.js";
import { formDialog } from "../ui/dialog.js";

const MAX_BYTES = 1 << 20;

/**
 * Takes boards that are pasted or dropped on the page, and returns the way to open the dialog without one.
 * @param {Drawing} drawing
 * @param {() => boolean} allowed
 */
export function offerImports(drawing, allowed) {
  /** @type {ReturnType<typeof importDialog> | undefined} */
  let current;
  const open = () => {
    if (!current?.dialog.open) current = importDialog(drawing);
    return current;
  };
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const receive = (event, data) => {
    const typing = event.target instanceof Element && event.target.matches("input, textarea");
    // A spreadsheet copies a picture of its cells along with their text.
    const text = data?.getData("text/plain");
    const source = event.type === "paste" ? text || data?.files[0] : (data?.files[0] ?? text);
    if (!allowed() || !source || (typing && typeof source === "string")) return;
    event.preventDefault();
    open().take(source);
  };
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => allowed() && event.preventDefault());
  return open;
}

/** @param {Drawing} drawing */
function importDialog(drawing) {
  /** A file goes to the server as it is, because only the parser knows its encoding. */
  let source = new Blob();
  /** @type {{ grid: Grid, rule?: Rule, wiring?: number[], district?: number } | undefined} */
  let parsed;
  let asked = 0;

  const text = h("textarea", {
    rows: 4,
    placeholder: "1100\n0101\n0010",
    spellcheck: "false",
    wrap: "off",
    autofocus: true,
  });
  const file = h("input", { type: "file" });
  const lit = h("input", { autocomplete: "off", autocapitalize: "off", maxlength: 8 });
  const width = h("input", { type: "number", min: 1, max: 256 });
  const [litField, widthField] = [field(phrase("import.mark"), lit), field(phrase("settings.width"), width)];
  const preview = new Board({ label: phrase("import.preview") });
  const status = h("p", { role: "status" });
  const invert = button(
    phrase("editor.invert"),
    () => parsed && show({ ...parsed, grid: inverted(parsed.grid, parsed.wiring) }),
    {
      class: "small",
    },
  );

  /**
   * @param {typeof parsed} board
   * @param {string} [problem]
   */
  function show(board, problem = "") {
    parsed = board;
    preview.hidden = !board;
    invert.hidden = !board;
    status.className = board ? "" : "error";
    if (!board) return setText(status, problem);
    const { grid, rule } = board;
    preview.show(grid, { ...board, rule: "single" });
    const values = {
      width: grid.width,
      height: grid.height,
      lights: lightsOn(grid.litCount()),
      rule: ruleName(rule ?? ""),
    };
    const size = rule ? phrase("import.sizeAndRule", values) : phrase("import.size", values);
    setText(status, sentences(size, !litField.hidden && phrase("import.guessed")));
  }

  const parse = throttle(300, async () => {
    const ticket = asked;
    if (source.size === 0) return show(undefined);
    if (source.size > MAX_BYTES) return show(undefined, phrase("import.tooLarge"));
    const options = Object.entries({ lit: lit.value.trim(), width: width.value }).filter(([, value]) => value);
    try {
      /** @type {{ board: string[], rule?: Rule, wiring?: number[], district?: number }} */
      const answer = await api("POST", `/boards/parse?${new URLSearchParams(options)}`, { body: source });
      if (answer.rule) requireKnown({ rule: answer.rule });
      if (ticket === asked) show({ ...answer, grid: Grid.fromRows(answer.board) });
    } catch (error) {
      if (ticket !== asked) return;
      const { code, marks } = error instanceof ApiError ? error : { code: "", marks: [] };
      if (marks.length && litField.hidden) {
        // The preview takes the first mark on offer, and says that it has.
        litField.hidden = false;
        lit.value = marks[0];
        return reparse();
      }
      if (code === "width_needed") widthField.hidden = false;
      show(undefined, messageOf(error));
    }
  });
  const reparse = () => {
    asked++;
    parsed = undefined;
    parse();
  };

  /** @param {File | string} given */
  const take = (given) => {
    source = typeof given === "string" ? new Blob([given]) : given;
    const shown = typeof given === "string" && source.size <= MAX_BYTES ? given : "";
    if (text.value !== shown) text.value = shown;
    if (given !== file.files?.[0]) file.value = "";
    lit.value = "";
    width.value = "";
    litField.hidden = true;
    widthField.hidden = true;
    reparse();
  };
  text.addEventListener("input", () => take(text.value));
  file.addEventListener("change", () => take(file.files?.[0] ?? ""));
  for (const option of [lit, width]) option.addEventListener("input", reparse);
  litField.hidden = true;
  widthField.hidden = true;
  show(undefined);

  const fields = [
    field(phrase("import.paste"), text),
    field(phrase("import.file"), file),
    litField,
    widthField,
    h("div", { class: "preview" }, preview, h("div", { class: "stack" }, status, invert)),
  ];
  const dialog = formDialog(phrase("import.title"), fields, phrase("import.use"), () => {
    if (!parsed) throw new Problem(phrase("import.none"));
    const current = drawing.sketch;
    // The room's own wiring belongs to the board that is being replaced.
    const rule = parsed.wiring ? "wired" : (parsed.rule ?? (current.wiring ? "cross" : current.rule));
    drawing.replace({ grid: parsed.grid, rule, wiring: parsed.wiring, district: parsed.district });
  });
  dialog.classList.add("import");
  return { dialog, take };
}
