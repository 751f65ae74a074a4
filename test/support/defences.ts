// Three defences, and the attacks that they are tried against. Every hit takes 10 HP.

const atOnce = { kind: "cast", targets: "self", windupMs: 0 };
const attack = { damage: 10, range: 30, windupMs: 500, cooldownMs: 100 };

export const DEFENCES = {
  roll: { ...atOnce, recoveryMs: 300, cooldownMs: 600, applies: ["rolling"] },
  parry: { ...atOnce, recoveryMs: 300, cooldownMs: 600, applies: ["parrying"] },
  shield: {
    ...atOnce,
    cooldownMs: 100,
    applies: ["shielding"],
    channel: { everyMs: 100, durationMs: 10_000 },
  },
};

export const THREATS = {
  blow: { ...attack, kind: "melee" },
  arrow: { ...attack, kind: "ranged", windupMs: 300, projectile: { motion: "straight", speed: 20 } },
  splash: {
    ...attack,
    kind: "ranged",
    windupMs: 300,
    projectile: { motion: "lob", speed: 15, splash: { radius: 2 } },
  },
  beam: {
    ...attack,
    kind: "ranged",
    channel: { everyMs: 80, durationMs: 160 },
    projectile: { motion: "instant" },
  },
};

export const statuses = {
  rolling: { durationMs: 300, intangible: true, invulnerable: true },
  parrying: { durationMs: 300, guard: { arcDegrees: 180, parryMs: 300, punishes: ["staggered"] } },
  shielding: { durationMs: 120, guard: { arcDegrees: 120 } },
  staggered: { durationMs: 500, stun: true },
};

export const attacks = { ...DEFENCES, ...THREATS };
