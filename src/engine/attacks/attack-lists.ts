// Which attacks a unit may use. One with no `attacks` list may use them all, but that must not hand a player the boss's.
import type { Timed } from "../../protocol/messages.ts";
import { CombatError } from "../../shared/combat-error.ts";
import type { Attack } from "../config/attack.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { isFromClient } from "./client-orders.ts";

export function mayUse(body: Body, attack: Attack): boolean {
  return body.unit.attacks?.includes(attack.name) ?? true;
}

/** As `mayUse`, but a client cannot order a reserved attack for a unit that has no list. */
export function mayOrder(world: World, body: Body, attack: Attack, given: Timed): boolean {
  if (body.unit.attacks || !world.reservedAttacks.has(attack.name) || !isFromClient(world, body, given))
    return mayUse(body, attack);
  askForList(world, body);
  return false;
}

/** Call it when a unit spawns, or when its list or its owner changes. */
export function readAttackList(world: World, body: Body): void {
  if (!world.host) return;
  if (body.owner === "") body.unit.attacks?.forEach((name) => reserveAttack(world, name));
  else askForList(world, body);
  world.toldAttacks.tellOf(body);
}

/** The game uses this attack itself: it has listed it for a unit with no owner, or delivered it by `fire`. */
export function reserveAttack(world: World, name: string): void {
  const isFirst = world.reservedAttacks.size === 0;
  world.reservedAttacks.add(name);
  if (isFirst) for (const body of world.bodies.values()) askForList(world, body);
}

/** Tells the game, once, if a client's unit has no list in a room that has reserved attacks. */
function askForList(world: World, { id, owner, unit }: Body): void {
  const [reserved] = world.reservedAttacks;
  if (unit.attacks || reserved === undefined || !world.host?.isClient(owner)) return;
  world.reportOnce(
    "attacks",
    new CombatError(
      `spawn.attacks: the player's unit "${id}" has no \`attacks\` list, so its client cannot order attacks that the ` +
        `game uses itself, such as "${reserved}"; give the unit a list of the attacks that it may use`,
    ),
  );
}
