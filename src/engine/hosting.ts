import type { CombatEvent } from "../protocol/events.ts";
import type { AimOrder, AttackOrder, AttackResult, Claim, HitResult, Timed } from "../protocol/messages.ts";
import type { Notice, RulesNotice } from "../protocol/notices.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import type { CombatState } from "../schema/index.ts";
import type { Point } from "../shared/geometry.ts";
import { release, startReloading, turn } from "./attacks/commands.ts";
import { cooldownNotices } from "./attacks/cooldowns.ts";
import { describeRules } from "./attacks/describe.ts";
import { giveOrder, stop } from "./attacks/orders.ts";
import { dropOrder } from "./attacks/standing-orders.ts";
import { act, query } from "./core/call.ts";
import type { World } from "./core/world.ts";
import { Observer, type ObservedBody } from "./observer.ts";
import { confirm, takeOverProjectiles } from "./projectiles/claims.ts";
import { adopt } from "./sync/adopt.ts";
import { snapshotOfFight } from "./sync/snapshot.ts";
import type { Body } from "./units/body.ts";
import { remove } from "./units/lifecycle.ts";

// The engine's internal interface. Besides the public API and the formats in `validate.ts`, the plugin uses this alone.

/** What a room adds to the engine. A bare engine has no host. */
export interface Host {
  readonly maxRewindMs: number;
  /** Swings, cooldowns, projectiles and zones stay out of the room's state. */
  readonly isLean: boolean;
  isConnected(owner: string): boolean;
  /** Gets each event as it is raised, before any handler. */
  receive(event: CombatEvent): void;
  /** An attack has been added or replaced. */
  rulesChanged(): void;
  wantsNotices(owner: string): boolean;
  /** Tells one client something about a unit of its own. */
  notify(owner: string, notice: Notice): void;
}

/** A reply to a client, or the reason for a refusal. */
export type Answer<Reply extends object = object> = Reply | string;

/** What a room may do with its fight on behalf of clients. An `owner` is a session id. */
export class HostedFight {
  readonly observer: Observer;
  readonly #world: World;

  constructor(world: World) {
    this.observer = new Observer(world);
    this.#world = world;
  }

  setHost(host: Host): void {
    this.#world.host = host;
  }

  get now(): number {
    return this.#world.now;
  }

  /** The `seq` of the latest event. */
  get seq(): number {
    return this.#world.seq;
  }

  get state(): CombatState {
    return this.#world.writer.state;
  }

  /** Whether a call or a step is under way. */
  get busy(): boolean {
    return this.#world.busy;
  }

  /** Passes an error to the game's `onError`. */
  report(error: Error): void {
    this.#world.onError?.(error);
  }

  /** Carries on in another state. */
  adopt(state: CombatState): void {
    adopt(this.#world, state);
  }

  /** Takes in the game's writes, so that the state has no HP that no event accounts for, and no NaN. */
  settle(): void {
    act(this.#world, () => {});
  }

  snapshot(): Snapshot {
    return snapshotOfFight(this.#world);
  }

  owners(): Iterable<string> {
    return this.#world.owners.names();
  }

  countUnitsOf(owner: string): number {
    return query(this.#world, () => this.#world.owners.of(owner).size);
  }

  rulesNotice(orderBufferMs: number): RulesNotice {
    return describeRules(this.#world.rules, orderBufferMs);
  }

  /** What a new subscription must be told of the owner's units. */
  cooldownNotices(owner: string): Notice[] {
    return [...this.#world.owners.of(owner)].flatMap((body) => cooldownNotices(this.#world, body));
  }

  attack(owner: string, order: Partial<AttackOrder> & { attack: string }): Answer {
    return this.#command(owner, order.unit, (body) => {
      const result: AttackResult = giveOrder(this.#world, { ...order, unit: body.id });
      return result.ok ? result : result.reason;
    });
  }

  stop(owner: string, unit: string | undefined): Answer {
    return this.#command(owner, unit, (body) => {
      stop(this.#world, body);
      return { ok: true };
    });
  }

  aim(owner: string, { unit, ...aim }: AimOrder & Timed & { unit?: string }): Answer {
    return this.#command(owner, unit, (body) => turn(this.#world, body, aim) ?? { ok: true });
  }

  release(owner: string, { unit, ...aim }: AimOrder & Timed & { unit?: string } = {}): Answer {
    return this.#command(owner, unit, (body) => release(this.#world, body, aim) ?? { ok: true });
  }

  reload(owner: string, { unit, attack, ...timing }: Timed & { unit?: string; attack: string }): Answer {
    return this.#command(
      owner,
      unit,
      (body) => startReloading(this.#world, body, attack, timing) ?? { ok: true },
    );
  }

  confirm(owner: string, claim: Claim): Answer<HitResult> {
    return act(this.#world, () => confirm(this.#world, owner, claim));
  }

  /** Ends the repeats of an owner's units whose targets are lost. */
  dropRepeats(owner: string, isLost: (target: ObservedBody) => boolean): void {
    for (const body of this.#world.owners.of(owner)) {
      const target = body.repeat?.aim.target;
      if (target && isLost(target)) dropOrder(this.#world, body, "repeat", "invalid-target");
    }
  }

  /** Turns the shots and casts that an owner's units have aimed at a unit to the point, if any, that `pointFor` gives. */
  turnSwings(owner: string, pointFor: (target: ObservedBody, startAt: number) => Point | undefined): void {
    const world = this.#world;
    for (const body of world.owners.of(owner)) {
      const { swing } = body;
      if (!swing?.hasHitsAfter(world.now)) continue;
      const { target } = swing.aim;
      if (!target || swing.attack.behaviour.isBlow || !swing.attack.aim.point) continue;
      const point = pointFor(target, swing.startAt);
      // A point can be refused as too close; a direction cannot.
      if (point) act(world, () => turn(world, body, { point }) && turn(world, body, { angle: swing.angle }));
    }
  }

  /** The owner has left for good, so the server flies the projectiles that it was to confirm. */
  releaseOwner(owner: string, units: "remove" | "keep"): void {
    const world = this.#world;
    act(world, () => {
      takeOverProjectiles(world, owner);
      if (units === "remove") for (const body of world.owners.of(owner)) remove(world, body);
    });
  }

  /** Runs an order on a unit of `owner`. One who owns exactly one unit may leave out its `id`. */
  #command(owner: string, id: string | undefined, run: (body: Body) => Answer): Answer {
    const world = this.#world;
    return act(world, () => {
      const owned = world.owners.of(owner);
      const [only] = owned.size === 1 ? owned : [];
      const body = id === undefined ? only : world.bodies.get(id);
      if (!body) return "unknown-unit";
      return owned.has(body) ? run(body) : "not-owner";
    });
  }
}
