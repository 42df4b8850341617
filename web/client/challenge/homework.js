/** @import { Challenge } from "../protocol/challenges.js" */
/** @import { RoundScore } from "../protocol/types.js" */
import { h } from "../lib/dom.js";
import { facts, isolate, presses } from "../lib/format.js";
import { currentGuest } from "../lib/identity.js";
import { url } from "../lib/paths.js";
import { phrase } from "../lib/words.js";
import { playerName } from "../ui/controls.js";
import { tableCard } from "../ui/table.js";
import { distinctNames } from "./wording.js";

/**
 * How far each has come: everyone for whoever set the homework, and otherwise the viewer alone.
 * @param {Challenge} homework
 */
export function homeworkTable(homework) {
  const { rows, waiting, playlist, maker } = homework;
  const [mine, distinct] = [maker.id === currentGuest()?.id, distinctNames(homework)];
  const trying = waiting.filter(({ played, failed }) => played === 0 && failed);
  const notBegun = waiting.filter(({ played, failed }) => played === 0 && !failed);

  /** @param {{ id: string, name: string, rounds?: RoundScore[] }} person */
  const line = (person) => {
    const { played, failed } = waiting.find(({ id }) => id === person.id) ?? {};
    const cells = playlist.map((_, i) => h("td", {}, cellOf(person.rounds?.[i], i === played ? failed : 0)));
    return h("tr", {}, h("th", { scope: "row" }, playerName(distinct(person))), cells);
  };
  const title = phrase(mine ? "homework.class" : "homework.own");
  const titles = [phrase("header.name"), ...playlist.map((_, i) => phrase("challenge.boardNumber", { n: i + 1 }))];
  const begun = [...rows, ...trying];
  return [
    h("h2", {}, title),
    begun.length > 0
      ? tableCard(title, titles, h("tbody", {}, begun.map(line)))
      : h("p", { class: "card muted" }, phrase("profile.noRounds")),
    mine &&
      notBegun.length > 0 &&
      h(
        "p",
        { class: "muted" },
        phrase("homework.notBegun", { names: notBegun.map(({ name }) => isolate(name)).join(", ") }),
      ),
  ];
}

/**
 * @param {RoundScore | undefined} score
 * @param {number} [failed] attempts at a board that is not cleared yet
 */
function cellOf(score, failed) {
  if (!score || score.absent)
    return ["–", Boolean(failed) && h("small", { class: "muted" }, phrase("homework.tries", { n: failed ?? 0 }))];
  const { replay, tries = 1, assisted } = score;
  const made = `✓ ${presses(score.presses)}`;
  return [
    replay ? h("a", { href: url(`/replay/${replay}`), title: phrase("replay.title") }, made) : made,
    h(
      "small",
      { class: "muted" },
      facts(tries > 1 && phrase("homework.tries", { n: tries }), assisted && phrase("status.assisted")),
    ),
  ];
}
