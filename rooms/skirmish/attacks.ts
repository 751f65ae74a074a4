import type { AttackDefinition, StatusDefinition } from "colyseus-combat";

export const statuses = {
  rolling: { durationMs: 300, intangible: true, invulnerable: true },
  // A parry for the first 300 ms, and a block for the rest. Both send a shot back at its shooter.
  parrying: {
    durationMs: 700,
    guard: { arcDegrees: 160, parryMs: 300, reduction: 0.7, punishes: ["staggered"], reflects: true },
  },
  staggered: { durationMs: 900, stun: true },
  snared: { durationMs: 1200, moveSpeed: 0 },
  burning: { durationMs: 2000, everyMs: 500, damage: 2, damageType: "fire", stacking: "stack", maxStacks: 3 },
  shielded: { durationMs: 4000, shield: 30 },
  // It has attacked from a bush, which does not hide it while this lasts.
  revealed: { durationMs: 1500 },
} as const satisfies Record<string, StatusDefinition>;

export type StatusName = keyof typeof statuses;

const sword = { kind: "melee", range: 1.5, arcDegrees: 130 } as const;
const reflex = { kind: "cast", targets: "self", windupMs: 0, cancelsRecovery: true } as const;
// With no windup to stretch, a shot hits only if it is backdated by the whole lead. This is sized for the demo's bad
// links. A real game would choose less, because a victim can be hit this long after reaching cover.
const hitscan = { kind: "ranged", windupMs: 0, maxBackdateMs: 750 } as const;

const definitions = {
  roll: {
    ...reflex,
    recoveryMs: 300,
    cooldownMs: 1500,
    applies: ["rolling"],
    dash: { distance: 3, durationMs: 300 },
  },

  combo: {
    ...sword,
    damage: [12, 12, 22],
    windupMs: [220, 440, 720],
    recoveryMs: 180,
    cooldownMs: 950,
    knockback: [null, null, { distance: 2.5, durationMs: 250 }],
  },
  parry: { ...reflex, recoveryMs: 400, cooldownMs: 1800, applies: ["parrying"] },
  // The fog hides it from the other team until one of them steps in.
  trap: {
    kind: "cast",
    range: 3,
    windupMs: 300,
    recoveryMs: 100,
    cooldownMs: 6000,
    zone: {
      radius: 1,
      durationMs: 20_000,
      trigger: "enter",
      maxHits: 1,
      hidden: true,
      damage: 20,
      applies: ["snared"],
    },
  },

  rifle: {
    ...hitscan,
    damage: { min: 6, max: 8 },
    range: 11,
    recoveryMs: 100,
    cooldownMs: 200,
    ammo: { size: 8, reloadMs: 1600 },
    projectile: { motion: "instant", offset: 0.5 },
  },
  // The shooter's client confirms this one's hits. If its tab is hidden, the server does.
  bow: {
    kind: "ranged",
    authority: "client",
    damage: 14,
    range: 11,
    windupMs: 150,
    recoveryMs: 150,
    cooldownMs: 1200,
    charge: { maxMs: 900, damage: 3, speed: 1.8, holdMs: 4000 },
    projectile: { motion: "straight", speed: 18, radius: 0.1 },
  },
  grenade: {
    kind: "ranged",
    damage: 20,
    range: 9,
    windupMs: 350,
    recoveryMs: 150,
    cooldownMs: 5000,
    knockback: { distance: 2, durationMs: 250 },
    projectile: { motion: "lob", speed: 10, splash: { radius: 2.2, falloff: 0.5 } },
  },

  lightning: {
    ...hitscan,
    damage: 18,
    range: 9,
    recoveryMs: 250,
    cooldownMs: 1100,
    projectile: { motion: "instant", offset: 0.5, radius: 0.2, chain: { count: 2, range: 4, falloff: 0.3 } },
  },
  beam: {
    kind: "ranged",
    damage: 4,
    range: 8,
    windupMs: 250,
    recoveryMs: 150,
    cooldownMs: 4000,
    channel: { everyMs: 150, durationMs: 1800 },
    projectile: { motion: "instant", radius: 0.15 },
  },
  fire: {
    kind: "cast",
    range: 9,
    windupMs: 400,
    recoveryMs: 150,
    cooldownMs: 6000,
    zone: { radius: 2, durationMs: 4000, everyMs: 500, damage: 3, damageType: "fire", applies: ["burning"] },
  },
} as const satisfies Record<string, AttackDefinition<StatusName>>;

export type AttackName = keyof typeof definitions;

export const attacks: Readonly<Record<AttackName, AttackDefinition<StatusName>>> = definitions;

/** Whether it is aimed at a point of the ground. The others are aimed by angle. */
export function isAimedAtGround(attack: AttackDefinition): boolean {
  return attack.kind === "ranged" ? attack.projectile.motion === "lob" : attack.zone !== undefined;
}

/** Whether it goes on until it is released, and can be turned meanwhile. */
export function isHeld({ charge, channel }: AttackDefinition): boolean {
  return charge !== undefined || channel !== undefined;
}
