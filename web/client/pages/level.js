/** @import { Level } from "../levels/levels.js" */
import { boardFrame } from "../board/frame.js";
import { Grid } from "../game/grid.js";
import { starsFor } from "../game/stars.js";
import { LEVELS, levelToPlay } from "../levels/levels.js";
import { onProgressChange, progress, recordWin } from "../levels/progress.js";
import { followStars, syncStars } from "../levels/sync.js";
import { fill, h } from "../lib/dom.js";
import { clock, facts, presses } from "../lib/format.js";
import { pageUrl } from "../lib/frame.js";
import { isKey } from "../lib/keys.js";
import { url } from "../lib/paths.js";
import { rebuild } from "../lib/render.js";
import { unstored } from "../lib/storage.js";
import { setTitle } from "../lib/title.js";
import { phrase } from "../lib/words.js";
import { intro, noteWin } from "../rules/intro.js";
import { inviteButton } from "../solo/invite.js";
import { keepLevel, offersFor, resumeLevel } from "../solo/level.js";
import { Solo } from "../solo/solo.js";
import { stuckHelp } from "../solo/stuck.js";
import { button, linkButton } from "../ui/controls.js";
import { toast } from "../ui/notices.js";
import { showProblem } from "../ui/problem.js";
import { shield } from "../ui/shield.js";
import { starRow } from "../ui/stars.js";

/**
 * @param {HTMLElement} main
 * @param {string} number or "next", for wherever the player goes on
 */
export default function levelPage(main, number) {
  const level = number === "next" ? levelToPlay(progress()) : LEVELS.find((each) => String(each.number) === number);
  if (number === "next" && !level) return location.replace(url("/levels"));
  if (!level) {
    const about = phrase("level.none.about", { n: LEVELS.length });
    return showProblem(main, phrase("level.none"), about, linkButton(phrase("level.all"), "/levels"));
  }
  if (number === "next") history.replaceState(history.state, "", pageUrl(`/levels/${level.number}`));
  const onChange = () => {
    help.render({ presses: solo.made.length, par: level.solution.length }, offersFor(level, solo));
    keepLevel(level, solo);
    show(solo.cleared);
  };
  const solo = new Solo(level, Grid.fromRows(level.board), { onChange });
  const help = stuckHelp(solo.board);
  const hint = () => solo.hint(level.solution, level.quiet);
  solo.board.addEventListener("keydown", (event) => isKey(event, "h") && hint());
  const tools = h(
    "div",
    { class: "row center" },
    solo.status,
    button(phrase("tool.undo"), () => solo.undo(), { icon: "undo", class: "small" }),
    button(phrase("menu.restart.verb"), () => solo.restart(), { icon: "restart", class: "small" }),
    button(phrase("tool.hint"), hint, { icon: "bulb", class: "small" }),
  );
  const playing = [tools, help.element];
  const panel = h("div", { class: "panel" }, playing);
  /** @param {boolean} won */
  const show = (won) => {
    if (won === main.classList.contains("cleared")) return;
    main.classList.toggle("cleared", won);
    fill(panel, won ? win(level, solo) : playing);
    shield();
    // The board takes the focus after a press, so this must come later.
    queueMicrotask(() => (panel.querySelector("a") ?? solo.board).focus());
  };

  main.className = "level";
  const idea = h("p", { class: "muted idea" }, phrase(`chapter.${level.chapter}.idea`));
  fill(
    main,
    heading(level, inviteButton(solo.board, Grid.fromRows(level.board))),
    h("div", { class: "teaching" }, intro(level.rule), idea),
    boardFrame(solo.board).element,
    panel,
  );
  resumeLevel(level, solo);
  // Time has passed since the last press. A closed app may get no later event than this.
  document.addEventListener(
    "visibilitychange",
    () => document.hidden && solo.made.length > 0 && keepLevel(level, solo),
  );
  // The second tap of a double one on Next level would land on this board.
  shield();
  followStars();
}

/**
 * @param {Level} level
 * @param {HTMLElement} invite
 */
function heading({ number, chapter, solution }, invite) {
  const title = phrase("level.title", { n: number });
  setTitle(facts(title, phrase(`chapter.${chapter}`)));
  const earned = h("span");
  const render = () => {
    const stars = progress().stars[number - 1] ?? 0;
    rebuild(earned, [stars], () => starRow(stars));
  };
  onProgressChange(render);
  render();
  return h(
    "div",
    { class: "heading" },
    h("h1", {}, title),
    h("strong", {}, phrase("level.par", { par: solution.length })),
    h("a", { href: url(`/levels#${chapter}`) }, facts(phrase("home.levels"), phrase(`chapter.${chapter}`))),
    earned,
    invite,
  );
}

/**
 * Notes the win, and returns what takes the tools' place.
 * @param {Level} level
 * @param {Solo} solo
 */
function win(level, solo) {
  const [made, par, { ms, assisted }] = [solo.made.length, level.solution.length, solo];
  const stars = starsFor(made, par, assisted);
  const isBest = recordWin(level.number, stars, assisted ? undefined : { presses: made, ms });
  noteWin(level.rule);
  syncStars();
  if (unstored()) toast(phrase("level.unstored"), "error");

  const shortfall = made > par ? phrase("level.overPar", { presses: presses(par) }) : phrase("level.hinted");
  const again = h("button", { type: "button", class: "inline", onclick: () => solo.restart() }, phrase("level.again"));
  const outcome = h(
    "div",
    { id: "outcome" },
    starRow(stars),
    h(
      "p",
      { class: "score" },
      facts(presses(made), clock(ms, true)),
      isBest && h("span", { class: "good" }, ` · ${phrase("level.best")}`),
    ),
    h("p", { class: "muted fine" }, stars === 3 ? phrase("level.atPar") : [shortfall, " ", again]),
  );
  const next = LEVELS.at(level.number);
  const label = next?.chapter === level.chapter ? phrase("level.next") : phrase("level.nextChapter");
  const props = { class: "primary", "aria-describedby": "outcome" };
  const ways = h(
    "div",
    { class: "row center" },
    next ? linkButton(label, `/levels/${next.number}`, props) : linkButton(phrase("level.all"), "/levels", props),
  );
  return h("div", { class: "won" }, outcome, ways);
}
