import { t } from "@colyseus/schema";
import { Unit } from "colyseus-combat";
import { shot, slash } from "./fight.ts";

const self = { kind: "cast", targets: "self", windupMs: 0, cooldownMs: 600 };

export const Hero = Unit.extend({ mana: t.number().default(100), score: t.number().default(0) }, "Hero");

export const ABILITY_STATUSES = {
  stun: { durationMs: 210, stun: true },
  parry: { durationMs: 700, guard: { arcDegrees: 180, reduction: 0.5, parryMs: 300, punishes: ["stun"] } },
  rolling: { durationMs: 400, intangible: true },
};

/** One attack for each part. */
export const ABILITIES = {
  hex: { kind: "cast", range: 8, windupMs: 100, cooldownMs: 700, applies: ["stun"] },
  parry: { ...self, applies: ["parry"], cancelsRecovery: true },
  roll: {
    ...self,
    recoveryMs: 200,
    cooldownMs: 0,
    applies: ["rolling"],
    dash: { distance: 3, durationMs: 200 },
    ammo: { size: 2, reloadMs: 1500, reload: "each" },
  },
  aura: { ...self, zone: { radius: 2, durationMs: 900, everyMs: 300, heal: 3, follows: true } },
  flames: {
    kind: "cast",
    range: 8,
    windupMs: 100,
    cooldownMs: 900,
    zone: { radius: 1.5, durationMs: 900, everyMs: 300, damage: 5 },
  },
  shove: {
    ...slash,
    damage: 10,
    windupMs: 120,
    recoveryMs: 500,
    knockback: { distance: 2, durationMs: 200 },
  },
  whirl: {
    ...slash,
    damage: 4,
    windupMs: 60,
    arcDegrees: 90,
    arcHits: "body",
    channel: { everyMs: 150, durationMs: 600 },
  },
  beam: shot(
    "instant",
    { speed: undefined },
    { damage: 3, range: 8, windupMs: 50, recoveryMs: 100, channel: { everyMs: 100, durationMs: 1500 } },
  ),
  bow: shot(
    "straight",
    { speed: 15 },
    {
      range: 14,
      windupMs: 50,
      recoveryMs: 150,
      cooldownMs: 300,
      charge: { maxMs: 600, damage: 2, speed: 2, holdMs: 1500 },
    },
  ),
  lightning: shot("homing", { speed: 25, chain: { count: 2, range: 4 } }, { damage: 8, minRange: 1 }),
  pistol: shot(
    "straight",
    { speed: 30, inaccuracyDegrees: 6 },
    { damage: 5, range: 12, cooldownMs: 150, ammo: { size: 3, reloadMs: 800 } },
  ),
};

export const WITH_ABILITIES = { attacks: ABILITIES, statuses: ABILITY_STATUSES, unit: Hero };

const placed = { kind: "cast", range: 8, windupMs: 100, cooldownMs: 1500 };

/** The parts that bear on other attacks, statuses and projectiles. */
export const BLOCKS = {
  attacks: {
    boomerang: shot(
      "straight",
      { speed: 20, pierce: 1, returns: true },
      { damage: 6, range: 9, tags: ["spell"] },
    ),
    ricochet: shot(
      "straight",
      { speed: 30, bounces: 2 },
      { damage: 6, range: 16, followUp: { attack: "boomerang", withinMs: 900 } },
    ),
    deflect: { ...self, applies: ["deflecting"], sharedCooldown: { group: "self", ms: 300 } },
    cleanse: {
      ...self,
      whileStunned: true,
      clears: ["stun", "hushed"],
      sharedCooldown: { group: "self", ms: 300 },
    },
    windWall: { ...placed, zone: { radius: 1.5, durationMs: 900, blocksProjectiles: true } },
    trap: {
      ...placed,
      zone: {
        radius: 1.5,
        durationMs: 900,
        damage: 5,
        applies: ["hushed"],
        trigger: "enter",
        maxHits: 2,
        hidden: true,
      },
    },
  },
  statuses: {
    deflecting: { durationMs: 900, guard: { parryMs: 900, reflects: true } },
    hushed: { durationMs: 400, blocks: ["spell"] },
  },
};
