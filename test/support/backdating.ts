import { fight } from "./fight.ts";

export const statuses = {
  stun: { durationMs: 100, stun: true },
  immune: { durationMs: 100, invulnerable: true },
};

/** A fight that grants 300 ms of backdating, in which "a" has the one attack "x". The time is 700. */
export function lagged(x, units, options = {}) {
  const attacks = { x, ...options.attacks };
  const f = fight({ maxBackdateMs: 300, statuses, ...options, attacks }, { a: 0, ...units });
  f.until(700);
  return {
    ...f,
    /** An order for "x", at "b" unless it has another aim. */
    order: (fields = {}) =>
      f.combat.attack({
        unit: "a",
        attack: "x",
        ...(!("point" in fields || "angle" in fields) && { target: "b" }),
        ...fields,
      }),
    /** Steps up to a time, while units walk at velocities given in world units a second. */
    walk: (time, velocities) =>
      f.until(time, 50, (ms) => {
        for (const [id, { x = 0, y = 0 }] of Object.entries<{ x?: number; y?: number }>(velocities)) {
          f.combat.unit(id).x += (x * ms) / 1000;
          f.combat.unit(id).y += (y * ms) / 1000;
        }
      }),
    /** When each swing started. */
    starts: () => f.of("swing").map(({ at, startAt }) => startAt ?? at),
  };
}
