// How every kind of bot plays the arena.
import type { Point, UnitView } from "colyseus-combat/client";
import { attacks, type AttackName } from "../../rooms/arena-rules.ts";

const ORDER_EVERY_MS = 400;
const ROTATION: readonly AttackName[] = ["arrow", "bolt", "arrow", "bomb"];

/** A unit, as drawn or as it is in state. */
type Combatant = Point & { readonly alive: boolean; readonly team: string };

/** The dead have no enemy. */
export function nearestEnemy<U extends Combatant>(unit: U, units: Iterable<U>): U | undefined {
  if (!unit.alive) return undefined;
  let nearest: U | undefined;
  let least = Infinity;
  for (const other of units) {
    if (!other.alive || other.team === unit.team) continue;
    const gap = distance(unit, other);
    if (gap >= least) continue;
    nearest = other;
    least = gap;
  }
  return nearest;
}

/** Closes in, then circles, so that it never stands still while it has an enemy. */
export function heading(unit: Point, enemy: Point | undefined): Point {
  if (!enemy) return { x: 0, y: 0 };
  const length = distance(unit, enemy) || 1;
  const x = (enemy.x - unit.x) / length;
  const y = (enemy.y - unit.y) / length;
  return length > 6 ? { x, y } : { x: -y, y: x };
}

/** Slashes an enemy that is in reach, and otherwise takes the ranged attacks in turn. */
export class Rotation {
  #orders = 0;
  #orderedAt = -Infinity;

  /** The order to give at this combat time, if one is due. */
  next(
    unit: UnitView,
    enemy: UnitView | undefined,
    time: number,
  ): { attack: AttackName; target: string } | undefined {
    if (!enemy || unit.swing || time - this.#orderedAt < ORDER_EVERY_MS) return undefined;
    const gap = distance(unit, enemy) - unit.radius - enemy.radius;
    const attack = gap <= attacks.slash.range ? "slash" : ROTATION[this.#orders % ROTATION.length]!;
    if (gap > attacks[attack].range) return undefined;
    this.#orderedAt = time;
    this.#orders++;
    return { attack, target: enemy.id };
  }
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}
