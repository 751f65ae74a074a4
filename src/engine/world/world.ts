import type { CombatEvent } from "../../protocol/events.ts";
import type { CombatState } from "../../schema/index.ts";
import { asError } from "../../shared/callbacks.ts";
import { CombatError } from "../../shared/combat-error.ts";
import type { Output } from "../../shared/fighter/moment.ts";
import { Handlers } from "../../shared/handlers.ts";
import { compileRules, defineAttack, type Rules } from "../config/compile.ts";
import type { CombatOptions } from "../config/options.ts";
import { Mirror } from "../mirror/mirror.ts";
import { UnreadWrites } from "../mirror/unread-writes.ts";
import type { Body } from "../model/body.ts";
import type { Mover } from "../model/driver.ts";
import type { Hit, PendingHit } from "../model/hit.ts";
import type { Host } from "../model/host.ts";
import type { ActiveProjectile, ClaimRecord } from "../model/projectile.ts";
import type { ActiveSwing } from "../model/swing.ts";
import type { Task } from "../model/tasks.ts";
import type { ActiveZone } from "../model/zone.ts";
import { Space } from "../space/space.ts";
import { SweptProjectiles } from "../space/swept-projectiles.ts";
import { ZoneIndex } from "../space/zone-index.ts";
import { Agenda } from "../structures/agenda.ts";
import { Groups } from "../structures/groups.ts";
import { seededRandom } from "../structures/random.ts";
import { Departed } from "./departed.ts";
import { Hooks } from "./hooks.ts";
import { AttackNotices } from "./attack-notices.ts";
import { FighterNotices } from "./fighter-notices.ts";

/**
 * The only way in which a lower layer sets off a higher one, as a death cancels a swing. `loop/reactions.ts` says what
 * each does. `causedBy` is the `seq` of the event that set it off.
 */
export interface Reactions {
  /** A fighter's functions have run, and produced `outputs`. */
  fighterChanged(world: World, body: Body, outputs: readonly Output[], causedBy?: number): void;
  /** An attack with an aura has struck a unit, and the unit has survived. */
  auraApplied(world: World, body: Body, hit: Hit, causedBy: number): void;
  /** A zone has been created. */
  zoneBegan(world: World, zone: ActiveZone): void;
  /** A unit has died or been removed. */
  unitLeft(world: World, body: Body, reason: "dead" | "removed", causedBy: number): void;
  /** A unit has appeared, grown or changed its course in the middle of a step. */
  unitMoved(world: World, body: Body): void;
}

/** A hit frame that lands early, because its attacker is gone. */
interface Flush {
  readonly swing: ActiveSwing;
  readonly index: number;
  readonly causedBy: number;
}

/** All the state of one fight. The rules are the functions, in the other files, that take it. */
export class World {
  readonly rules: Rules;
  readonly hooks: Hooks;
  readonly random: () => number;
  readonly onError: ((error: Error) => void) | undefined;
  host: Host | undefined;
  /** Only in a room whose plugin has a `movement`. */
  mover: Mover | undefined;
  readonly reactions: Reactions;
  mirror: Mirror;

  now = 0;
  /** The fraction of a ms by which the sum of the steps differs from `now`. */
  remainder = 0;
  /** The end of the step under way; between steps, `now`. */
  horizon = 0;
  stepping = false;
  agenda = new Agenda<Task>();

  seq = 0;
  /** The last swing, projectile or zone id. */
  lastId = 0;
  /** The last number given to a body, a life or a status. */
  lastSerial = 0;

  readonly bodies = new Map<string, Body>();
  /** The bodies of each owner. */
  readonly owners = new Groups<Body>();
  readonly departed = new Departed();
  readonly space = new Space(this);
  readonly unread = new UnreadWrites();

  /** The projectiles that have not landed, by id. */
  readonly projectiles = new Map<number, ActiveProjectile>();
  /** The projectiles that the server sweeps for contacts in each step. */
  readonly swept: SweptProjectiles = new SweptProjectiles(this);
  /** `claims` is by projectile id. `openClaims` groups the records that have not expired by their claimant. */
  readonly claims = new Map<number, ClaimRecord>();
  openClaims = new Groups<ClaimRecord>();
  /** By id. */
  readonly zones = new Map<number, ActiveZone>();
  /** The zones that block projectiles, and the zones that act when a unit enters. */
  barriers = new ZoneIndex();
  traps = new ZoneIndex();
  /** The bodies that are being pushed, or were in the latest step. */
  readonly pushed = new Set<Body>();
  /** The hits that wait for their targets' players, oldest first. */
  readonly pendingHits = new Set<PendingHit>();

  /** The attacks that a client cannot order for a unit with no `attacks` list. */
  readonly reservedAttacks = new Set<string>();
  readonly attackNotices = new AttackNotices(this);
  readonly fighterNotices = new FighterNotices(this);
  readonly flushes: Flush[] = [];

  readonly handlers = new Handlers<CombatEvent>();
  /** The events that handlers have yet to get. */
  readonly undelivered: CombatEvent[] = [];
  /** Whether a call or a step is under way. */
  busy = false;
  /** The `seq` beyond which handlers may no longer act. */
  handlerSeqLimit = Infinity;
  /** Delivered when the outermost call ends, so that `onError` never sees a half-resolved ms. */
  readonly errors = new Set<Error>();
  readonly #reportedOnce = new Set<string>();
  #isBackdating = false;

  constructor(options: CombatOptions, state: CombatState, reactions: Reactions) {
    this.reactions = reactions;
    this.rules = compileRules(options);
    this.random = seededRandom(this.rules.seed);
    this.hooks = new Hooks(options, this.random, this.report);
    this.onError = options.onError;
    this.mirror = new Mirror(this, state);
  }

  /** How far into the past a hit may be judged. At 0, units keep no history. */
  get historyMs(): number {
    const { hasClaims, expectsBackdating, longestBackdateMs } = this.rules;
    const backdateMs = this.#isBackdating || expectsBackdating ? longestBackdateMs : 0;
    return Math.max(this.host && hasClaims ? this.host.maxRewindMs : 0, backdateMs);
  }

  /**
   * Call it when a client gets a unit, or an order comes with an `at`. Until then, a fight on the default settings
   * keeps no history.
   */
  expectBackdating(): void {
    if (this.#isBackdating) return;
    this.#isBackdating = true;
    this.#startHistory();
  }

  #startHistory(): void {
    if (this.historyMs > 0)
      for (const body of this.bodies.values()) if (!body.history) this.space.startHistory(body);
  }

  readonly report = (error: unknown): void => {
    this.errors.add(asError(error));
  };

  /**
   * Reports a mistake once for each topic, so that it does not fill the log. With no `onError`, the error is thrown
   * every time.
   */
  reportOnce(topic: string, error: Error): void {
    if (!this.#reportedOnce.has(topic)) this.report(error);
    if (this.onError) this.#reportedOnce.add(topic);
  }

  /** For an async handler that has failed after its call. With no `onError`, the next call throws the error. */
  readonly reportRejection = (error: unknown): void => {
    this.report(error);
    if (this.onError) this.deliverErrors();
  };

  deliverErrors(): void {
    if (this.errors.size === 0) return;
    const errors = [...this.errors];
    this.errors.clear();
    if (this.onError) return errors.forEach((error) => this.onError!(error));
    if (errors.length === 1) throw errors[0]!;
    throw new CombatError(`${errors[0]!.message} (and ${errors.length - 1} more)`, {
      cause: new AggregateError(errors),
    });
  }

  /** Adds or replaces an attack. It may be the first that needs the units' history. */
  define(name: string, definition: unknown): void {
    defineAttack(this.rules, name, definition);
    this.#startHistory();
    this.attackNotices.tellOfDefinition(name);
  }

  setTime(now: number): void {
    this.now = now;
    this.mirror.time(now);
  }

  /** Gives an event its place in the stream. Callers pass 0 for `seq` and `at`. */
  emit<Event extends CombatEvent>(event: Event, causedBy?: number): Event {
    const stamped: { seq: number; at: number; causedBy?: number } = event;
    stamped.seq = ++this.seq;
    stamped.at = this.now;
    if (causedBy !== undefined) stamped.causedBy = causedBy;
    this.mirror.receive(event);
    this.undelivered.push(event);
    this.host?.receive(event);
    return event;
  }
}

/** Whether the client `owner` had a unit in sight at `time`. Always true without fog, or if `owner` is no client. */
export function ownerSaw(world: World, owner: string, target: Body, time: number): boolean {
  return world.host?.sightOf(owner)?.saw(target, time) ?? true;
}
