import { expect, it } from "@jest/globals";
import { CombatError } from "colyseus-combat";
import { blow, hitscan, spell, trial } from "../support/trial.ts";
import { shot } from "../support/fight.ts";

const channel = { everyMs: 100, durationMs: 500 };
const zone = { radius: 2, durationMs: 1000, everyMs: 500, damage: 5 };
const chain = { count: 1, range: 1 };
const self = { kind: "cast", targets: "self", windupMs: 0, cooldownMs: 100 };
const splash = { radius: 1 };

function expectRefusal(construct, path) {
  expect(construct).toThrow(CombatError);
  expect(construct).toThrow(`${path}: `);
}

it.each([
  ["charge", "on a channel", { ...blow, channel, charge: { maxMs: 100 } }],
  ["windupMs", "as a list, on a channel", { ...blow, channel, windupMs: [1, 2] }],
  ["policy", "on a channel", { ...blow, channel, policy: "flush" }],
  ["policy", "on a cast", { ...spell, policy: "flush" }],
  ["channel.durationMs", "of 1,001 hit frames", { ...blow, channel: { everyMs: 1, durationMs: 1001 } }],
  ["charge.speed", "with no projectile", { ...blow, charge: { maxMs: 1, speed: 2 } }],
  ["charge.holdMs", "below maxMs", { ...blow, charge: { maxMs: 100, holdMs: 10 } }],
  ["damage", "with more amounts than hit frames", { ...blow, damage: [1, 2] }],
  ["damage.max", "below min", { ...blow, damage: { min: 5, max: 1 } }],
  ["range", "left out", { ...spell, range: undefined }],
  ["minRange", "above range", { ...blow, minRange: 3 }],
  ["minRange", "on oneself", { ...self, minRange: 1 }],
  ["knockback", "on oneself", { ...self, knockback: { distance: 1, durationMs: 1 } }],
  ["targets", "of self, for a projectile", hitscan({}, { targets: "self" })],
  ["projectile", "on a cast", { ...spell, projectile: { motion: "instant" } }],
  ["arcHits", "with no arc", { ...blow, arcHits: "body" }],
  ["onUnconfirmed", "under the server's authority", shot("straight", {}, { onUnconfirmed: "fly" })],
  ["projectile.chain", "on a lob", shot("lob", { splash, chain })],
  ["projectile.chain", "that pierces", hitscan({ pierce: 1, chain })],
  ["projectile.chain.count", "of 1,001", hitscan({ chain: { ...chain, count: 1001 } })],
  ["projectile.chain.falloff", "above 1", hitscan({ chain: { ...chain, falloff: 2 } })],
  ["projectile.falloff.to", "below from", hitscan({ falloff: { from: 5, to: 2, share: 0.5 } })],
  ["projectile.inaccuracyDegrees", "that homes", shot("homing", { inaccuracyDegrees: 5 })],
  ["zone.heal", "beside damage", { ...spell, zone: { ...zone, heal: 1 } }],
  ["zone.everyMs", "above durationMs", { ...spell, zone: { ...zone, everyMs: 2000 } }],
  ["zone.everyMs", "of 0", { ...spell, zone: { ...zone, everyMs: 0 } }],
  ["zone.applies.0", "that is unknown", { ...spell, zone: { ...zone, applies: ["typo"] } }],
  ["zone.follows", "on a lob", shot("lob", { splash }, { zone: { ...zone, follows: true } })],
  ["ammo.size", "of 0", { ...blow, ammo: { size: 0, reloadMs: 1 } }],
  ["ammo.relaod", "misspelt", { ...blow, ammo: { size: 1, reloadMs: 1, relaod: "each" } }],
])("an attack's %s %s is refused with its path", (path, _, attack) => {
  expectRefusal(() => trial(attack), `attacks.x.${path}`);
});

it.each([
  ["guard.punishes", { guard: { punishes: ["stun"] } }],
  ["guard.punishes.0", { guard: { parryMs: 1, punishes: ["typo"] } }],
  ["guard.reduction", { guard: { reduction: 2 } }],
  ["immuneTo.0", { immuneTo: ["typo"] }],
  ["resist.fire", { resist: { fire: 2 } }],
  ["damageDealt", { damageDealt: -1 }],
])("a status's %s in %j is refused with its path", (path, fields) => {
  const statuses = { it: { durationMs: 100, ...fields } };
  expectRefusal(() => trial(blow, {}, { statuses }), `statuses.it.${path}`);
});
