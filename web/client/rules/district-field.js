/** @import { Size } from "../game/circuit.js" */

import { CITY_FROM, districtSides } from "../game/difficulty.js";
import { h, setText } from "../lib/dom.js";
import { rebuild } from "../lib/render.js";
import { phrase } from "../lib/words.js";
import { field } from "../ui/controls.js";

/**
 * The choice of districts. A large board gets them unless its player says otherwise.
 * @param {Partial<Size> & { district?: number, round?: number }} from the room as it is, if there is one
 */
export function districtField(from) {
  const choice = h("select");
  const note = h("p", { class: "muted summary" });
  const element = h("div", {}, field(phrase("city.districts"), choice), note);
  const isLarge = (/** @type {Partial<Size>} */ { width = 0, height = 0 }) => Math.min(width, height) >= CITY_FROM;
  let wanted = from.district ?? (from.round && isLarge(from) ? 0 : undefined);
  choice.addEventListener("input", () => {
    wanted = Number(choice.value);
  });

  /**
   * @param {Size | undefined} size undefined if the game can have no districts
   * @param {boolean} advised
   */
  function offer(size, advised) {
    const sides = size ? districtSides(size.width, size.height) : [];
    const large = size !== undefined && isLarge(size);
    const options = [0, ...sides.toSorted((a, b) => a - b)];
    rebuild(choice, options, () =>
      options.map((side) => h("option", { value: side }, side ? `${side}×${side}` : phrase("city.none"))),
    );
    const usual = (large && advised) || wanted ? (sides[0] ?? 0) : 0;
    choice.value = String(wanted !== undefined && options.includes(wanted) ? wanted : usual);
    element.hidden = !large && sides.length === 0;
    const about = read() ? phrase("city.about") : sides.length === 0 && phrase("city.indivisible");
    setText(note, about || "");
  }
  const read = () => Number(choice.value);
  return { element, offer, read };
}
