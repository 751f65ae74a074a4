// Between them, these definitions and those of rules.ts and the cookbook use every field that a definition can have.

const quick = { range: 10, windupMs: 100, cooldownMs: 200 };
const blow = (more) => ({ ...quick, kind: "melee", range: 2, damage: 10, ...more });
const cast = (more) => ({ ...quick, kind: "cast", ...more });
const shot = (projectile, more) => ({ ...quick, kind: "ranged", damage: 10, projectile, ...more });
const straight = (projectile, more) => shot({ motion: "straight", speed: 20, ...projectile }, more);
const homing = (projectile, more) => shot({ motion: "homing", speed: 10, ...projectile }, more);
const instant = (projectile, more) => shot({ motion: "instant", ...projectile }, more);

const channel = { everyMs: 100, durationMs: 300 };
const knockback = { distance: 1, durationMs: 100 };
const splash = { radius: 2 };
const area = { radius: 2, durationMs: 400, everyMs: 200 };
const healing = { damage: undefined, heal: 10, targets: "allies" };
const harmless = { damage: undefined, applies: ["marked"] };

export const statuses = {
  marked: { durationMs: 300 },
  cursed: { durationMs: Infinity, resist: { default: -0.5 } },
  enraged: { durationMs: 1000, damageDealt: 1.5 },
  fireproof: { durationMs: 1000, resist: { fire: 0.5 } },
  burning: { durationMs: 400, everyMs: 200, damage: 3, damageType: "fire" },
  mending: { durationMs: 600, everyMs: 200, heal: 5 },
  dazed: { durationMs: 600, stun: true },
  rooted: { durationMs: 600, moveSpeed: 0 },
  ghostly: { durationMs: 1500, intangible: true },
  blessed: { durationMs: 1000, invulnerable: true },
  bubble: { durationMs: 1000, shield: 15 },
  walled: { durationMs: 1000, guard: {} },
  fencing: { durationMs: 150, guard: { arcDegrees: 180, parryMs: 100, reduction: 0.5 } },
};

export const attacks = {
  jab: blow({ data: { stamina: 5 } }),
  slam: blow({ windupMs: 500, cooldownMs: 600, arcDegrees: 60, range: 3 }),
  thrust: blow({ arcDegrees: 60, range: 3, arcHits: "centre" }),
  flurry: blow({ windupMs: [100, 200], damage: [{ min: 1, max: 9 }, 20] }),
  drain: blow({ lifesteal: 0.25, channel }),
  shove: blow({ knockback, applies: ["dazed"] }),
  tag: blow({ ...harmless, windupMs: 500, cooldownMs: 600 }),
  bandage: blow({ ...healing, windupMs: 500, cooldownMs: 600 }),
  heave: blow({ charge: { maxMs: 200, damage: 2, holdMs: 400 } }),
  rush: blow({ dash: { distance: 5, durationMs: 400 }, windupMs: 400, cooldownMs: 500 }),
  stomp: blow({ arcDegrees: 360, zone: { ...area, applies: ["marked"], targets: "all" } }),

  dodge: cast({ targets: "self", windupMs: 0, dash: { distance: 5, durationMs: 400 } }),
  fence: cast({
    targets: "self",
    windupMs: 0,
    applies: ["fencing"],
    channel: { everyMs: 100, durationMs: 600 },
  }),
  smite: cast({ damage: 10, critChance: 1, maxBackdateMs: 50 }),
  pyre: cast({ zone: { ...area, damage: { min: 4, max: 6 }, damageType: "fire", applies: ["burning"] } }),
  plague: cast({ zone: { ...area, durationMs: 800, damage: 2, follows: true } }),

  pistol: instant({}, { ammo: { size: 3, reloadMs: 500, reload: "all" } }),
  spray: instant({ inaccuracyDegrees: 30, count: 3 }),
  pellets: instant({ count: 3, spreadDegrees: 6 }, { knockback }),
  spark: instant({ chain: { count: 2, range: 4 } }),
  ray: instant({}, { damage: 1, channel }),
  salve: instant({}, { ...healing, channel }),
  scan: instant({}, { ...harmless, channel }),
  spear: straight({ offset: 1, radius: 0.2, pierce: 1 }),
  ember: straight({ lifetimeMs: 200 }),
  longbow: straight({}, { charge: { maxMs: 400, damage: 2, speed: 1.5 } }),
  shell: straight({ splash }, { knockback, lifesteal: 0.5, zone: { ...area, damage: 1 } }),
  balm: straight({ splash }, healing),
  paint: straight({ splash }, harmless),
  volley: shot({ motion: "homing", speed: 20 }, { minRange: 4, windupMs: [0, 300] }),
  mortar: shot({ motion: "lob", speed: 20, splash }, { minRange: 4 }),
  missile: homing({}),
  barrage: homing({ speed: 40 }, { channel }),
  boomerang: homing({ speed: 20, chain: { count: 2, range: 4, falloff: 0.25 } }),
};
