// Whatever appears or moves takes no tap at first, since that tap was meant for what was there before.

const SHIELD_MS = 400;
/** Someone who taps on without looking keeps a shield up, but not for longer than this. */
const LONGEST_MS = 2000;

/** @type {Map<Element, { raisedAt: number, timer: number }>} */
const shields = new Map();

export const isShielded = () => shields.has(document.documentElement);

/** Whether a tap may still be meant for the page that led here. */
export const hasJustArrived = () => performance.now() < SHIELD_MS;

/** @param {Element} [area] by default, the whole page */
export function shield(area = document.documentElement) {
  hold(area, performance.now());
}

/**
 * @param {Element} area
 * @param {number} raisedAt
 */
function hold(area, raisedAt) {
  clearTimeout(shields.get(area)?.timer);
  const lower = () => {
    shields.delete(area);
    area.classList.remove("shielded");
  };
  shields.set(area, { raisedAt, timer: setTimeout(lower, SHIELD_MS) });
  area.classList.add("shielded");
}

/** @param {Element} area is shielded whenever its size changes, which moves what it holds */
export function shieldOnResize(area) {
  // Whoever first shows the area shields it.
  let seen = false;
  new ResizeObserver(() => {
    if (seen && area.clientHeight > 0) shield(area);
    seen ||= area.clientHeight > 0;
  }).observe(area);
}

addEventListener("pointerdown", ({ target }) => {
  for (const [area, { raisedAt }] of shields) {
    if (target instanceof Node && area.contains(target) && performance.now() - raisedAt < LONGEST_MS)
      hold(area, raisedAt);
  }
});
