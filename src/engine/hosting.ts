import type { AttackOrder, Claim, HitResult, Placed, Timed } from "../protocol/messages.ts";
import type { Notice } from "../protocol/notices.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import { Unit, type CombatState } from "../schema/index.ts";
import { asError } from "../shared/callbacks.ts";
import type { AnyMovement } from "../shared/movement/movement.ts";
import { Stepper } from "../shared/movement/stepper.ts";
import { command, noteDrawn, order, type GivenCommand } from "./attacks/commands.ts";
import { describeRules, type RoomRules } from "./config/describe.ts";
import { resultOf } from "./hits/outcomes.ts";
import { whenSettled } from "./hits/pending.ts";
import { act, query } from "./loop/call.ts";
import type { Body } from "./model/body.ts";
import type { RoomFrames } from "./model/driver.ts";
import type { Host } from "./model/host.ts";
import { drive, driverOf, forgetDriver } from "./movement/drivers.ts";
import { stepFrames } from "./movement/frames.ts";
import { Observer } from "./observer.ts";
import { confirm } from "./projectiles/claims.ts";
import { noteWatched, takeOverProjectiles } from "./projectiles/unclaimed.ts";
import { adopt, replaceInstance, startNewMatch } from "./units/adopt.ts";
import { remove } from "./units/lifecycle.ts";
import { snapshotOfFight } from "./units/snapshot.ts";
import { restoreUnsynced, saveUnsynced, type Unsynced } from "./units/unsynced.ts";
import { isFromClient } from "./world/attack-lists.ts";
import { ownerSaw, type World } from "./world/world.ts";

// The engine's internal interface. The plugin uses only this file, the public API and the formats in `config/`.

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

  /** From now on, clients' input frames and all pushes go through the game's `step`. */
  startMovement(movement: Required<AnyMovement>, room: RoomFrames): void {
    const world = this.#world;
    const step: AnyMovement["step"] = (...args) =>
      world.hooks.run("movement.step", () => movement.step(...args));
    const report = (error: unknown) => world.reportOnce("movement.step", asError(error));
    world.mover = {
      stepper: new Stepper({ ...movement, step }, room.info.blank, report),
      room,
      drivers: new Map(),
    };
  }

  /** The room is not being stepped, so its clients' frames are dropped, and their views stop predicting. */
  pauseMovement(): void {
    act(this.#world, () => stepFrames(this.#world, 0));
  }

  /** Makes a client drive one of its units with its input frames. Returns false unless the unit is that client's. */
  control(owner: string, id: string): boolean {
    const world = this.#world;
    return act(world, () => {
      const body = world.bodies.get(id);
      if (!world.mover || body?.owner !== owner || !world.host!.isClient(owner)) return false;
      drive(world, driverOf(world, owner), body);
      return true;
    });
  }

  get now(): number {
    return this.#world.now;
  }

  /** The `seq` of the latest event. */
  get seq(): number {
    return this.#world.seq;
  }

  get state(): CombatState {
    return this.#world.mirror.state;
  }

  /** Whether a call or a step is under way. */
  get busy(): boolean {
    return this.#world.busy;
  }

  /** Passes an error to the game's `onError`. */
  report(error: Error): void {
    this.#world.onError?.(error);
  }

  /** Whether one of the game's hooks is running, which may not act on the fight. */
  get isInHook(): boolean {
    return Boolean(this.#world.hooks.running);
  }

  /** The class that `spawn` makes when it is given no instance. */
  get unitClass(): new () => Unit {
    return this.#world.rules.unit ?? Unit;
  }

  /** `onMoved` is called when the old match has raised its last events, before any handler gets them. */
  startNewMatch(state: CombatState, onMoved: () => void): void {
    act(this.#world, () => {
      startNewMatch(this.#world, state);
      onMoved();
    });
  }

  adopt(state: CombatState): void {
    adopt(this.#world, state);
  }

  replaceInstance(id: string, instance: Unit, ownFields: object): void {
    const body = this.#world.bodies.get(id);
    if (body) replaceInstance(this.#world, body, instance, ownFields);
  }

  saveUnsynced(): Unsynced[] {
    return saveUnsynced(this.#world);
  }

  restoreUnsynced(units: readonly Unsynced[]): void {
    restoreUnsynced(this.#world, units);
  }

  /** Takes in the game's writes, so that the state has no HP that no event accounts for, and no NaN. */
  settle(): void {
    act(this.#world, () => {});
  }

  snapshot(): Snapshot {
    return snapshotOfFight(this.#world);
  }

  countUnitsOf(owner: string): number {
    return query(this.#world, () => this.#world.owners.of(owner).size);
  }

  /** Infinity for an attack that does not exist. */
  maxBackdateMsOf(attack: string): number {
    return this.#world.rules.attacks.get(attack)?.maxBackdateMs ?? Infinity;
  }

  /** The session id of the client whose order the game has passed on. Undefined for an order of the game's own. */
  senderOf(order: AttackOrder): string | undefined {
    const body = this.#world.bodies.get(order.unit);
    return body && isFromClient(this.#world, body, order) ? body.owner : undefined;
  }

  /** What a new subscription must be told: the rules, and all about the owner's units. */
  firstNotices(owner: string, settings: RoomRules): Notice[] {
    const world = this.#world;
    return [
      {
        ...describeRules(world.rules, world.attackNotices.start(owner), settings),
        ...(world.mover && { input: world.mover.room.info }),
      },
      ...[...world.owners.of(owner)].flatMap((body) => world.fighterNotices.allAbout(body)),
    ];
  }

  attack(owner: string, given: Partial<AttackOrder> & Placed & { attack: string }): Answer {
    return this.#actOnOwn(owner, given.unit, (body) => {
      const result = order(this.#world, body, { ...this.#withAt(given), unit: body.id });
      return result.ok ? result : result.reason;
    });
  }

  command(owner: string, given: GivenCommand & { readonly unit?: string }): Answer {
    return this.#actOnOwn(
      owner,
      given.unit,
      (body) => command(this.#world, body, this.#withAt(given)) ?? { ok: true },
    );
  }

  /**
   * Handles a client's claim of a hit. If the hit is pending, the answer is a promise that resolves when it is settled.
   */
  confirm(owner: string, claim: Claim): Answer<Partial<HitResult>> | Promise<Partial<HitResult>> {
    const world = this.#world;
    // Under fog, the target may have gone out of sight since the hit. Its HP is then left out of the answer.
    const visiblePart = (result: HitResult) => {
      const target = world.bodies.get(claim.target);
      return !world.host!.sightOf(owner) || (target && ownerSaw(world, owner, target, world.now))
        ? result
        : { seq: result.seq };
    };
    return act(world, () => {
      const answer = confirm(world, owner, claim);
      if (typeof answer === "string") return answer;
      if (!("listeners" in answer)) return visiblePart(answer);
      return new Promise((resolve) =>
        whenSettled(answer, ({ outcome }) => resolve(visiblePart(resultOf(outcome, answer.target)))),
      );
    });
  }

  /** The owner's view has drawn up to `at`, and has sent every command that it gave the unit before that. */
  drawn(owner: string, unit: string | undefined, at: number): Answer {
    return this.#actOnOwn(owner, unit, (body) => (noteDrawn(this.#world, body, at), { ok: true }));
  }

  /** The owner's view has drawn every frame between two combat times. */
  watched(owner: string, from: number, to: number): void {
    act(this.#world, () => noteWatched(this.#world, owner, from, to));
  }

  /** The owner has left for good, so the server flies the projectiles that it was to confirm. */
  releaseOwner(owner: string, units: "remove" | "keep"): void {
    const world = this.#world;
    act(world, () => {
      world.attackNotices.forget(owner);
      forgetDriver(world, owner);
      takeOverProjectiles(world, owner);
      if (units === "remove") for (const body of world.owners.of(owner)) remove(world, body);
    });
  }

  /** Gives an order an `at` if it has none, because that is how `isFromClient` recognises a client's order. */
  #withAt<Order extends Timed>(order: Order): Order {
    return order.at === undefined ? { ...order, at: this.now } : order;
  }

  /** Runs an order on a unit of `owner`. With no `id`, that is the unit that the owner drives, or else its only one. */
  #actOnOwn(owner: string, id: string | undefined, run: (body: Body) => Answer): Answer {
    const world = this.#world;
    return act(world, () => {
      const owned = world.owners.of(owner);
      const [only] = owned.size === 1 ? owned : [];
      const body = id === undefined ? (world.mover?.drivers.get(owner)?.body ?? only) : world.bodies.get(id);
      if (!body || !ownerSaw(world, owner, body, world.now)) return "unknown-unit";
      return owned.has(body) ? run(body) : "not-owner";
    });
  }
}
