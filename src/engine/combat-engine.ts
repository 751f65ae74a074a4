import type { z } from "zod";
import { SHAPE_BY_TYPE } from "../protocol/event-shapes.ts";
import * as format from "./config/arguments.ts";
import type { CombatEvent, CombatEvents } from "../protocol/events.ts";
import type { AimOrder, AttackOrder, AttackResult, FogExempt, Timed } from "../protocol/messages.ts";
import { CombatState, type Unit } from "../schema/index.ts";
import { CombatError } from "../shared/combat-error.ts";
import { cooldownAt, type Cooldown } from "../shared/cooldown.ts";
import type { Point } from "../shared/geometry.ts";
import { INVALID_MESSAGE, checkCommand } from "./attacks/command-input.ts";
import { release, startReloading, turn } from "./attacks/commands.ts";
import { setCooldown } from "./attacks/cooldowns.ts";
import { fire } from "./attacks/fire.ts";
import { giveOrder, stop } from "./attacks/orders.ts";
import { scheduleRetry } from "./attacks/standing-orders.ts";
import type {
  Announcement,
  Combat,
  DamageOptions,
  DamageResult,
  FireOptions,
  FireResult,
  PushOptions,
  SpawnOptions,
  StateOf,
  StatusOptions,
} from "./combat.ts";
import type { AttackDefinition } from "./config/definitions.ts";
import { attackNamed, statusNamed } from "./config/lookup.ts";
import type { CombatOptions } from "./config/options.ts";
import { announce } from "./core/announce.ts";
import { act, query } from "./core/call.ts";
import { step } from "./core/step.ts";
import { World } from "./core/world.ts";
import { dealDirectly } from "./damage/direct-hits.ts";
import { HostedFight } from "./hosting.ts";
import { land } from "./projectiles/projectile.ts";
import { nearestEnemy } from "./space/nearest-enemy.ts";
import { push } from "./space/pushes.ts";
import { unitsWithin } from "./space/queries.ts";
import { applyStatus, endStatus } from "./statuses/statuses.ts";
import { adopt } from "./sync/adopt.ts";
import type { Body } from "./units/body.ts";
import { isDeleted, remove, revive, teleport } from "./units/lifecycle.ts";
import { sourceNamed } from "./units/source.ts";
import { spawn } from "./units/spawn.ts";
import { callback, parse, point, size } from "./validate.ts";
import { endZone } from "./zones/zone.ts";

/** The options of a bare engine. */
export interface CombatEngineOptions<
  A extends string = string,
  S extends string = string,
  U extends Unit = Unit,
  D = unknown,
> extends CombatOptions<A, S, U, D> {
  /** The state to fight in. Default: a new one. */
  readonly state?: CombatState | (() => CombatState);
}

/**
 * A fight without a room, for tests and balance runs. It has no clients, so it flies every projectile
 * itself. The same options and calls always give the same events. `Combat` describes its members.
 */
export class CombatEngine<
  A extends string = string,
  S extends string = never,
  U extends Unit = Unit,
  D = unknown,
> implements Combat<A, S, U> {
  readonly #world: World;

  /** Throws `CombatError`, with the path of the field, if an option or a definition is bad. */
  constructor(options: CombatEngineOptions<A, S, U, D>) {
    const { state, ...rules } = options ?? {};
    this.#world = new World(rules as unknown as CombatOptions, new CombatState());
    if (state) adopt(this.#world, typeof state === "function" ? state() : state);
  }

  /** @internal */
  static hosted<A extends string, S extends string, U extends Unit, D>(
    engine: CombatEngine<A, S, U, D>,
  ): HostedFight {
    return new HostedFight(engine.#world);
  }

  get now(): number {
    return this.#world.now;
  }

  get state(): StateOf<U> {
    return this.#world.writer.state as StateOf<U>;
  }

  step(dtMs: number): void {
    step(this.#world, parse(format.stepMs, dtMs, "step.dtMs"));
  }

  spawn(options: SpawnOptions<A>): U;
  spawn<I extends U>(options: SpawnOptions<A>, instance: I): I;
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
    const world = this.#world;
    return act(world, () => {
      const checked = checkCommand(world, "attack", order?.unit, format.order, order);
      return checked ? giveOrder(world, checked) : { ok: false, reason: INVALID_MESSAGE };
    });
  }

  stop(id: string): boolean {
    return this.#actOn(id, "stop", (body) => stop(this.#world, body));
  }

  aim(id: string, aim: AimOrder & Timed & FogExempt): boolean {
    return this.#command("aim", id, format.timedAim, aim, turn);
  }

  release(id: string, aim: AimOrder & Timed & FogExempt = {}): boolean {
    return this.#command("release", id, format.timedAim, aim, release);
  }

  reload(id: string, attack: A, timing: Timed = {}): boolean {
    return this.#command("reload", id, format.timing, timing, (world, body, checked) =>
      startReloading(world, body, attack, checked),
    );
  }

  cooldown(id: string, name: A): Cooldown | undefined {
    const world = this.#world;
    const attack = attackNamed(world.rules, name, "cooldown");
    return query(world, () => {
      const body = world.bodies.get(id);
      return body && cooldownAt(attack, body.cooldowns?.get(name), world.now);
    });
  }

  setCooldown(id: string, name: A, ms: number): boolean {
    const attack = attackNamed(this.#world.rules, name, "setCooldown");
    const wholeMs = Math.round(parse(size, ms, "setCooldown.ms"));
    return this.#actOn(id, "setCooldown", (body) => {
      setCooldown(this.#world, body, attack, wholeMs);
      scheduleRetry(this.#world, body);
    });
  }

  define<N extends string>(name: N, attack: AttackDefinition<S>): Combat<A | N, S, U> {
    parse(format.id, name, "define.name");
    act(this.#world, () => this.#world.define(name, attack));
    return this;
  }

  fire(options: FireOptions<A>): FireResult {
    const checked = parse(format.fire, options, "fire");
    return act(this.#world, () => fire(this.#world, checked));
  }

  removeProjectile(id: number): boolean {
    const world = this.#world;
    return act(world, () => {
      const projectile = world.projectiles.get(id);
      if (projectile) land(world, projectile, projectile.tipAt(world.now), "removed");
      return projectile !== undefined;
    });
  }

  removeZone(id: number): boolean {
    return act(this.#world, () => {
      const zone = this.#world.zones.get(id);
      if (zone) endZone(this.#world, zone, "removed");
      return zone !== undefined;
    });
  }

  push(options: PushOptions): boolean {
    const checked = parse(format.push, options, "push");
    return this.#actOn(checked.unit, "push", (body) => {
      if (body.alive) push(this.#world, body, checked);
      return body.alive;
    });
  }

  announce(announcement: Announcement): void {
    const checked = parse(format.announcement, announcement, "announce");
    act(this.#world, () => announce(this.#world, checked));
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

  applyStatus(options: StatusOptions<S>): boolean {
    const world = this.#world;
    const { target, status, source, durationMs } = parse(format.status, options, "applyStatus");
    const rule = statusNamed(this.#world.rules, status, "applyStatus");
    return this.#actOn(
      target,
      "applyStatus",
      (body) =>
        body.alive && applyStatus(world, body, rule, sourceNamed(world, source), undefined, durationMs),
    );
  }

  clearStatus(options: { readonly target: string; readonly status: S }): boolean {
    const { target, status } = parse(format.status, options, "clearStatus");
    const rule = statusNamed(this.#world.rules, status, "clearStatus");
    return this.#actOn(target, "clearStatus", (body) => {
      const active = body.statuses?.get(rule.name);
      return active !== undefined && endStatus(this.#world, active);
    });
  }

  unit(id: string): U | undefined {
    const body = this.#world.bodies.get(id);
    return body && !isDeleted(this.#world, body) ? (body.unit as U) : undefined;
  }

  unitsWithin(centre: Point, radius: number): U[] {
    const checked = parse(format.centre, centre, "unitsWithin");
    parse(format.reach, radius, "unitsWithin.radius");
    return query(this.#world, () => unitsWithin(this.#world, checked, radius) as U[]);
  }

  nearestEnemy(id: string, radius: number): U | undefined {
    parse(format.reach, radius, "nearestEnemy.radius");
    return query(this.#world, () => {
      const body = this.#world.bodies.get(id);
      return body && (nearestEnemy(this.#world, body, radius)?.unit as U | undefined);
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

  /** `run` returns the reason if it refuses the command. */
  #command<Given>(
    method: string,
    id: string,
    argument: z.ZodType<Given>,
    given: unknown,
    run: (world: World, body: Body, checked: Given) => string | undefined,
  ): boolean {
    const world = this.#world;
    return act(world, () => {
      const body = world.bodies.get(checkCommand(world, `${method}.id`, undefined, format.id, id)!);
      const checked = checkCommand(world, method, id, argument, given);
      return body !== undefined && checked !== undefined && run(world, body, checked) === undefined;
    });
  }

  /** False if there is no such unit, or if `action` returns false. */
  #actOn(id: string, method: string, action: (body: Body) => boolean | void): boolean {
    parse(format.id, id, `${method}.id`);
    return act(this.#world, () => {
      const body = this.#world.bodies.get(id);
      return body !== undefined && action(body) !== false;
    });
  }
}
