/** @import { Heading, Person, Score } from "../protocol/challenges.js" */
import { facts, isolate } from "../lib/format.js";
import { phrase } from "../lib/words.js";

/** @param {Person} person */
export const nameOfPerson = ({ id, name }) => (id ? isolate(name) : phrase("standings.deleted"));

/** @param {Heading} challenge */
export const titleOf = ({ title, maker }) =>
  title ? isolate(title) : phrase("challenge.from", { name: nameOfPerson(maker) });

/** @param {Score} score */
export const scoreText = (score) =>
  facts(
    phrase("challenge.score", { wins: score.wins, losses: score.losses, name: nameOfPerson(score) }),
    score.draws && phrase("challenge.draws", { n: score.draws }),
  );
