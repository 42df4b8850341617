// The accessibility checks of axe.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const SOURCE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** It runs in the page, so that only the faults travel back. */
async function findFaults() {
  const { violations, incomplete } = await window.axe.run({
    preload: false,
    resultTypes: ["violations", "incomplete"],
  });
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  // axe takes text in the colour of its background for text that may be hidden on purpose.
  const invisible = incomplete
    .flatMap(({ nodes }) => nodes)
    .filter(({ any }) => any.some(({ data }) => data?.messageKey === "equalRatio"));
  return [...found, ...invisible.map(({ html }) => `invisible text: ${html}`)];
}

/** What axe finds wrong with a page as it is now. */
export async function accessibilityFaults(page) {
  // Loading axe costs more than running it, so a document gets it once.
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${SOURCE}\n;undefined`);
  return page.evaluate(findFaults);
}
