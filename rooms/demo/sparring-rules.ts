import type { AttackDefinition } from "colyseus-combat";

export const GROUND = { x: 0, y: 0, width: 12, height: 6 };

/** Each unit has one attacker, who strikes this often. So it is clear which blow an HP drop belongs to. */
export const BEAT_MS = 1430;

const timing = { cooldownMs: BEAT_MS, recoveryMs: 250 };

export const attacks = {
  slash: { ...timing, kind: "melee", damage: 22, range: 1.6, windupMs: 440 },
  bolt: {
    ...timing,
    kind: "ranged",
    damage: 18,
    range: 12,
    windupMs: 350,
    projectile: { motion: "homing", speed: 15 },
  },
  arrow: {
    ...timing,
    kind: "ranged",
    damage: 15,
    range: 12,
    windupMs: 350,
    projectile: { motion: "straight", speed: 20 },
  },
} as const satisfies Record<string, AttackDefinition<never>>;
