/** @import { Board } from "../board/board.js" */
/** @import { Adviser } from "../game/trick.js" */

import { isStuck } from "../game/trick.js";
import { h, setText } from "../lib/dom.js";
import { phrase } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { shield } from "../ui/shield.js";

/**
 * What can be offered on this board. Those that are missing are left out.
 * @typedef {{ restart: () => unknown, easier?: () => unknown, trick?: () => Adviser }} Offers
 */

/**
 * Help for someone alone who has made about twice the presses that their board needs. The trick rings each next press
 * and says why. The element keeps its room while there is nothing in it, so that the board does not move.
 * @param {Board} board
 */
export function stuckHelp(board) {
  /** @type {Offers | undefined} */
  let offers;
  /** @type {Adviser | undefined} */
  let adviser;

  /** @param {() => unknown} action */
  const thenPlay = (action) => async () => {
    await action();
    advise();
    board.focus();
  };
  const startTrick = () => {
    adviser = offers?.trick?.();
  };
  const fresh = button(
    phrase("stuck.fresh"),
    thenPlay(() => offers?.restart()),
    { class: "small" },
  );
  const easier = button(
    phrase("stuck.easier"),
    thenPlay(() => offers?.easier?.()),
    { class: "small" },
  );
  const trick = button(phrase("stuck.trick"), thenPlay(startTrick), { class: "small primary" });
  const choices = h(
    "div",
    { class: "row center", role: "group", "aria-label": phrase("stuck.title"), hidden: true },
    fresh,
    easier,
    trick,
  );
  const coach = h("p", { role: "status" });
  const element = h("div", { class: "stuck-help" }, coach, choices);

  function advise() {
    const advice = adviser?.(board.grid);
    const offered = Boolean(offers) && !adviser;
    if (offered && choices.hidden) {
      shield(element);
      announce(phrase("stuck.offer"));
    }
    element.classList.toggle("helping", offered || Boolean(advice));
    choices.hidden = !offered;
    easier.hidden = !offers?.easier;
    trick.hidden = !offers?.trick;
    board.setMarks("advice", advice ? [{ ...advice.cell, shape: "ring", color: "#5fe3a1" }] : []);
    setText(coach, advice?.text ?? (offered ? phrase("stuck.title") : ""));
  }

  /**
   * @param {{ presses: number, par: number }} run
   * @param {Offers} possible
   */
  function render({ presses, par }, possible) {
    const cleared = board.grid.litCount() === 0;
    if (cleared || presses === 0) adviser = undefined;
    offers = !cleared && isStuck(presses, par) ? possible : undefined;
    advise();
  }
  return { element, render };
}
