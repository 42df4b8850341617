/** @import { ScreensOf } from "./screens.js" */
/** @import { Mirror } from "../game/mirror.js" */
/** @import { Session } from "../game/session.js" */
/** @import { ModeName } from "../protocol/types.js" */
/** @import { Panels } from "../room/panels.js" */
/** @import { Playfield } from "../room/playfield.js" */

import { CEREMONY_MS } from "../board/ceremony.js";
import { city } from "../city/city.js";
import { editor } from "../editor/editor.js";
import { canHover, h, reducedMotion } from "../lib/dom.js";
import { isKey } from "../lib/keys.js";
import { rebuild } from "../lib/render.js";
import { helpAlone } from "../room/alone.js";
import { describeStandings } from "../room/standings.js";
import { toolbar } from "../room/toolbar.js";
import { intro } from "../rules/intro.js";
import { closeDialogs } from "../ui/dialog.js";
import { askName, hasNameDraft } from "../ui/header.js";
import { toast } from "../ui/notices.js";
import { shield } from "../ui/shield.js";
import { result } from "./result.js";

/** A result without a ceremony waits this long, so that it does not come as a shock. */
const RESULT_DELAY_MS = 600;

/**
 * Shows the board, the mode's own panels or the result, as the room's phase calls for.
 * @param {Session} session
 * @param {Playfield} playfield
 * @param {HTMLElement} figures shown above a round in play
 * @param {ScreensOf} screensOf
 */
export function stage(session, playfield, figures, screensOf) {
  const [win, drawing, tools] = [result(session, screensOf), editor(session, playfield), toolbar(session, playfield)];
  const [streets, introduction] = [city(session, playfield), h("div", { class: "introduction" })];
  const help = helpAlone(session, playfield.board);
  const element = h(
    "div",
    { class: "stage" },
    figures,
    introduction,
    win.element,
    playfield.element,
    drawing.element,
    h("div", { class: "below" }, tools.element, help.element),
  );
  /** @type {{ mode?: ModeName, panels: Panels }} */
  let own = { panels: { elements: [] } };
  let view = "";
  let round = 0;
  let playedAt = Number.NEGATIVE_INFINITY;

  element.addEventListener("keydown", (event) => {
    if (isKey(event, "t") && session.mirror) toast(describeStandings(session, session.mirror));
  });

  /** @param {ModeName} mode the host can change it between rounds */
  function panelsOf(mode) {
    if (mode === own.mode) return own.panels;
    for (const panel of own.panels.elements) panel.remove();
    own = { mode, panels: screensOf(mode).panels(session) };
    playfield.element.before(...own.panels.elements);
    return own.panels;
  }

  /** @param {Mirror} mirror */
  function viewOf(mirror) {
    const { room } = mirror;
    if (room.phase === "playing") playedAt = performance.now();
    const delay = mirror.shared || mirror.me?.status === "cleared" ? CEREMONY_MS + 100 : RESULT_DELAY_MS;
    const fading = room.phase === "finished" && !reducedMotion() && performance.now() - playedAt <= delay;
    if (fading && view === "board") return "board";
    if (mirror.result && !fading) return "result";
    return screensOf(room.mode).view(mirror);
  }

  /** @param {Mirror} mirror */
  function render(mirror) {
    const { room } = mirror;
    const panels = panelsOf(room.mode);
    const next = viewOf(mirror);
    const underWay = next !== "lobby" && next !== "result";
    playfield.element.hidden = next !== "board";
    for (const part of [playfield, drawing, streets, win, tools, help]) part.render(mirror);
    win.element.hidden = next !== "result";
    figures.hidden = !underWay || room.phase === "editing";
    if (!underWay) for (const part of [tools, help]) part.element.hidden = true;
    // It is built for a round and stays for all of it, so that the board does not move. A race has it in its lobby.
    rebuild(introduction, [room.round, room.rule], () => intro(room.rule));
    introduction.hidden =
      next !== "board" || mirror.roundRules.hasLobby || room.phase === "editing" || !introduction.firstChild;
    panels.render?.(mirror, next);

    if (next === view && (room.round === round || next !== "board")) return;
    const [changed, first] = [next !== view, view === ""];
    view = next;
    round = room.round;
    element.dataset.view = view;
    // A racer's clock does not wait for a dialog.
    const racing =
      view === "board" && !mirror.shared && mirror.me && !mirror.me.unranked && (mirror.me.racing || room.rounds);
    if (racing) closeDialogs();
    else if (hasNameDraft()) askName();
    if (!first && !document.querySelector("dialog[open]")) shield(element);
    // Otherwise the focus follows the game only if the player is not busy elsewhere.
    if (!changed || (!racing && document.activeElement?.closest("dialog[open], input"))) return;
    if (view === "board") {
      afterTyping(() => view === "board" && playfield.board.focus());
      // By the next frame, all that lies above the board has its size.
      requestAnimationFrame(() => (racing ? scrollTo(0, 0) : playfield.element.scrollIntoView({ block: "nearest" })));
    } else if (view === "result") win.focus();
    else panels.focus?.(next);
  }

  return { element, render };
}

/**
 * Lets someone at a keyboard end their line first, since the rest of it would be taken for the board's keys. A phone's
 * keyboard would cover the board, so there the line waits in its field.
 * @param {() => void} moveFocus
 */
function afterTyping(moveFocus) {
  const field = document.activeElement;
  if (!(canHover() && field instanceof HTMLInputElement && field.value && field.form)) return moveFocus();
  const typing = new AbortController();
  const { signal } = typing;
  field.form.addEventListener("submit", moveFocus, { signal });
  field.addEventListener("keydown", ({ key }) => key === "Escape" && moveFocus(), { signal });
  field.addEventListener("blur", () => typing.abort(), { signal });
}
