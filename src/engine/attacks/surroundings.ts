import type { Surroundings } from "../../shared/fighter/moment.ts";
import { withFollowUps } from "../../shared/fighter/rules.ts";
import type { Aim } from "../../shared/fighter/state.ts";
import type { Disc, Point } from "../../shared/geometry.ts";
import type { Attack } from "../config/attack.ts";
import type { Body } from "../model/body.ts";
import type { OwnerSight } from "../model/host.ts";
import { originAt } from "../movement/origin.ts";
import { hasRoomFor } from "../projectiles/projectile.ts";
import { mayUse } from "../world/attack-lists.ts";
import { sourceOf } from "../world/sources.ts";
import type { World } from "../world/world.ts";

/** The server's `Surroundings`, which answers a fighter's questions from the real state of the fight. */
export class BodySurroundings implements Surroundings {
  readonly id: string;
  readonly radius: number;
  readonly #world: World;
  readonly #body: Body;
  /** The target that was last asked about. One command asks about it several times. */
  #target: Body | undefined;

  constructor(world: World, body: Body) {
    this.id = body.id;
    this.radius = body.radius;
    this.#world = world;
    this.#body = body;
  }

  attack(name: string, isFromPlayer: boolean): Attack | undefined {
    const attack = this.#world.rules.attacks.get(name);
    return attack && mayUse(this.#world, this.#body, name, isFromPlayer) ? attack : undefined;
  }

  /** Includes the attacks that the unit has used but no longer lists, so that a shared cooldown holds those too. */
  attacks(): Attack[] {
    const { attacks } = this.#world.rules;
    const { unit, fighter } = this.#body;
    return withFollowUps(
      [...(unit.attacks ?? attacks.keys()), ...(fighter.cooldowns?.keys() ?? [])],
      attacks,
    );
  }

  withStats(attack: Attack): Attack {
    return this.#world.hooks.stats(this.#body, attack);
  }

  veto(attack: Attack, aim: Aim): string | undefined {
    const world = this.#world;
    if (attack.projectile && !hasRoomFor(world, attack.projectile)) return "limit";
    return world.hooks.refusal(this.#body, attack, aim, this.#targetOf(aim));
  }

  origin(time: number, aheadMs: number): Point {
    return originAt(this.#world, this.#body, time, aheadMs);
  }

  isBlocked(from: Point, to: Point, time: number): boolean {
    return this.#world.hooks.isBlocked(from, to, time);
  }

  isAlive(aim: Aim): boolean {
    const target = this.#targetOf(aim);
    return target !== undefined && target.alive && target.life === aim.life;
  }

  canStrike({ targets }: Attack, aim: Aim): boolean {
    return this.#world.hooks.canStrike(targets, sourceOf(this.#body), this.#targetOf(aim)!);
  }

  targetAt(aim: Aim, time: number): Required<Disc> {
    const target = this.#targetOf(aim)!;
    const { x, y } = this.#world.space.positionAt(target, time);
    return { x, y, radius: target.radius };
  }

  visibleFrom(aim: Aim, time: number): number {
    const target = this.#targetOf(aim)!;
    const placedAt = Math.max(target.placement.since, time);
    const sight = this.#sightFor(aim);
    return !sight || sight.saw(target, placedAt) ? placedAt : Math.max(sight.seenSince(target), placedAt);
  }

  wasHiddenSince(aim: Aim, time: number): boolean {
    return (this.#sightFor(aim)?.seenSince(this.#targetOf(aim)!) ?? time) > time;
  }

  #sightFor({ ignoresFog }: Aim): OwnerSight | undefined {
    return ignoresFog ? undefined : this.#world.host?.sightOf(this.#body.owner);
  }

  #targetOf({ target }: Aim): Body | undefined {
    if (target === undefined) return undefined;
    return this.#target?.id === target ? this.#target : (this.#target = this.#world.bodies.get(target));
  }
}
