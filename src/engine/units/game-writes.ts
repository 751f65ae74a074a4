import { ATTACKS, HEALTH, MAPS, MOVE_SPEED, POSITION, STATUSES, TRAITS } from "../../schema/watch.ts";
import { CombatError } from "../../shared/combat-error.ts";
import { cooldownOf, moveCooldown } from "../../shared/fighter/cooldowns.ts";
import { dropOrder } from "../../shared/fighter/orders.ts";
import { planRetry } from "../../shared/fighter/readiness.ts";
import { applyBaseSpeed } from "../../shared/fighter/statuses.ts";
import { clamp } from "../../shared/geometry.ts";
import { FOREVER, MAX_SIZE } from "../../shared/limits.ts";
import { changeFighter } from "../attacks/outputs.ts";
import { MAX_HP } from "../config/validate.ts";
import { die } from "../hits/death.ts";
import { gainHp, takeHp } from "../hits/outcomes.ts";
import { endStatus } from "../hits/statuses.ts";
import type { PlainField } from "../mirror/mirror.ts";
import type { Body } from "../model/body.ts";
import type { Hit } from "../model/hit.ts";
import { noteOwner } from "../movement/drivers.ts";
import { FractionCarry } from "../structures/fractions.ts";
import { readAttackList } from "../world/attack-lists.ts";
import type { World } from "../world/world.ts";

// Takes in what the game has written straight to its units. A bad value is undone and reported.

export function readWrites(world: World): void {
  readSilentWrites(world);
  world.unread.take(STATUSES, world, readStatuses);
  world.unread.take(MOVE_SPEED, world, readMoveSpeed);
  world.unread.take(HEALTH, world, readHealth);
}

/** Takes in the writes that raise no event. This is safe during a query from a hook. */
export function readSilentWrites(world: World): void {
  world.unread.take(POSITION, world, readPosition);
  world.unread.take(TRAITS, world, readTraits);
  world.unread.take(MAPS, world, readMaps);
  world.unread.take(ATTACKS, world, readAttackList);
}

function readPosition(world: World, body: Body): void {
  const { x, y } = body.unit;
  if (x === body.x && y === body.y) return;
  if (Math.abs(x) <= MAX_SIZE && Math.abs(y) <= MAX_SIZE) return world.space.moveTo(body, x, y);
  undo(world, body, Math.abs(x) <= MAX_SIZE ? "y" : "x", `a number within ±${MAX_SIZE}`);
  world.mirror.position(body);
}

export function readTraits(world: World, body: Body): void {
  const { unit } = body;
  if (unit.team !== body.team) {
    body.team = unit.team;
    world.space.enemies.update(body);
  }
  if (unit.attackSpeed > 0 && unit.attackSpeed <= MAX_SIZE) body.fighter.attackSpeed = unit.attackSpeed;
  else undo(world, body, "attackSpeed", "a number above 0");
  if (!(unit.radius >= 0 && unit.radius <= MAX_SIZE)) undo(world, body, "radius", "a number of 0 or more");
  if (unit.radius !== body.radius) {
    world.space.resize(body, unit.radius);
    world.reactions.unitMoved(world, body);
  }
  if (unit.owner !== body.owner) {
    world.owners.remove(body.owner, body);
    changeFighter(world, body, (moment) => dropOrder(moment, "held", "not-owner"));
    body.owner = unit.owner;
    addToOwner(world, body);
    readAttackList(world, body);
    world.fighterNotices.tellNewOwner(body);
  }
  world.fighterNotices.noteChange(body);
}

/** Call it when a unit is spawned, or has been given another owner. */
export function addToOwner(world: World, body: Body): void {
  noteOwner(world, body);
  if (body.owner === "") return;
  world.owners.add(body.owner, body);
  if (world.host) world.expectBackdating();
}

/** Takes in `unit.resist` and `unit.readyAt`. */
export function readMaps(world: World, body: Body): void {
  const { resist, readyAt } = body.unit;
  body.resist = resist && new Map(resist);
  // An entry that is missing has been deleted, unless the state is lean and never had it.
  const synced = world.mirror.isLean ? undefined : body.fighter.cooldowns?.keys();
  for (const attack of new Set([...(synced ?? []), ...(readyAt?.keys() ?? [])])) {
    const written = Math.ceil(readyAt?.get(attack) ?? 0);
    const known = cooldownOf(body.fighter, attack).readyAt;
    if (Number.isNaN(written)) {
      reportUndone(world, body, `readyAt.${attack}`, NaN, "a time");
      world.mirror.cooldown(body, attack, known);
      continue;
    }
    if (written === known || Math.max(written, known) <= world.now) continue;
    changeFighter(world, body, (moment) => {
      moveCooldown(moment, attack, Math.min(written, FOREVER));
      planRetry(moment);
    });
  }
}

/**
 * The field's setter has already stored the new base speed. This reports a bad value, and applies the effect on dashes.
 */
export function readMoveSpeed(world: World, body: Body): void {
  if (body.badMoveSpeed !== undefined)
    reportUndone(world, body, "moveSpeed", body.badMoveSpeed, "a number of 0 or more");
  body.badMoveSpeed = undefined;
  changeFighter(world, body, applyBaseSpeed);
  world.mirror.moveSpeed(body);
}

/** A status that the game has deleted is cleared. Any other change to `unit.statuses` is undone. */
function readStatuses(world: World, body: Body): void {
  const { statuses } = body.unit;
  for (const [name, status] of body.statuses ?? []) if (!statuses?.has(name)) endStatus(world, status);
  for (const [name, { stacks, until, shield }] of statuses ?? []) {
    const status = body.statuses?.get(name);
    if (status?.state.stacks !== stacks || status.state.until !== until || status.shield !== shield)
      reportUndone(
        world,
        body,
        `statuses.${name}`,
        "another value",
        "left alone or deleted; use applyStatus()",
      );
    world.mirror.status(body, name);
  }
}

/** Turns writes to `hp` and `maxHp` into events. Writes to a dead unit are undone. */
function readHealth(world: World, body: Body): void {
  const { unit } = body;
  if (unit.alive !== body.alive) undo(world, body, "alive", "left alone; use damage() or revive()");
  if (body.alive && !Number.isFinite(unit.hp)) undo(world, body, "hp", "a finite number");
  if (body.alive && !(unit.maxHp >= 1 && unit.maxHp <= MAX_HP)) {
    undo(world, body, "maxHp", `a number from 1 to ${MAX_HP}`);
  }
  if (!body.alive) return world.mirror.health(body);
  const maxHp = clamp(roundWritten(body, "maxHp"), 1, MAX_HP);
  const hp = Math.min(roundWritten(body, "hp"), maxHp);
  if (hp === maxHp) body.fractions?.hp?.dropGain();
  world.mirror.health(body);
  const hit: Hit = { cause: {}, amount: 0, impactAt: world.now };
  if (hp < body.hp) {
    const { seq } = takeHp(world, body, body.hp - hp, hit);
    if (body.hp === 0) die(world, body, hit, seq);
  }
  if (body.alive && maxHp !== body.maxHp) {
    body.maxHp = maxHp;
    world.emit({ type: "maxHp", seq: 0, at: 0, unit: body.id, maxHp, hp: body.hp });
  }
  if (body.alive && hp > body.hp) gainHp(world, body, hp - body.hp, hit);
}

function roundWritten(body: Body, field: "hp" | "maxHp"): number {
  const written = body.unit[field];
  if (Number.isInteger(written)) return written;
  return ((body.fractions ??= {})[field] ??= new FractionCarry()).round(written, body[field]);
}

function undo(world: World, body: Body, field: PlainField, expected: string): void {
  reportUndone(world, body, field, body.unit[field], expected);
  world.mirror.field(body, field);
}

function reportUndone(world: World, { id }: Body, field: string, value: unknown, expected: string): void {
  world.report(
    new CombatError(
      `unit.${field} of "${id}" was set to ${String(value)}, which was undone; it must be ${expected}`,
    ),
  );
}
