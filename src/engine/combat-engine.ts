import type { z } from "zod";
import * as format from "./config/arguments.ts";
import { SHAPE_BY_TYPE } from "../protocol/event-shapes.ts";
import type { CombatEvent, CombatEvents } from "../protocol/events.ts";
import type { AimOrder, AttackOrder, AttackResult, FogExempt, Timed } from "../protocol/messages.ts";
import { CombatState, type Unit } from "../schema/index.ts";
import { CombatError } from "../shared/combat-error.ts";
import { cooldownAt, currentCooldownOf, setCooldown, type Cooldown } from "../shared/fighter/cooldowns.ts";
import { planRetry } from "../shared/fighter/readiness.ts";
import type { Point } from "../shared/geometry.ts";
import { checkCommand, INVALID_MESSAGE } from "./attacks/command-input.ts";
import { command, order, type GivenCommand } from "./attacks/commands.ts";
import { fire } from "./attacks/fire.ts";
import { changeFighter } from "./attacks/outputs.ts";
import type {
  Announcement,
  ClearOptions,
  Combat,
  DamageOptions,
  DamageResult,
  FireOptions,
  FireResult,
  HealOptions,
  PushOptions,
  RedirectOptions,
  ReviveOptions,
  SpawnOptions,
  StateOf,
  StatusOptions,
} from "./config/combat.ts";
import { attackNamed, statusNamed } from "./config/compile.ts";
import type { AttackDefinition } from "./config/definitions.ts";
import type { CombatOptions } from "./config/options.ts";
import { requireTag, withNumbers, type StatusRule } from "./config/status.ts";
import { callback, parse, point, size } from "./config/validate.ts";
import { dealDirectly } from "./hits/direct-hits.ts";
import { cancelLaterTicks } from "./hits/pending.ts";
import { applyStatus, clearStatuses } from "./hits/statuses.ts";
import { HostedFight } from "./hosting.ts";
import { act, query, step } from "./loop/call.ts";
import { REACTIONS } from "./loop/reactions.ts";
import type { Body } from "./model/body.ts";
import { push } from "./movement/pushes.ts";
import { land, tipAt } from "./projectiles/projectile.ts";
import { redirectNow } from "./projectiles/redirect.ts";
import { nearestEnemy } from "./space/nearest-enemy.ts";
import { unitsWithin } from "./space/queries.ts";
import { adopt } from "./units/adopt.ts";
import { isDeleted, remove, revive, teleport } from "./units/lifecycle.ts";
import { spawn } from "./units/spawn.ts";
import { announce } from "./world/announce.ts";
import { sourceNamed } from "./world/sources.ts";
import { World } from "./world/world.ts";
import { endZone } from "./zones/zone.ts";

/** The options of a bare engine. */
export interface CombatEngineOptions<
  A extends string = string,
  S extends string = string,
  U extends Unit = Unit,
  D = unknown,
> extends CombatOptions<A, S, U, D> {
  /** The state that the engine keeps the fight in. Default: a new one. */
  readonly state?: CombatState | (() => CombatState);
}

/**
 * A fight without a room, for tests and balance runs. It has no clients, so it detects every projectile's hits itself.
 * The same options and calls always give the same events. Its members are documented on `Combat`.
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
    this.#world = new World(rules as unknown as CombatOptions, new CombatState(), REACTIONS);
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
    return this.#world.mirror.state as StateOf<U>;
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

  revive(id: string, options: ReviveOptions = {}): boolean {
    const checked = parse(format.revive, options, "revive");
    return this.#actOn(id, "revive", (body) => !body.alive && revive(this.#world, body, checked));
  }

  teleport(id: string, to: Point): boolean {
    const checked = parse(point, to, "teleport");
    return this.#actOn(id, "teleport", (body) => teleport(this.#world, body, checked));
  }

  attack(given: AttackOrder<A>): AttackResult {
    const world = this.#world;
    return act(world, () => {
      const checked = checkCommand(world, "attack", given?.unit, format.order, given);
      const body = checked && world.bodies.get(checked.unit);
      return body
        ? order(world, body, checked)
        : { ok: false, reason: checked ? "unknown-unit" : INVALID_MESSAGE };
    });
  }

  stop(id: string, timing: Timed = {}): boolean {
    parse(format.id, id, "stop.id");
    return this.#command({ type: "stop" }, id, format.timing, timing);
  }

  aim(id: string, aim: AimOrder & Timed & FogExempt): boolean {
    return this.#command({ type: "aim" }, id, format.timedAim, aim);
  }

  release(id: string, aim: AimOrder & Timed & FogExempt = {}): boolean {
    return this.#command({ type: "release" }, id, format.timedAim, aim);
  }

  reload(id: string, attack: A, timing: Timed = {}): boolean {
    return this.#command({ type: "reload", attack }, id, format.timing, timing);
  }

  cooldown(id: string, name: A): Cooldown | undefined {
    const world = this.#world;
    const attack = attackNamed(world.rules, name, "cooldown");
    return query(world, () => {
      const fighter = world.bodies.get(id)?.fighter;
      return fighter && cooldownAt(attack, currentCooldownOf(fighter, attack), world.now);
    });
  }

  setCooldown(id: string, name: A, ms: number): boolean {
    const attack = attackNamed(this.#world.rules, name, "setCooldown");
    const wholeMs = Math.round(parse(size, ms, "setCooldown.ms"));
    return this.#actOn(id, "setCooldown", (body) =>
      changeFighter(this.#world, body, (moment) => {
        setCooldown(moment, attack, wholeMs);
        planRetry(moment);
      }),
    );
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

  redirect(id: number, options: RedirectOptions): boolean {
    const checked = parse(format.redirect, options, "redirect");
    return act(this.#world, () => redirectNow(this.#world, id, checked));
  }

  removeProjectile(id: number): boolean {
    const world = this.#world;
    return act(world, () => {
      const projectile = world.projectiles.get(id);
      if (projectile) land(world, projectile, tipAt(projectile, world.now), "removed");
      return projectile !== undefined;
    });
  }

  removeZone(id: number): boolean {
    return act(this.#world, () => {
      const zone = this.#world.zones.get(id);
      if (zone) endZone(this.#world, zone, "removed");
      cancelLaterTicks(this.#world, id);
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

  heal(options: HealOptions): DamageResult {
    const checked = parse(format.heal, options, "heal");
    return act(this.#world, () => dealDirectly(this.#world, checked, true));
  }

  applyStatus(options: StatusOptions<S>): boolean {
    const world = this.#world;
    const { target, status, source, durationMs, ...numbers } = parse(format.status, options, "applyStatus");
    const rule = withNumbers(statusNamed(world.rules, status, "applyStatus"), numbers);
    return this.#actOn(
      target,
      "applyStatus",
      (body) =>
        body.alive &&
        applyStatus(world, body, rule, { source: sourceNamed(world.bodies, source), durationMs }),
    );
  }

  clearStatus(options: ClearOptions<S>): boolean {
    const { rules } = this.#world;
    const { target, status, tag } = parse(format.clearing, options, "clearStatus");
    if (tag === undefined) statusNamed(rules, status!, "clearStatus");
    else requireTag("clearStatus.tag", tag, rules.statuses);
    const matches = ({ name, tags }: StatusRule) => name === status || tags.includes(tag!);
    return this.#actOn(target, "clearStatus", (body) => clearStatuses(this.#world, body, matches));
  }

  unit(id: string): U | undefined {
    const body = this.#world.bodies.get(id);
    return body && !isDeleted(this.#world, body) ? (body.unit as U) : undefined;
  }

  unitsWithin(centre: Point, radius: number): U[] {
    const checked = parse(format.centre, centre, "unitsWithin");
    parse(format.reach, radius, "unitsWithin.radius");
    return query(this.#world, () => unitsWithin(this.#world.space, checked, radius, this.now) as U[]);
  }

  nearestEnemy(id: string, radius: number): U | undefined {
    parse(format.reach, radius, "nearestEnemy.radius");
    return query(this.#world, () => {
      const { bodies, space, hooks, now } = this.#world;
      const body = bodies.get(id);
      return body && (nearestEnemy(space, body, radius, now, hooks.enemyTest(body))?.unit as U | undefined);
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

  /** `given` is the rest of the command, which may be a client's input. */
  #command(what: GivenCommand, id: string, argument: z.ZodType<Timed>, given: unknown): boolean {
    const world = this.#world;
    return act(world, () => {
      const body = world.bodies.get(checkCommand(world, `${what.type}.id`, undefined, format.id, id)!);
      const checked = checkCommand(world, what.type, id, argument, given);
      return (
        body !== undefined &&
        checked !== undefined &&
        command(world, body, { ...what, ...checked }) === undefined
      );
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
