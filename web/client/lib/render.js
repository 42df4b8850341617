/** @import { Child } from "./dom.js" */
import { fill } from "./dom.js";

/** @type {WeakMap<Element, string>} */
let builtFrom = new WeakMap();

/** Has each `rebuild` build again, for a change that its facts do not list. */
export function rebuildAll() {
  builtFrom = new WeakMap();
}

/**
 * Builds an element's children again only if the facts that they show have changed, so that the focus and
 * a half-made click survive the other messages.
 * @param {Element} element
 * @param {unknown[]} facts
 * @param {() => Child | Child[]} build
 */
export function rebuild(element, facts, build) {
  const key = JSON.stringify(facts);
  if (builtFrom.get(element) === key) return;
  builtFrom.set(element, key);
  fill(element, build());
}

/**
 * Returns a function that keeps one child of `parent` for each item, in order.
 * @template Item
 * @param {Element} parent
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => { element: Element, update: (item: Item) => void }} create
 */
export function keyedList(parent, keyOf, create) {
  /** @type {Map<string, ReturnType<typeof create>>} */
  let rows = new Map();
  return (/** @type {Item[]} */ items) => {
    const next = new Map(items.map((item) => [keyOf(item), rows.get(keyOf(item)) ?? create(item)]));
    for (const [key, { element }] of rows) if (!next.has(key)) element.remove();
    rows = next;
    for (const [index, item] of items.entries()) {
      const row = rows.get(keyOf(item));
      row?.update(item);
      const occupant = parent.children[index] ?? null;
      if (row && row.element !== occupant) parent.insertBefore(row.element, occupant);
    }
  };
}

/**
 * Returns a function that runs `work` at once if its last run is `ms` ago, and otherwise once when it is.
 * @param {number} ms
 * @param {() => void} work
 */
export function throttle(ms, work) {
  let waiting = false;
  let wanted = false;
  return function run() {
    wanted = waiting;
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      if (wanted) run();
    }, ms);
    work();
  };
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
