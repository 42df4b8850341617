import { read } from "../compete/shared.js";
import { saveFile } from "../lib/dom.js";
import { amount, phrase } from "../lib/words.js";
import { openActions } from "../room/actions.js";
/**
 * Offers standings as a file, in both of the forms that spreadsheets read.
 * @param {string} path of the standings, under /api/v1
 * @param {Record<string, string>} [query]
 */
export function offerCsv(path, query = {}) {
  const download = (/** @type {string} */ sep) => async () =>
    saveFile(await read(`${path}?${new URLSearchParams({ ...query, format: "csv", sep })}`), "lightsout-standings.csv");
  /** @type {[import("../ui/icons.js").IconName, string, () => unknown][]} */
  const forms = [
    ["download", phrase("standings.commas"), download("comma")],
    ["download", phrase("standings.semicolons"), download("semicolon")],
  ];
  // Where the comma marks decimals, spreadsheets expect semicolons.
  openActions(phrase("standings.csv"), amount(0.5).includes(",") ? forms.reverse() : forms);
}
