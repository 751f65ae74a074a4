import type { Combat, Point } from "colyseus-combat";
import { attacks, isAimedAtGround, isHeld, type AttackName, type StatusName } from "./attacks.ts";
import { FIGHTERS, type FighterKind } from "./fighters.ts";
import { along, angleTo, distance } from "./geometry.ts";
import { HEIGHT, WIDTH, raycast } from "./map.ts";
import { movement } from "./movement.ts";
import { isWalkable, nextWaypoint } from "./navigation.ts";
import { SIGHT, isHiddenFrom } from "./sight.ts";
import type { Fighter } from "./state.ts";

/** Each patrols its own `lane`, a share of the map's height, so that the teams meet in pairs and not in one heap. */
export const BOTS = [
  { name: "Anvil", team: "blue", kind: "duelist", lane: 0.5 },
  { name: "Heron", team: "blue", kind: "ranger", lane: 0.1 },
  { name: "Frost", team: "blue", kind: "wizard", lane: 0.9 },
  { name: "Cleaver", team: "red", kind: "duelist", lane: 0.5 },
  { name: "Thorn", team: "red", kind: "ranger", lane: 0.9 },
  { name: "Cinder", team: "red", kind: "wizard", lane: 0.1 },
  { name: "Sleet", team: "red", kind: "ranger", lane: 0.3 },
] as const;

// These make a bot beatable: it is slower than a player, thinks only now and then, and aims badly.
const PACE = 0.7;
const THINK_MS = 300;
const AIM_ERROR = 0.25;
/** How long it holds a charge or a beam. */
const HOLD_MS = 1200;

const STILL: Point = { x: 0, y: 0 };

/** Plays one fighter. It knows only of the enemies that it can see. */
export class Bot {
  readonly unit: Fighter;
  readonly #combat: Combat<AttackName, StatusName, Fighter>;
  readonly #attacks: readonly AttackName[];
  readonly #lane: number;
  #patrolTo: Point;
  #thinksAt = 0;
  #releasesAt = Infinity;
  /** The way that it circles an enemy: 1 or -1. */
  #side = 1;

  constructor(combat: Combat<AttackName, StatusName, Fighter>, unit: Fighter, lane: number) {
    this.unit = unit;
    this.#lane = lane;
    this.#patrolTo = somewhereIn(lane);
    this.#combat = combat;
    this.#attacks = FIGHTERS[unit.kind as FighterKind].attacks;
  }

  /** Gives this tick's orders, and returns the heading to walk in. */
  play(): Point {
    if (!this.unit.alive) return STILL;
    const { now } = this.#combat;
    const enemy = this.#combat.unitsWithin(this.unit, SIGHT).find((other) => this.#isEnemyInSight(other));
    if (now >= this.#releasesAt) {
      this.#combat.release(this.unit.id);
      this.#releasesAt = Infinity;
    }
    if (enemy && now >= this.#thinksAt) {
      this.#thinksAt = now + THINK_MS * (0.5 + Math.random());
      this.#fight(enemy);
    }
    return enemy ? this.#engage(enemy) : this.#patrol();
  }

  /** A bot has no input frames, so it takes its own steps. The plugin adds its rolls and knockbacks. */
  walk(heading: Point, dtMs: number): void {
    const { unit } = this;
    if (unit.alive) movement.step(unit, heading, { dt: dtMs / 1000, moveSpeed: unit.moveSpeed, push: STILL });
  }

  #isEnemyInSight(other: Fighter): boolean {
    const { unit } = this;
    return other.team !== unit.team && !isHiddenFrom(unit, other) && raycast(unit, other) === undefined;
  }

  #fight(enemy: Fighter): void {
    const { unit } = this;
    const angle = angleTo(unit, enemy) + AIM_ERROR * (Math.random() - 0.5);
    if (this.#releasesAt < Infinity) return void this.#combat.aim(unit.id, { angle });

    // The rarer attacks come first. The server refuses those that are not ready.
    for (const attack of this.#attacks.toReversed()) {
      if (!this.#wants(attack, enemy)) continue;
      const aim = isAimedAtGround(attacks[attack])
        ? { point: { x: enemy.x, y: enemy.y } }
        : { angle: attack === "roll" ? this.#sideways(enemy) : angle };
      if (!this.#combat.attack({ unit: unit.id, attack, ...aim }).ok) continue;
      if (isHeld(attacks[attack])) this.#releasesAt = this.#combat.now + HOLD_MS;
      return;
    }
  }

  #wants(attack: AttackName, enemy: Fighter): boolean {
    const { unit } = this;
    if (attack === "roll")
      return Math.random() < 0.08 && isWalkable(unit, along(unit, this.#sideways(enemy), 4));
    if (attack === "parry") return Math.random() < 0.25;
    const isInRange = distance(unit, enemy) < attacks[attack].range! + unit.radius;
    return isInRange && (attack === this.#attacks[0] || Math.random() < 0.3);
  }

  /** Closes in until its main attack is well in range, and then circles. */
  #engage(enemy: Fighter): Point {
    const { unit } = this;
    const range = attacks[this.#attacks[0]!].range!;
    if (distance(unit, enemy) > range * 0.6 + unit.radius + enemy.radius)
      return this.#towards(enemy) ?? STILL;
    const isClear = isWalkable(unit, along(unit, this.#sideways(enemy), 1));
    if (!isClear || Math.random() < 0.02) this.#side *= -1;
    return isClear ? along(STILL, this.#sideways(enemy), PACE * 0.7) : STILL;
  }

  #patrol(): Point {
    const heading = distance(this.unit, this.#patrolTo) > 1 ? this.#towards(this.#patrolTo) : undefined;
    if (!heading) this.#patrolTo = somewhereIn(this.#lane);
    return heading ?? STILL;
  }

  #towards(goal: Point): Point | undefined {
    const waypoint = nextWaypoint(this.unit, goal);
    return waypoint && along(STILL, angleTo(this.unit, waypoint), PACE);
  }

  #sideways(enemy: Fighter): number {
    return angleTo(this.unit, enemy) + (this.#side * Math.PI) / 2;
  }
}

function somewhereIn(lane: number): Point {
  return { x: WIDTH * (0.25 + 0.5 * Math.random()), y: HEIGHT * lane };
}
