/** Numbers as people read them. */

/**
 * A running time, as in 0:42.7.
 * @param {number} ms
 */
export function clockTime(ms) {
  const tenths = Math.floor(ms / 100);
  const seconds = ((tenths % 600) / 10).toFixed(1).padStart(4, "0");
  return `${Math.floor(tenths / 600)}:${seconds}`;
}
