// The logs depend on these definitions, so they share nothing with test/support/.

const melee = (more) => ({ kind: "melee", damage: 22, range: 2, windupMs: 400, cooldownMs: 900, ...more });
const ranged = (projectile, more) => ({
  kind: "ranged",
  damage: 17,
  range: 9,
  windupMs: 130,
  cooldownMs: 900,
  projectile,
  ...more,
});

export const statuses = {
  poison: { durationMs: 900, everyMs: 290, damage: 2, damageType: "venom", stacking: "stack", maxStacks: 3 },
  regen: { durationMs: 600, everyMs: 200, heal: 4, moveSpeed: 1.5 },
  stun: { durationMs: 310, stun: true },
  slow: { durationMs: 800, moveSpeed: 0.5, attackSpeed: 0.7, stacking: "refresh" },
  ward: { durationMs: 1500, shield: 15, attackSpeed: 1.3 },
  immune: { durationMs: 450, invulnerable: true, stacking: "ignore" },
};

export const attacks = {
  flush: melee({ policy: "flush" }),
  cancel: melee({ policy: "cancel" }),
  delayed: melee({ policy: "delayed", leeway: 0.2 }),
  immediate: melee({ policy: "immediate" }),
  combo: melee({ damage: 9, windupMs: [150, 380], recoveryMs: 120, critChance: 0.3, lifesteal: 0.5 }),
  sweep: melee({ arcDegrees: 200, range: 2.5, windupMs: 317, recoveryMs: 80, applies: ["stun"] }),
  bless: melee({ damage: undefined, heal: 12, targets: "allies", critChance: 0.5, critMultiplier: 3 }),
  bolt: ranged({ motion: "homing", speed: 11 }, { applies: ["poison"] }),
  wisp: ranged({ motion: "homing", speed: 5, lifetimeMs: 700, splash: { radius: 1 } }, { applies: ["slow"] }),
  mend: ranged(
    { motion: "homing", speed: 14 },
    { damage: undefined, heal: 25, targets: "allies", applies: ["regen", "ward"] },
  ),
  arrow: ranged({ motion: "straight", speed: 19 }, { critChance: 0.2 }),
  fan: ranged({ motion: "straight", speed: 33, count: 3, spreadDegrees: 40, pierce: 1, radius: 0.1 }),
  burst: ranged({ motion: "straight", speed: 25 }, { damage: 8, windupMs: [60, 160, 260] }),
  rocket: ranged({ motion: "straight", speed: 12, radius: 0.2, splash: { radius: 2 } }, { targets: "all" }),
  bomb: ranged({ motion: "lob", speed: 8, splash: { radius: 3, falloff: 0.6 } }, { damageType: "fire" }),
};

export const confirmedAttacks = {
  dart: ranged({ motion: "straight", speed: 10, pierce: 1 }, { authority: "client", lifesteal: 0.2 }),
  seeker: ranged({ motion: "homing", speed: 10 }, { authority: "client" }),
  flare: ranged({ motion: "straight", speed: 10 }, { authority: "client", onUnconfirmed: "fly" }),
  pebble: ranged({ motion: "straight", speed: 10 }, { authority: "client", onUnconfirmed: "miss" }),
};

export const turnableAttacks = { feint: melee({ arcDegrees: 90, turnable: true }) };

/** A wall at x = 4, from y = 0 to y = 3. */
export function raycast(from, to) {
  if ((from.x - 4) * (to.x - 4) >= 0) return undefined;
  const share = (4 - from.x) / (to.x - from.x);
  const y = from.y + (to.y - from.y) * share;
  return y >= 0 && y <= 3 ? share : undefined;
}

export const hooks = {
  hostile: (a, b) => a.team !== b.team || a.kind === "rogue" || b.kind === "rogue",
  canAttack: ({ unit, attack }) => (unit.kind === "rogue" && attack === "bomb" ? "no-bombs" : true),
  stats: ({ unit }) => (unit.kind === "giant" ? { damage: 35, range: 4, cooldownMs: 1300 } : undefined),
  formula: ({ amount, target, random }) =>
    target.kind === "rogue" && random() < 0.3 ? { miss: "dodged" } : amount * 1.1,
};
