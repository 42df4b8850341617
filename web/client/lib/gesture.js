/**
 * Calls a function within each tap or key press, since Safari grants sound and a wake lock only there.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onEachGesture(listener, signal) {
  for (const type of ["pointerup", "click", "keydown"]) addEventListener(type, listener, { capture: true, signal });
}
