/** @import { Challenge, Heading, Person, Score } from "../protocol/challenges.js" */

import { byNumber } from "../game/field.js";
import { Namesakes } from "../game/namesakes.js";
import { facts, isolate } from "../lib/format.js";
import { phrase } from "../lib/words.js";

/** @param {Person} person */
export const nameOfPerson = ({ id, name }) => (id ? isolate(name) : phrase("standings.deleted"));

/** @param {Heading} challenge */
export function titleOf({ title, maker, practice, number }) {
  const text = title
    ? isolate(title)
    : phrase(practice ? "homework.from" : "challenge.from", { name: nameOfPerson(maker) });
  return number ? phrase("challenge.numbered", { title: text, n: number }) : text;
}

/**
 * Tells a challenge's namesakes apart, as its table does.
 * @param {Pick<Challenge, "rows">} challenge
 */
export function distinctNames({ rows }) {
  const known = new Namesakes().meet(rows.map(byNumber));
  /** @type {<P extends Person>(person: P) => P} */
  return (person) => {
    const row = rows.find(({ id }) => id && id === person.id);
    return { ...person, name: (row && known.nameOf(byNumber(row).id)) ?? person.name };
  };
}

/** @param {Score} score */
export const scoreText = (score) =>
  facts(
    phrase("challenge.score", { wins: score.wins, losses: score.losses, name: nameOfPerson(score) }),
    score.draws && phrase("challenge.draws", { n: score.draws }),
  );
