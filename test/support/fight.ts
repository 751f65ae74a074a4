import { CombatEngine } from "colyseus-combat";

export const slash = { kind: "melee", damage: 30, range: 2, windupMs: 400, cooldownMs: 1000 };

/** A ranged attack with no windup, which flies 10 world units a second. */
export const shot = (motion, projectile = {}, attack = {}) => ({
  kind: "ranged",
  damage: 20,
  range: 30,
  windupMs: 0,
  cooldownMs: 1000,
  projectile: { motion, speed: 10, ...projectile },
  ...attack,
});

/** A wall across the whole plane at `x`. */
export const wallAt = (x) => (from, to) =>
  (from.x - x) * (to.x - x) < 0 ? (x - from.x) / (to.x - from.x) : undefined;

/** An event as a short line: "400 damage b 30 flushed". */
export function line(event) {
  const who = event.unit ?? event.target;
  const what = event.type === "status" ? `${event.status} ${event.stacks}` : (event.reason ?? event.amount);
  const parts = [
    event.at,
    event.type,
    event.type === "launch" ? undefined : who,
    what,
    event.flushed ? "flushed" : undefined,
  ];
  return parts.filter((part) => part !== undefined).join(" ");
}

/** Tools for telling a fight. `units` is, by id, each one's x or its spawn options; all have 100 HP. */
export function told(combat, units = {}) {
  const spawn = (id, unit) =>
    combat.spawn({ id, hp: 100, x: 0, y: 0, ...(typeof unit === "number" ? { x: unit } : unit) });
  for (const [id, unit] of Object.entries(units)) spawn(id, unit);
  const log = [];
  combat.on("*", (event) => log.push(event));
  const of = (...types) => log.filter(({ type }) => types.length === 0 || types.includes(type));
  return {
    combat,
    spawn,
    log,
    of,
    lines: (...types) => of(...types).map(line),
    hp: (id) => combat.unit(id).hp,
    kill: (target, source) => combat.damage({ target, source, amount: 1e6 }),
    /** Steps up to a combat time. `each` runs before each step, with its length. */
    until(time, dtMs = 50, each = () => {}) {
      while (combat.now < time) {
        const ms = Math.min(dtMs, time - combat.now);
        each(ms);
        combat.step(ms);
      }
    },
  };
}

export const fight = (options, units) => told(new CombatEngine(options), units);
