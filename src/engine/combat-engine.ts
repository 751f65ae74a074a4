import { SHAPE_BY_TYPE } from "../protocol/event-shapes.ts";
import * as format from "./config/arguments.ts";
import type { CombatEvent, CombatEvents } from "../protocol/events.ts";
import type { AttackOrder, AttackResult } from "../protocol/messages.ts";
import { CombatState, type Unit } from "../schema/index.ts";
import { CombatError } from "../shared/combat-error.ts";
import type { Point } from "../shared/geometry.ts";
import { giveOrder, stop } from "./attacks/orders.ts";
import type { Combat, DamageOptions, DamageResult, SpawnOptions } from "./combat.ts";
import type { CombatOptions } from "./config/options.ts";
import type { StatusRule } from "./config/status.ts";
import { act, query } from "./core/call.ts";
import { step } from "./core/step.ts";
import { World } from "./core/world.ts";
import { dealDirectly } from "./damage/direct-hits.ts";
import { HostedFight } from "./hosting.ts";
import { nearestEnemy } from "./space/nearest-enemy.ts";
import { unitsWithin } from "./space/queries.ts";
import { applyStatus, endStatus } from "./statuses/statuses.ts";
import { adopt } from "./sync/adopt.ts";
import type { Body } from "./units/body.ts";
import { isDeleted, remove, revive, teleport } from "./units/lifecycle.ts";
import { sourceNamed } from "./units/source.ts";
import { spawn } from "./units/spawn.ts";
import { callback, parse, point, size, unknownName } from "./validate.ts";

/** The options of a bare engine. */
export interface CombatEngineOptions<
  A extends string = string,
  S extends string = string,
> extends CombatOptions<A, S> {
  /** The state to fight in. Default: a new one. */
  readonly state?: CombatState | (() => CombatState);
}

/**
 * A fight without a room, for tests and balance runs. It has no clients, so it flies every projectile
 * itself. The same options and calls always give the same events. `Combat` describes its members.
 */
export class CombatEngine<A extends string = string, S extends string = never> implements Combat<A, S> {
  readonly #world: World;

  /** Throws `CombatError`, with the path of the field, if an option or a definition is bad. */
  constructor(options: CombatEngineOptions<A, S>) {
    const { state, ...rules } = options ?? {};
    this.#world = new World(rules as unknown as CombatOptions, new CombatState());
    if (state) adopt(this.#world, typeof state === "function" ? state() : state);
  }

  /** @internal */
  static hosted<A extends string, S extends string>(engine: CombatEngine<A, S>): HostedFight {
    return new HostedFight(engine.#world);
  }

  get now(): number {
    return this.#world.now;
  }

  get state(): CombatState {
    return this.#world.writer.state;
  }

  step(dtMs: number): void {
    step(this.#world, parse(size, dtMs, "step.dtMs"));
  }

  spawn(options: SpawnOptions<A>): Unit;
  spawn<U extends Unit>(options: SpawnOptions<A>, instance: U): U;
  spawn(options: SpawnOptions<A>, instance?: Unit): Unit {
    const checked = parse(format.spawn, options, "spawn") as SpawnOptions;
    return act(this.#world, () => spawn(this.#world, checked, instance));
  }

  remove(id: string): boolean {
    return this.#actOn(id, "remove", (body) => remove(this.#world, body));
  }

  revive(
    id: string,
    options: { readonly hp?: number; readonly x?: number; readonly y?: number } = {},
  ): boolean {
    const checked = parse(format.revive, options, "revive");
    return this.#actOn(id, "revive", (body) => !body.alive && revive(this.#world, body, checked));
  }

  teleport(id: string, to: Point): boolean {
    const checked = parse(point, to, "teleport");
    return this.#actOn(id, "teleport", (body) => teleport(this.#world, body, checked));
  }

  attack(order: AttackOrder<A>): AttackResult {
    const checked = parse(format.order, order, "attack");
    return act(this.#world, () => giveOrder(this.#world, checked));
  }

  stop(id: string): boolean {
    return this.#actOn(id, "stop", (body) => stop(this.#world, body));
  }

  damage(options: DamageOptions<A>): DamageResult {
    const checked = parse(format.damage, options, "damage");
    return act(this.#world, () => dealDirectly(this.#world, checked, false));
  }

  heal(options: {
    readonly target: string;
    readonly amount: number;
    readonly source?: string;
  }): DamageResult {
    const checked = parse(format.heal, options, "heal");
    return act(this.#world, () => dealDirectly(this.#world, checked, true));
  }

  applyStatus(options: { readonly target: string; readonly status: S; readonly source?: string }): boolean {
    const world = this.#world;
    const { target, status, source } = parse(format.status, options, "applyStatus");
    const rule = this.#statusNamed(status, "applyStatus");
    return this.#actOn(
      target,
      "applyStatus",
      (body) => body.alive && applyStatus(world, body, rule, sourceNamed(world, source)),
    );
  }

  clearStatus(options: { readonly target: string; readonly status: S }): boolean {
    const { target, status } = parse(format.status, options, "clearStatus");
    const rule = this.#statusNamed(status, "clearStatus");
    return this.#actOn(target, "clearStatus", (body) => {
      const active = body.statuses?.get(rule.name);
      return active !== undefined && endStatus(this.#world, active);
    });
  }

  unit(id: string): Unit | undefined {
    const body = this.#world.bodies.get(id);
    return body && !isDeleted(this.#world, body) ? body.unit : undefined;
  }

  unitsWithin(centre: Point, radius: number): Unit[] {
    const checked = parse(point, centre, "unitsWithin");
    parse(format.reach, radius, "unitsWithin.radius");
    return query(this.#world, () => unitsWithin(this.#world, checked, radius));
  }

  nearestEnemy(id: string, radius: number): Unit | undefined {
    // A horde calls this for every unit in every tick, and `parse` costs more than the search.
    if (!(typeof radius === "number" && radius >= 0)) parse(format.reach, radius, "nearestEnemy.radius");
    return query(this.#world, () => {
      const body = this.#world.bodies.get(id);
      return body && nearestEnemy(this.#world, body, radius)?.unit;
    });
  }

  on<T extends keyof CombatEvents>(type: T, handler: (event: CombatEvents<A, S>[T]) => void): () => void;
  on(type: "*", handler: (event: CombatEvent<A, S>) => void): () => void;
  on(type: string, handler: (event: never) => void): () => void {
    if (type !== "*" && !SHAPE_BY_TYPE.has(type)) {
      throw new CombatError(
        `on.type: there is no event "${type}"; use "*" or one of ${[...SHAPE_BY_TYPE.keys()].join(", ")}`,
      );
    }
    parse(callback, handler, "on.handler");
    return this.#world.handlers.add(type, handler);
  }

  /** False if there is no such unit, or if `action` returns false. */
  #actOn(id: string, method: string, action: (body: Body) => boolean | void): boolean {
    parse(format.id, id, `${method}.id`);
    return act(this.#world, () => {
      const body = this.#world.bodies.get(id);
      return body !== undefined && action(body) !== false;
    });
  }

  #statusNamed(name: string, method: string): StatusRule {
    const { statuses } = this.#world.rules;
    const rule = statuses.get(name);
    if (!rule) throw unknownName(`${method}.status`, name, "statuses", statuses.keys());
    return rule;
  }
}
