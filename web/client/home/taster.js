import { Board } from "../board/board.js";
import { Grid } from "../game/grid.js";
import { starsFor } from "../game/stars.js";
import { progress, recordWin } from "../levels/progress.js";
import { h, setText } from "../lib/dom.js";
import { play, playPress } from "../lib/sound.js";
import { phrase } from "../lib/words.js";
import { button, linkButton } from "../ui/controls.js";
import { shield } from "../ui/shield.js";

/** The first level is this one press. The front page does without the list of levels, to load sooner. */
export const FIRST_PRESS = { x: 2, y: 2 };

const firstLevel = () => new Grid(5, 5).press("cross", FIRST_PRESS.x, FIRST_PRESS.y);

/** The front page's board. It is the first level, and leads on to the next. */
export function taster() {
  let [grid, made] = [firstLevel(), 0];
  const caption = h("span", { role: "status" }, phrase("home.taster"));
  const onward = linkButton(phrase("level.next"), "/levels/next", {
    class: "primary large",
    hidden: true,
  });
  const startOver = () => {
    [grid, made] = [firstLevel(), 0];
    board.show(grid).setMarks("hint", [{ ...FIRST_PRESS, shape: "ring", color: "#5fe3a1" }]);
    board.focus();
    again.hidden = true;
    setText(caption, phrase("home.tasterRing"));
  };
  const again = button(phrase("stuck.fresh"), startOver, { class: "small", icon: "restart", hidden: true });
  const board = new Board({
    label: phrase("home.tasterBoard"),
    onPress: (cell) => {
      made++;
      board.show(grid.press("cross", cell.x, cell.y)).setMarks("hint", []);
      const cleared = grid.litCount() === 0;
      again.hidden = cleared;
      setText(caption, cleared ? phrase("result.lightsOut") : phrase("home.tasterMiss"));
      if (!cleared) return playPress(cell);
      play("win");
      board.celebrate(cell);
      board.locked = true;
      // Someone who is further on keeps their place.
      if (!progress().stars[0]) recordWin(1, starsFor(made, 1));
      onward.hidden = false;
      shield(element);
      // The board takes the focus after a press, so this must come later.
      queueMicrotask(() => onward.focus());
    },
  });
  const element = h(
    "div",
    { class: "taster" },
    h("div", { class: "face" }, board.show(grid), onward),
    h("p", { class: "row center muted" }, caption, again),
  );
  return element;
}
