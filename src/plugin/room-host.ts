import type { Writable } from "node:stream";
import { isDevMode, logger, type Client, type MessageContext, type Room } from "@colyseus/core";
import type { Answer, HostedFight } from "../engine/hosting.ts";
import type { Host, OwnerSight } from "../engine/model/host.ts";
import type { CombatEvent } from "../protocol/events.ts";
import type { AttackOrder, AttackResult } from "../protocol/messages.ts";
import { withAbsentFields } from "../schema/absent-fields.ts";
import type { CombatState, Unit } from "../schema/index.ts";
import { CombatError } from "../shared/combat-error.ts";
import { DevReload, type SavedFight } from "./dev-reload.ts";
import { internalsOf } from "./internals.ts";
import { checkUnitClass, ExposedUnitCheck } from "./leak-checks.ts";
import type { Settings } from "./options.ts";
import { OrderBook } from "./order-book.ts";
import { Recorder, type Recording } from "./recorder.ts";
import { Requests, type RequestType } from "./requests.ts";
import { RewindWindow } from "./rewind-window.ts";
import { RoomHooks } from "./room-hooks.ts";
import { RoomInputs, whyNoMovement } from "./room-inputs.ts";
import { repairRoom } from "./room-repairs.ts";
import { Sessions } from "./sessions.ts";
import { StateFollower } from "./state-follower.ts";
import { Stream } from "./stream.ts";
import { StateViews } from "./vision/state-views.ts";
import { Overview } from "./vision/viewpoint.ts";
import { Vision } from "./vision/vision.ts";
import type { Witness } from "./witness.ts";

/** How long after its first swing a room that has never stepped is warned, in wall ms. */
const STEP_PATIENCE_MS = 1000;

/** Ties a fight to its room: the state, the patches, the clients and the recordings. */
export class RoomHost implements Host {
  readonly isLean: boolean;
  /** Set only in a simulation. */
  witness: Witness | undefined;
  readonly orders: OrderBook;
  readonly #rewind: RewindWindow;
  readonly #requests: Requests;
  readonly #fight: HostedFight;
  readonly #settings: Settings;
  readonly #room: () => Room | undefined;
  readonly stream: Stream;
  /** This and `#views` exist only under fog. */
  readonly #vision: Vision | undefined;
  readonly #views: StateViews | undefined;
  readonly #exposedUnits: ExposedUnitCheck;
  readonly #sessions = new Sessions();
  readonly #recorders = new Set<Recorder>();
  readonly state: StateFollower;
  readonly reload: DevReload;
  #hooks: RoomHooks | undefined;
  /** Exists only with a `movement`, once the room has defined its inputs. */
  #inputs: RoomInputs | undefined;
  #hasCheckedInputs = false;
  /** The wall time of the first swing. It becomes Infinity once the room has stepped or has been warned. */
  #unsteppedSince: number | undefined;

  constructor(fight: HostedFight, settings: Settings, room: () => Room | undefined) {
    this.#rewind = new RewindWindow(settings.maxRewindMs);
    this.isLean = settings.isLean;
    this.#fight = fight;
    this.#settings = settings;
    this.#room = room;
    const overview = new Overview(fight);
    const { vision } = settings;
    this.#vision = vision && new Vision(fight, vision, overview, () => room()?.clients ?? []);
    this.#views = vision && new StateViews(fight);
    this.stream = new Stream(fight, () => room()!.clients, settings, overview, this.#vision);
    this.orders = new OrderBook(
      fight,
      this.#sessions,
      (id) => room()?.clients.get(id),
      (refusal) => {
        this.witness?.refusal(refusal);
        return settings.onRefusal?.(refusal);
      },
    );
    this.#requests = new Requests(this.stream, this.orders, settings, (error) => fight.report(error));
    this.reload = new DevReload(fight, this.#sessions, () => this.#stateChanged(true));
    const { state: findState = () => (room()?.state as { combat?: CombatState } | undefined)?.combat } =
      settings;
    this.state = new StateFollower(fight, findState, vision !== undefined, {
      beforeCopy: () => isDevMode && this.reload.keepCreatedUnits(),
      changed: (isCopy) => this.#stateChanged(isCopy),
    });

    this.#exposedUnits = new ExposedUnitCheck(fight, vision !== undefined);
    fight.setHost(this);
  }

  /** Hooks into the room. Each step and each message does this again, in case the game has assigned a hook since. */
  attach(): void {
    const room = this.#room();
    if (!room) return;
    if (!this.#hooks) {
      repairRoom(room, (client, encode) => this.#fullStateFor(client, encode));
      this.#hooks = new RoomHooks(room, {
        join: (client) => this.join(client),
        duringHooks: (client, run) => this.#sessions.duringHooks(client.sessionId, run),
        beforePatch: () => this.#beforePatch(),
        dispose: () => this.dispose(),
        save: () => (this.state.follow() ? this.reload.save() : undefined),
        restore: (saved) => this.#restore(saved),
        report: (cause) =>
          this.#fight.report(
            new CombatError(`Could not send a closing client its last patch: ${String(cause)}`, { cause }),
          ),
      });
    }
    this.#hooks.install();
    this.#startMovement(room);
  }

  /** A room may define its inputs as late as in `onCreate`. */
  #startMovement(room: Room): void {
    const { movement } = this.#settings;
    const controller = internalsOf(room)._inputController;
    if (this.#inputs || !movement || !controller) return;
    this.#inputs = new RoomInputs(room, controller, this.#sessions);
    this.#fight.startMovement(movement, this.#inputs);
  }

  #checkInputs(): void {
    const room = this.#room();
    if (this.#hasCheckedInputs || !this.#settings.movement || !room) return;
    this.#hasCheckedInputs = true;
    const error = whyNoMovement(room);
    if (error) this.#fight.report(error);
  }

  control(sessionId: string, id: string): boolean {
    if (!this.#settings.movement)
      throw new CombatError("control: no client drives a unit unless the plugin has a `movement`; add one");
    this.attach();
    this.state.require();
    return this.#fight.control(sessionId, id);
  }

  /** Never throws, because an error in a message handler ends the process. */
  answer(client: Client, type: RequestType, message: unknown, context: MessageContext | undefined): Answer {
    try {
      this.attach();
      this.join(client);
      const fight = this.state.follow() ? this.#fight : undefined;
      return this.#requests.answer({ room: this.#room()!, fight, client, type, message, context });
    } catch (cause) {
      this.#fight.report(new CombatError(`Could not answer ${type}: ${String(cause)}`, { cause }));
      return "refused";
    } finally {
      this.orders.tellRefusals();
    }
  }

  /**
   * Call this after `combat.attack`. If the game was passing on a client's order, the order counts in that client's
   * metrics.
   */
  afterOrder(order: AttackOrder, result: AttackResult): void {
    const sender = order && this.#fight.senderOf(order);
    if (!sender) return;
    this.orders.addOrder(sender, order);
    if (!result.ok) this.orders.addRefusal(sender, { ...order, type: "attack" }, result.reason);
    this.orders.tellRefusals();
  }

  refuseHeld(owner: string, order: AttackOrder, reason: string): void {
    this.orders.addRefusal(owner, { ...order, type: "attack" }, reason);
  }

  #stateChanged(isCopy: boolean): void {
    // The last events of a match go out before vision looks at the next match, in which clients see through other
    // units.
    if (!isCopy) this.stream.flushPending();
    this.#views?.reset();
    if (isCopy) this.#vision?.reset();
    this.stream.stateChanged(isCopy);
    if (isCopy) for (const recorder of this.#recorders) recorder.writer.reset(this.#fight.state);
  }

  #fullStateFor(client: Client, encode: () => Uint8Array): Uint8Array {
    const state = this.state.find();
    if (!state) return encode();
    this.#views?.beforeFullState(client);
    return withAbsentFields(encode(), state, client.view);
  }

  #restore(saved: SavedFight): void {
    const encoder = internalsOf(this.#room()!)._serializer?.encoder;
    if (encoder && this.state.follow()) this.reload.restore(saved, encoder);
  }

  /** Throws if spawning the game's own instance would show clients what they should not see. */
  checkInstance(id: string | undefined, unit: Unit): void {
    if (this.#vision) checkUnitClass(unit.constructor, "spawn.instance");
    const error = this.#exposedUnits.errorFor(id ?? unit.id, unit);
    if (error) throw error;
  }

  sees(sessionId: string, id: string): boolean {
    this.#updateVisionFor(sessionId);
    const body = this.#fight.observer.bodies.get(id);
    return body !== undefined && (this.#vision?.sightOf(sessionId).saw(body, this.#fight.now) ?? true);
  }

  /**
   * Call it before the game aims a unit at a `target`, which is checked against what the unit's owner can see. Vision
   * is brought up to date only if that could change the answer, because a game may give many orders in one tick.
   */
  beforeAiming(unit: string, target: string | undefined): void {
    if (!this.#vision || target === undefined) return;
    const { observer, now } = this.#fight;
    const owner = observer.bodies.get(unit)?.unit.owner ?? "";
    const body = observer.bodies.get(target);
    if (body && (!this.sightOf(owner)?.saw(body, now) || this.#vision.wasJustPlaced(body)))
      this.#updateVisionFor(owner);
  }

  #updateVisionFor(sessionId: string): void {
    if (!this.#vision || this.#fight.busy || !this.isClient(sessionId)) return;
    this.stream.updateVision(this.isConnected(sessionId) && !this.#vision.viewpointOf(sessionId));
  }

  sightOf(owner: string): OwnerSight | undefined {
    return this.#vision && this.isClient(owner) ? this.#vision.sightOf(owner) : undefined;
  }

  isClient(owner: string): boolean {
    return this.#sessions.has(owner);
  }

  isConnected(owner: string): boolean {
    return this.#room()?.clients.get(owner) !== undefined;
  }

  get hasFog(): boolean {
    return this.#vision !== undefined;
  }

  get maxRewindMs(): number {
    return this.#rewind.combatMs;
  }

  receive(event: CombatEvent): void {
    if (event.type === "swing") this.#unsteppedSince ??= Date.now();
    this.witness?.event(event);
    this.stream.receive(event);
    for (const recorder of this.#recorders) recorder.receive(event);
  }

  join(client: Client): void {
    this.#sessions.add(client.sessionId, client);
  }

  /** While the room has no state, combat time stands still. */
  step(run: () => void): void {
    this.attach();
    if (!this.state.follow()) return this.state.reportMismatch();
    this.#unsteppedSince = Infinity;
    this.#checkInputs();
    this.#releaseDeparted();
    this.#rewind.update(this.#room()?.clock?.currentTime ?? 0, this.#fight.now);
    run();
    this.orders.tellRefusals();
    this.stream.afterStep();
    for (const recorder of this.#recorders) recorder.sample(this.#fight.state);
  }

  record(sink: Writable, fields: readonly string[]): Recording {
    this.state.require();
    const options = { fields, snapshot: () => this.#fight.snapshot() };
    const { replayBacklogBytes } = this.#settings;
    const recorder = new Recorder(sink, this.#settledState(), options, replayBacklogBytes, (error) => {
      this.#recorders.delete(recorder);
      if (error) this.#fight.report(error);
    });
    this.#recorders.add(recorder);
    return {
      stop: () => {
        const stopped = recorder.stop(this.#settledState());
        // `onError` has been told, so a caller that does not wait must not crash the process.
        stopped.catch(() => {});
        return stopped;
      },
    };
  }

  async dispose(): Promise<void> {
    await Promise.allSettled([...this.#recorders].map((recorder) => recorder.stop(this.#settledState())));
  }

  /** The state, with the game's writes taken in. If the room has no state now, it is the last one that the room had. */
  #settledState(): CombatState {
    if (this.state.follow()) this.#fight.settle();
    return this.#fight.state;
  }

  #beforePatch(): void {
    const hasState = this.state.follow();
    if (this.#inputs && (!hasState || this.#inputs.isOverdue) && !this.#fight.busy)
      this.#fight.pauseMovement();
    if (!hasState) return this.stream.flushPending();
    this.#fight.settle();
    this.#releaseDeparted();

    this.stream.beforePatch();
    // The views are filled after vision has looked, so that the patch holds just the units that the stream has told of.
    this.#views?.beforePatch(this.#room()!.clients, (sessionId) => this.#vision!.viewpointOf(sessionId));
    this.#exposedUnits.run();
    if (Date.now() - (this.#unsteppedSince ?? Infinity) < STEP_PATIENCE_MS) return;
    this.#unsteppedSince = Infinity;
    logger.warn(
      "colyseus-combat: units have attacked, but step() has never been called, so no hit can land. Add to onCreate:\n" +
        "  this.setFixedTimestep(({ dtMs }) => this.plugins.combat.step(dtMs), 30);",
    );
  }

  #releaseDeparted(): void {
    const fight = this.#fight;
    const room = this.#room();
    for (const sessionId of room && !fight.busy ? this.#sessions.takeDeparted(room) : []) {
      this.stream.unsubscribe(sessionId);
      this.#requests.forget(sessionId);
      this.orders.forget(sessionId);
      this.#views?.forget(sessionId);
      this.#vision?.forget(sessionId);
      fight.releaseOwner(sessionId, this.#settings.onOwnerLeave);
    }
  }
}
