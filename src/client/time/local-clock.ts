/** The local time in ms, from the same clock as the Colyseus SDK's. Mini-game runtimes have no `performance`. */
export function localNow(): number {
  return typeof performance === "undefined" ? Date.now() : performance.now();
}
