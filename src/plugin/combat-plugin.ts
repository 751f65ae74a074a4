import type { Writable } from "node:stream";
import {
  RoomPlugin,
  logger,
  type Client,
  type MessageContext,
  type Room,
  type RoomPluginOrder,
} from "@colyseus/core";
import { CombatEngine } from "../engine/combat-engine.ts";
import { stepMs } from "../engine/config/arguments.ts";
import type { Combat, SpawnOptions, StateOf } from "../engine/config/combat.ts";
import type { AttackDefinition } from "../engine/config/definitions.ts";
import type { CombatOptions } from "../engine/config/options.ts";
import type { CombatEvent, CombatEvents } from "../protocol/events.ts";
import type { AimOrder, AttackOrder, AttackResult, FogExempt, Timed } from "../protocol/messages.ts";
import { Unit } from "../schema/index.ts";
import { catchRejection } from "../shared/callbacks.ts";
import { CombatError } from "../shared/combat-error.ts";
import { checkedFieldNames } from "../shared/fields.ts";
import type { ClientMetrics } from "./client-metrics.ts";
import { checkColyseus } from "./compatibility.ts";
import { checkUnitClass } from "./leak-checks.ts";
import { asPluginHandler } from "./message-lists.ts";
import { splitOptions, type CombatPluginOptions } from "./options.ts";
import type { Recording } from "./recorder.ts";
import { REQUEST_TYPES, type RequestType } from "./requests.ts";
import { RoomHost } from "./room-host.ts";
import { registerUnitClasses } from "./unit-classes.ts";
import type { Witness } from "./witness.ts";

type MessageHandler = (client: Client, message: unknown, context?: MessageContext) => unknown;

/**
 * A fight in a Colyseus room. Mount it with `definePlugins`, put a `CombatState` at `state.combat`, and call
 * `step` from the room's timestep. `Combat` describes its members.
 */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging
export class CombatPlugin<
  A extends string = string,
  S extends string = never,
  U extends Unit = Unit,
  D = unknown,
> extends RoomPlugin {
  override readonly pluginName = "combat" as const;
  protected override order: RoomPluginOrder = { onCreate: "after" };
  protected override messages: Record<string, MessageHandler>;
  readonly #engine: CombatEngine<A, S, U, D>;
  readonly #host: RoomHost;

  /**
   * Throws `CombatError`, with the path of the field, if an option or a definition is invalid, or if Colyseus is
   * incompatible.
   */
  constructor(options: CombatPluginOptions<A, S, U, D>) {
    super();
    checkColyseus();
    const { settings, rules } = splitOptions(options);
    const { seed = Math.random(), onError } = rules;
    this.#engine = new CombatEngine({
      ...(rules as unknown as CombatOptions<A, S, U, D>),
      seed,
      onError: neverThrowing((error) => {
        const { witness } = this.#host;
        try {
          return onError ? onError(error) : witness || logger.error(error);
        } finally {
          witness?.error(error);
        }
      }),
    });
    registerUnitClasses(options.unit);

    if (settings.vision && rules.unit) checkUnitClass(rules.unit, "unit");
    this.#host = new RoomHost(CombatEngine.hosted(this.#engine), settings, () => this.room);
    this.messages = Object.fromEntries(
      REQUEST_TYPES.map((type) => [type, asPluginHandler(CombatPlugin.#handlerFor(type))]),
    );
    // Colyseus assigns `room` before `onCreate`, which is in time to hook into all that the room does.
    let ownRoom: Room | undefined;
    Object.defineProperty(this, "room", {
      configurable: true,
      get: () => ownRoom,
      set: (room: Room) => {
        if (ownRoom && ownRoom !== room) {
          throw new CombatError(
            "plugins: this CombatPlugin belongs to another room. Each room needs its own, so write " +
              "`definePlugins([new CombatPlugin(options)])` in the room's class, and share only the options",
          );
        }
        ownRoom = room;
        this.#host.attach();
      },
    });
    // Colyseus wraps the room's class for each hook that it finds here; `RoomHooks` says why that does harm.
    // The methods remain for a subclass that overrides one and calls `super`.
    for (const hook of ["onCreate", "onJoin", "onDispose"] as const) {
      if (this[hook] === CombatPlugin.prototype[hook])
        Object.defineProperty(this, hook, { value: undefined, writable: true });
    }
  }

  // Each method of `Combat` that is not written out below finds the room's state, and then calls the engine's method of
  // the same name.
  static {
    const engine = CombatEngine.prototype as unknown as Record<string, (...args: unknown[]) => unknown>;
    for (const name of Object.getOwnPropertyNames(engine).filter((name) => !(name in this.prototype))) {
      Reflect.set(this.prototype, name, function (this: CombatPlugin, ...args: unknown[]) {
        return engine[name]!.apply(this.#combat, args);
      });
    }
  }

  /**
   * Rooms that share one `messages` object share the first room's handlers, so a handler finds its plugin through
   * `this`, which is the room.
   */
  static #handlerFor(type: RequestType): MessageHandler {
    return function (this: Room, client, message, context) {
      const plugin = CombatPlugin.of(this);
      const answer = plugin ? plugin.#host.answer(client, type, message, context) : "refused";
      return typeof answer === "string" ? context?.reject(answer) : answer;
    };
  }

  /** @internal */
  static of(room: Room): CombatPlugin | undefined {
    const among = (plugins: unknown) =>
      Object.values(plugins ?? {}).find((other: object): other is CombatPlugin => #host in other);
    return among(room.plugins) ?? among(room._autoPlugins);
  }

  /** @internal */
  get hasFog(): boolean {
    return this.#host.hasFog;
  }

  /** @internal */
  setWitness(witness: Witness): void {
    this.#host.witness = witness;
  }

  /** A client's lag and refusals. Undefined once it has left for good, which is after the room's `onLeave`. */
  metrics(sessionId: string): ClientMetrics | undefined {
    return this.#host.orders.metricsOf(sessionId);
  }

  /**
   * Writes a replay of all that happens from now on, until `stop()` or the room's disposal. The room never waits for
   * `writable`: if that fails or falls behind, the recording ends, with an error to `onError`. `fields` names the
   * game's own unit fields to record, for the replay's `unit.fields`.
   */
  record(writable: Writable, options: { readonly fields?: readonly string[] } = {}): Recording {
    return this.#host.record(writable, checkedFieldNames(options.fields ?? [], "record.fields"));
  }

  /**
   * Makes a client's input frames move another of its units. Returns false unless the unit exists and belongs to that
   * client.
   */
  control(sessionId: string, id: string): boolean {
    return this.#host.control(sessionId, id);
  }

  /**
   * Whether a client has a unit in sight. Use it to filter the game's own messages. Without `vision`, it says whether
   * the unit exists.
   */
  sees(sessionId: string, id: string): boolean {
    this.#host.state.require();
    return this.#host.sees(sessionId, id);
  }

  get now(): number {
    return this.#combat.now;
  }

  get state(): StateOf<U> {
    return this.#combat.state;
  }

  step(dtMs: number): void {
    this.#host.step(() => this.#engine.step(isClockFault(dtMs) ? 0 : dtMs));
  }

  spawn(options: SpawnOptions<A>): U;
  spawn<I extends U>(options: SpawnOptions<A>, instance: I): I;
  spawn(options: SpawnOptions<A>, instance?: U): U {
    const combat = this.#combat;
    const restored = this.#host.reload.claim(options, instance);
    if (restored) return restored as U;
    if (instance === undefined) return combat.spawn(options);
    if (instance instanceof Unit) this.#host.checkInstance(options?.id, instance);
    return combat.spawn(options, instance);
  }

  attack(order: AttackOrder<A>): AttackResult {
    const result = this.#combatFor(order?.unit, order).attack(order);
    this.#host.afterOrder(order, result);
    return result;
  }

  aim(id: string, aim: AimOrder & Timed & FogExempt): boolean {
    return this.#combatFor(id, aim).aim(id, aim);
  }

  release(id: string, aim?: AimOrder & Timed & FogExempt): boolean {
    return this.#combatFor(id, aim).release(id, aim);
  }

  define<N extends string>(name: N, attack: AttackDefinition<S>): Combat<A | N, S, U> {
    this.#engine.define(name, attack);
    return this;
  }

  unit(id: string): U | undefined {
    // In a lobby or a pause the room has no state, and the unit is looked up in the last state that it had.
    this.#host.state.follow();
    return this.#engine.unit(id);
  }

  on<T extends keyof CombatEvents>(type: T, handler: (event: CombatEvents<A, S>[T]) => void): () => void;
  on(type: "*", handler: (event: CombatEvent<A, S>) => void): () => void;
  on(type: string, handler: (event: never) => void): () => void {
    return this.#engine.on(type as "*", handler as () => void);
  }

  protected override onCreate(): void {
    this.#host.attach();
  }

  protected override onJoin(client: Client): void {
    this.#host.join(client);
  }

  protected override onDispose(): Promise<void> {
    return this.#host.dispose();
  }

  /** The engine, with the sight of a unit's owner brought up to date for an order. */
  #combatFor(unit: string, aim: AimOrder | undefined): CombatEngine<A, S, U, D> {
    const combat = this.#combat;
    this.#host.beforeAiming(unit, aim?.target);
    return combat;
  }

  /** The engine, once it has been moved to the state that the room has now. */
  get #combat(): CombatEngine<A, S, U, D> {
    this.#host.state.require();
    return this.#engine;
  }
}

// eslint-disable-next-line @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unused-vars
export interface CombatPlugin<A extends string, S extends string, U extends Unit, D> extends Combat<
  A,
  S,
  U
> {}

/** The system clock can step back, and Colyseus passes that on. A `dtMs` that is no number is the game's mistake. */
function isClockFault(dtMs: number): boolean {
  return typeof dtMs === "number" && !stepMs.safeParse(dtMs).success;
}

/** A throw from a timestep or a message handler would take the whole process down. */
function neverThrowing(onError: (error: Error) => unknown): (error: Error) => void {
  return (error) => {
    try {
      catchRejection(onError(error), (thrown) => logger.error(thrown));
    } catch (thrown) {
      logger.error(thrown);
    }
  };
}
