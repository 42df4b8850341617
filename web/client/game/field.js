/** @import { Field as Changes, FieldRacer } from "../protocol/types.js" */
import { Namesakes } from "./namesakes.js";

/** An event's racers, in the order in which they came. */
export class Field {
  /** @type {Map<number, FieldRacer>} by their number */
  racers = new Map();
  /** Grows with each change, so that a screen need not compare a thousand racers. */
  version = 0;
  #names = new Namesakes();

  /** @param {Changes} changes */
  apply({ whole, racers, gone = [] }) {
    if (whole) this.racers.clear();
    for (const racer of racers) this.racers.set(racer.racer, racer);
    for (const number of gone) this.racers.delete(number);
    this.#names.meet(racers.map(byNumber));
    this.version++;
  }

  /** @param {{ racer: number, name: string }} racer whose number tells them from a namesake */
  nameOf(racer) {
    return this.#names.nameOf(byNumber(racer).id) ?? racer.name;
  }
}

/** @param {{ racer: number, name: string }} racer */
export const byNumber = ({ racer, name }) => ({ id: `racer-${racer}`, name });
