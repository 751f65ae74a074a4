import fc from "fast-check";

// Random combinations of all the parts of a definition. Only those that the docs say make no sense are left out.

const record = (fields, requiredKeys = Object.keys(fields)) =>
  fc.record(fields, { requiredKeys, noNullPrototype: true });
const pick = fc.constantFrom;
const between = (min, max) => fc.integer({ min, max });
/** An object with each of these fields about one time in three. */
const someOf = (fields) =>
  record(
    Object.fromEntries(
      Object.entries(fields).map(([key, value]) => [
        key,
        fc.oneof({ weight: 2, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value }),
      ]),
    ),
  );
const merged = (...parts) => fc.tuple(...parts).map((objects) => Object.assign({}, ...objects));

/** The statuses of the new parts. They name "stun" and "poison", which the fight must define. */
export const ABILITY_STATUSES = {
  parry: { durationMs: 700, guard: { arcDegrees: 200, parryMs: 400, reduction: 0.5, punishes: ["stun"] } },
  block: { durationMs: Infinity, guard: { reduction: 0.7 } },
  ghost: { durationMs: 330, intangible: true },
  rage: { durationMs: 800, damageDealt: 1.5, resist: { fire: -0.5 }, stacking: "stack", maxStacks: 2 },
  wary: { durationMs: 600, immuneTo: ["stun", "poison"] },
  hushed: { durationMs: 450, tags: ["curse"], blocks: ["spell"] },
  steady: { durationMs: 500, immuneTo: ["push", "curse"] },
  mirror: { durationMs: 900, guard: { arcDegrees: 300, parryMs: 300, reduction: 0.6, reflects: true } },
};

const statuses = fc.uniqueArray(pick("stun", "poison", ...Object.keys(ABILITY_STATUSES)), {
  minLength: 1,
  maxLength: 2,
});
const amount = fc.oneof(between(1, 25), record({ min: between(0, 5), max: between(5, 25) }));
const push = record({ distance: pick(-4, -1, 0.5, 3), durationMs: pick(1, 90, 350) });
const zone = merged(
  record({ radius: between(1, 4), durationMs: pick(240, 700), everyMs: pick(110, 240) }),
  pick({ damage: 3 }, { damage: 5, damageType: "fire" }, { heal: 4 }),
  someOf({ applies: statuses, targets: pick("all", "enemies"), follows: fc.constant(true) }),
  fc.oneof(
    fc.constant({}),
    pick(
      { blocksProjectiles: true },
      { trigger: "enter", everyMs: undefined },
      { trigger: "enter", everyMs: undefined, hidden: true, maxHits: 1 },
      { maxHits: 2 },
    ),
  ),
);

const timing = fc.oneof(
  record({ windupMs: pick(0, 70, 310) }),
  record({ windupMs: pick([0, 90], [120, 260, 270]) }),
  record({ windupMs: pick(0, 130), channel: record({ everyMs: pick(60, 170), durationMs: pick(170, 400) }) }),
  record({ windupMs: pick(0, 130), charge: record({ maxMs: pick(100, 400), holdMs: pick(400, 900) }) }),
);

const projectile = merged(
  fc.oneof(
    merged(
      pick({ motion: "instant" }, { motion: "straight", speed: 23 }),
      someOf({ pierce: between(1, 2), inaccuracyDegrees: pick(15), radius: pick(0.3), bounces: pick(1, 3) }),
    ),
    pick({ motion: "homing", speed: 17 }, { motion: "lob", speed: 19, splash: { radius: 2 } }),
  ),
  someOf({
    offset: pick(0.7),
    count: pick(2),
    returns: pick(true),
    falloff: pick({ from: 1, to: 6, share: 0.3 }),
    chain: record({ count: between(1, 3), range: pick(3, 6), falloff: pick(0, 0.4) }),
  }),
  pick({}, {}, { splash: { radius: 1.5, falloff: 0.5 } }),
);

const kind = fc.oneof(
  merged(
    record({ kind: pick("melee"), range: pick(2, 5) }),
    pick({}, { arcDegrees: 100 }, { arcDegrees: 100, arcHits: "body" }, { arcDegrees: 360 }),
  ),
  record({ kind: pick("cast"), range: pick(8) }),
  pick({ kind: "cast", targets: "self" }),
  { weight: 3, arbitrary: record({ kind: pick("ranged"), range: pick(7, 14), projectile }) },
);

function sensible(attack) {
  attack.projectile &&= { ...attack.projectile };
  const { projectile, targets, charge, zone, windupMs } = attack;
  if (targets === "self") attack.minRange = attack.knockback = attack.oncePerUnit = undefined;
  const isInstant = projectile?.motion === "instant";
  if (projectile && (isInstant || projectile.motion === "lob" || projectile.chain))
    projectile.returns = undefined;
  if (isInstant && attack.channel) projectile.bounces = undefined;
  if (attack.dash?.distance > 0 && (targets === "self" || attack.arcDegrees))
    attack.dash = { ...attack.dash, stopsAtPoint: true };
  // Only the last hit of a combo has its effects.
  if (Array.isArray(windupMs) && windupMs[0] === 0) {
    attack.applies &&= [[], attack.applies];
    attack.knockback &&= [null, attack.knockback];
  }
  if (projectile?.pierce || projectile?.motion === "lob")
    attack.projectile = { ...projectile, chain: undefined };
  if (zone && projectile?.motion === "lob") attack.zone = { ...zone, follows: false };
  if (attack.damage === undefined) attack.lifesteal = undefined;
  else if (Array.isArray(windupMs)) attack.damage = windupMs.map((_, hit) => 5 + 7 * hit);
  if ((attack.damage ?? attack.heal) === undefined) {
    if (projectile) attack.projectile = { ...attack.projectile, falloff: undefined };
  } else if (charge) attack.charge = { ...charge, damage: 3, speed: projectile?.speed && 2 };
  // This drops what is undefined.
  return JSON.parse(JSON.stringify(attack));
}

export const anyAttack = merged(
  fc.oneof(
    { weight: 4, arbitrary: record({ damage: amount, targets: pick("enemies", "enemies", "all") }) },
    record({ heal: amount, targets: pick("allies", "all") }),
    fc.constant({}),
  ),
  kind,
  timing,
  record({ cooldownMs: pick(150, 430, 900) }),
  someOf({
    recoveryMs: pick(140),
    cancelsRecovery: pick(true),
    minRange: pick(0.5),
    lifesteal: pick(0.5),
    tags: pick(["spell"]),
    clears: pick(["curse"], ["stun", "rage"]),
    whileStunned: pick(true, false),
    oncePerUnit: pick(true),
    sharedCooldown: record({ group: pick("global"), ms: pick(200, 600) }),
    applies: statuses,
    knockback: push,
    dash: push,
    zone,
    ammo: record({ size: between(1, 3), reloadMs: pick(200, 1100), reload: pick("all", "each") }),
  }),
).map(sensible);
