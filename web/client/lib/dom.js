/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Props */

/**
 * Makes an element. Strings become text nodes, never markup. A function under `onclick` and the like is a
 * listener, `--name` is a custom property, and the rest are attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...(Child | Child[])} children
 */
export function h(tag, props = {}, ...children) {
  return fill(assign(document.createElement(tag), props), ...children);
}

/**
 * As `h`, for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {...(Child | Child[])} children
 */
export function svg(tag, props = {}, ...children) {
  return fill(assign(document.createElementNS("http://www.w3.org/2000/svg", tag), props), ...children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 */
export function assign(element, props) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children, leaving out those that are false, null or undefined.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * Sets text only if it differs, which spares the layout and a screen reader.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Returns a function that schedules `work` for the next frame, once however often it is called.
 * @param {(time: number) => void} work
 */
export function oncePerFrame(work) {
  let scheduled = false;
  return () => {
    if (scheduled) return;
    scheduled = true;
    requestAnimationFrame((time) => {
      scheduled = false;
      work(time);
    });
  };
}

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const reducedMotion = () => stillness.matches;

export const canHover = () => matchMedia("(hover: hover)").matches;

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveFile(content, name) {
  h("a", { href: URL.createObjectURL(content), download: name }).click();
}

/** @param {HTMLElement} next takes the focus if whatever had it has gone, or can no longer be used */
export function rescueFocus(next) {
  const focused = document.activeElement;
  if (!focused || focused === document.body || focused.matches(":disabled, [hidden], [hidden] *")) next.focus();
}
