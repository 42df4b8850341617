import { phrase } from "../lib/words.js";
import { showProblem } from "../ui/problem.js";

/** @param {HTMLElement} main */
export default function missing(main) {
  showProblem(main, phrase("problem.missing"), phrase("problem.missing.about"));
}
