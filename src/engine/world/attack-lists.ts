// Which attacks a unit may use. A unit with no `attacks` list may use them all, except that its player cannot order the
// attacks that the game uses itself, such as a boss's.
import type { Timed } from "../../protocol/messages.ts";
import { CombatError } from "../../shared/combat-error.ts";
import type { Body } from "../model/body.ts";
import type { World } from "./world.ts";

/** A player cannot order a reserved attack for a unit that has no list. */
export function mayUse(world: World, body: Body, name: string, isFromPlayer: boolean): boolean {
  if (body.unit.attacks) return body.unit.attacks.includes(name);
  if (!isFromPlayer || !world.reservedAttacks.has(name)) return true;
  askForList(world, body);
  return false;
}

/** Call it when a unit spawns, or when its list or its owner changes. */
export function readAttackList(world: World, body: Body): void {
  if (!world.host) return;
  if (body.owner === "") body.unit.attacks?.forEach((name) => reserveAttack(world, name));
  else askForList(world, body);
  world.attackNotices.tellOf(body);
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

/**
 * Whether a command comes from the client that owns the unit, and not from the game itself. A client's message always
 * has an `at` by the time that it gets here. A room that forwards orders from its input frames passes on the view's
 * `at` or `key`.
 */
export function isFromClient(world: World, { owner }: Body, { at, key }: Timed): boolean {
  return (at ?? key) !== undefined && world.host?.isClient(owner) === true;
}
