import { fight, shot } from "./fight.ts";

export const blow = { kind: "melee", damage: 10, range: 2, windupMs: 100, cooldownMs: 500 };
export const spell = { kind: "cast", range: 10, windupMs: 100, cooldownMs: 500 };
export const hitscan = (projectile = {}, attack = {}) =>
  shot("instant", { speed: undefined, ...projectile }, attack);

/** A fight in which "a", at the origin and on the team "a", tries the attack "x". */
export function trial(x, units = { b: 2 }, options = {}) {
  const statuses = { stun: { durationMs: 300, stun: true }, ...options.statuses };
  const attacks = { x, ...options.attacks };
  const f = fight({ ...options, attacks, statuses }, { a: { team: "a" }, ...units });
  return {
    ...f,
    /** By default "a" aims "x" at "b". */
    order: (fields = { target: "b" }) => f.combat.attack({ unit: "a", attack: "x", ...fields }),
    apply: (target, status, fields) => f.combat.applyStatus({ target, status, ...fields }),
    amounts: (type = "damage") => f.of(type).map(({ amount }) => amount),
    x: (id) => Math.round(f.combat.unit(id).x * 1000) / 1000,
  };
}
