import { CombatError } from "../shared/combat-error.ts";
import { HEALTH, POSITION, TRAITS } from "../schema/watch.ts";
import type { Body } from "./body.ts";
import { gainHp, loseHp, plainBlow } from "./hp.ts";
import { noticeArrival } from "./shot.ts";
import { MAX_HP, MAX_SIZE } from "./validate.ts";
import type { World } from "./world.ts";

// Takes in what the game has written straight to its units. A bad value is undone and reported.

export function readWrites(world: World): void {
  readPlacements(world);
  readEach(world, world.written.health, HEALTH, readHealth);
}

/** The writes that raise no event, which a hook's query may take in too. */
export function readPlacements(world: World): void {
  readEach(world, world.written.position, POSITION, readPosition);
  readEach(world, world.written.traits, TRAITS, readTraits);
}

function readEach(
  world: World,
  bodies: Body[],
  group: number,
  read: (world: World, body: Body) => void,
): void {
  if (bodies.length === 0) return;
  // Reading may write, and so add to the list.
  for (const body of bodies) {
    if (!body.removed) read(world, body);
    body.unread &= ~group;
  }
  bodies.length = 0;
}

function readPosition(world: World, body: Body): void {
  const { unit } = body;
  const { x, y } = unit;
  if (x === body.x && y === body.y) return;
  if (Math.abs(x) <= MAX_SIZE && Math.abs(y) <= MAX_SIZE) {
    body.x = x;
    body.y = y;
    if (!body.isMoving) world.moving.push(body);
    body.isMoving = true;
    world.index.update(body, world.now);
  } else {
    refuse(world, body, Math.abs(x) <= MAX_SIZE ? "y" : "x", `a number within ±${MAX_SIZE}`);
    unit.x = body.x;
    unit.y = body.y;
  }
}

export function readTraits(world: World, body: Body): void {
  const { unit } = body;
  if (unit.attackSpeed > 0 && unit.attackSpeed <= MAX_SIZE) body.attackSpeed = unit.attackSpeed;
  else refuse(world, body, "attackSpeed", "a number above 0");
  if (!(unit.radius >= 0 && unit.radius <= MAX_SIZE)) refuse(world, body, "radius", "a number of 0 or more");
  if (unit.radius !== body.radius) {
    body.radius = unit.radius;
    world.index.update(body, world.now);
    noticeArrival(world, body);
  }
  if (unit.owner !== body.owner) {
    world.owners.remove(body);
    body.owner = unit.owner;
    body.held = undefined;
    world.owners.add(body);
  }
}

/** The dead keep the values that they died with. */
function readHealth(world: World, body: Body): void {
  const { unit } = body;
  if (unit.alive !== body.alive) refuse(world, body, "alive", "left alone; use damage() or revive()");
  if (body.alive && !Number.isFinite(unit.hp)) refuse(world, body, "hp", "a finite number");
  if (body.alive && !(unit.maxHp >= 1 && unit.maxHp <= MAX_HP)) {
    refuse(world, body, "maxHp", `a number from 1 to ${MAX_HP}`);
  }
  const maxHp = Math.round(unit.maxHp);
  const hp = Math.min(Math.round(unit.hp), maxHp);
  unit.hp = body.hp;
  unit.maxHp = body.maxHp;
  if (body.alive && hp < body.hp) loseHp(world, body, body.hp - hp, plainBlow(world));
  if (body.alive && maxHp !== body.maxHp) {
    unit.maxHp = body.maxHp = maxHp;
    world.emit({ type: "maxHp", seq: 0, at: 0, unit: body.id, maxHp, hp: body.hp });
  }
  if (body.alive && hp > body.hp) gainHp(world, body, hp - body.hp, plainBlow(world));
}

function refuse(
  world: World,
  body: Body,
  field: "x" | "y" | "radius" | "attackSpeed" | "hp" | "maxHp" | "alive",
  expected: string,
): void {
  world.report(
    new CombatError(
      `unit.${field} of "${body.id}" was set to ${body.unit[field]}, which was undone; it must be ${expected}`,
    ),
  );
  Object.assign(body.unit, { [field]: body[field] });
}
