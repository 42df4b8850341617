import { localName } from "../lib/names.js";

const MAX_REMEMBERED = 5000;
const TAG = / #[\w-]+$/;

/**
 * What is left of a name without case, spaces, invisible characters, or a tag that it only pretends to have.
 * @param {string} name
 */
const likeness = (name) =>
  name
    .normalize("NFKC")
    .replace(/[\p{Default_Ignorable_Code_Point}\u2800]/gu, "")
    .replace(TAG, "")
    .replace(/\s/g, "")
    .toLowerCase();

/** @param {string} name as shown */
export const splitTag = (name) => ({ text: name.replace(TAG, ""), tag: TAG.exec(name)?.[0] });

/** Tells apart people whose names look alike, by a tag from their id. It is the same on everyone's screen. */
export class Namesakes {
  /** @type {Map<string, { name: string, likeness: string }>} by id */
  #people = new Map();
  /** @type {Map<string, Set<string>>} ids, by likeness */
  #groups = new Map();

  /** @param {{ id: string, name: string }[]} people with their own names */
  meet(people) {
    for (const { id, name: given } of people) {
      const name = localName(given);
      if (this.#people.get(id)?.name === name) continue;
      this.#forget(id);
      const person = { name, likeness: likeness(name) };
      this.#people.set(id, person);
      this.#groups.set(person.likeness, (this.#groups.get(person.likeness) ?? new Set()).add(id));
      if (this.#people.size > MAX_REMEMBERED) this.#forget(this.#people.keys().next().value ?? "");
    }
    return this;
  }

  /** @param {string} id */
  nameOf(id) {
    const person = this.#people.get(id);
    const group = person && this.#groups.get(person.likeness);
    if (!group || group.size === 1) return person?.name;
    const number = /^(?:bot|racer)-(\d+)$/.exec(id)?.[1];
    if (number) return `${person.name} #${number}`;
    const others = [...group].filter((each) => each !== id);
    let length = 3;
    while (length < id.length && others.some((other) => other.endsWith(id.slice(-length)))) length++;
    return `${person.name} #${id.slice(-length)}`;
  }

  /** @param {{ id: string, name: string }[]} people who have been met, and whose names are replaced by those to show */
  label(people) {
    for (const person of people) person.name = this.nameOf(person.id) ?? person.name;
  }

  /** @param {string} id */
  #forget(id) {
    const key = this.#people.get(id)?.likeness ?? "";
    this.#people.delete(id);
    const group = this.#groups.get(key);
    group?.delete(id);
    if (group?.size === 0) this.#groups.delete(key);
  }
}

/** @param {{ id: string, name: string }[]} people of one list, whose names are replaced by those to show */
export const tellApart = (people) => new Namesakes().meet(people).label(people);
