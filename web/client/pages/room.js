import { showProblem } from "../ui/problem.js";

/** @param {HTMLElement} main */
export default function missing(main) {
  showProblem(main, "Nothing is lit here", "There is no page at this address. Check that the whole link was copied.");
}
