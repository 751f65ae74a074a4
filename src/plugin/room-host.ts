import type { Writable } from "node:stream";
import { logger, type Client, type MessageContext, type Room } from "@colyseus/core";
import type { Answer, Host, HostedFight, OwnerSight } from "../engine/hosting.ts";
import { CombatError } from "../shared/combat-error.ts";
import type { CombatEvent } from "../protocol/events.ts";
import type { Notice } from "../protocol/notices.ts";
import type { CombatState, Unit } from "../schema/index.ts";
import { hasOtherParent } from "../schema/views.ts";
import { badAnswer } from "../shared/hook-answers.ts";
import { isPromise } from "../shared/promises.ts";
import type { Settings } from "./options.ts";
import { Recorder, type Recording } from "./recorder.ts";
import { Requests, type RequestType } from "./requests.ts";
import { RewindWindow } from "./rewind-window.ts";
import { RoomHooks } from "./room-hooks.ts";
import { repairRoom } from "./room-repairs.ts";
import { Sessions } from "./sessions.ts";
import { Stream } from "./stream.ts";
import { heldElsewhere, mismatchOf } from "./vision/checks.ts";
import { Fog } from "./vision/fog.ts";
import { Overview } from "./vision/viewpoint.ts";

/** How long after its first swing a room that has never stepped is warned, in wall ms. */
const STEP_PATIENCE_MS = 1000;

/** Ties a fight to its room: the state, the patches, the clients and the recordings. */
export class RoomHost implements Host {
  readonly isLean: boolean;
  readonly #rewind: RewindWindow;
  readonly #requests: Requests;
  readonly #fight: HostedFight;
  readonly #settings: Settings;
  readonly #room: () => Room | undefined;
  readonly #stream: Stream;
  readonly #fog: Fog | undefined;
  readonly #sessions = new Sessions();
  readonly #recorders = new Set<Recorder>();
  #hooks: RoomHooks | undefined;
  /** What the `state` option threw when it was last called. */
  #stateError: unknown;
  /** Why the state that the room has cannot be used, until it has one that can. */
  #mismatch: Error | undefined;
  #hasReportedMismatch = false;
  /** The wall time of the first swing, until the room steps or is warned; after that, Infinity. */
  #unsteppedSince: number | undefined;

  constructor(fight: HostedFight, settings: Settings, room: () => Room | undefined) {
    this.#rewind = new RewindWindow(settings.maxRewindMs);
    this.isLean = settings.isLean;
    this.#fight = fight;
    this.#settings = settings;
    this.#room = room;
    const overview = new Overview(fight);
    const { vision } = settings;
    this.#fog = vision && new Fog(fight, vision, overview, () => room()?.clients ?? []);
    this.#stream = new Stream(fight, () => room()!.clients, settings, overview, this.#fog?.vision);
    this.#requests = new Requests(this.#stream, settings, (error) => fight.report(error));
    fight.setHost(this);
  }

  /** Hooks into the room. Each step and each message does this again, in case the game has assigned a hook since. */
  attach(): void {
    const room = this.#room();
    if (!room) return;
    if (!this.#hooks) {
      repairRoom(room);
      this.#hooks = new RoomHooks(room, {
        join: (client) => this.join(client),
        duringHooks: (client, run) => this.#sessions.duringHooks(client.sessionId, run),
        beforePatch: () => this.#beforePatch(),
        dispose: () => this.dispose(),
        report: (cause) =>
          this.#fight.report(
            new CombatError(`Could not send a closing client its last patch: ${String(cause)}`, { cause }),
          ),
      });
    }
    this.#hooks.install();
  }

  /** For the game's calls, which are mistakes while the room has no state. */
  requireState(): void {
    if (this.#followState()) return;
    if (this.#mismatch) throw this.#mismatch;
    throw new CombatError(
      "state: found no CombatState; declare `combat: CombatState` in the room's state and assign that before " +
        "using the plugin (in `onCreate` at the earliest), or point to it with the `state` option",
      { cause: this.#stateError },
    );
  }

  /** Never throws, because an error in a message handler ends the process. */
  answer(client: Client, type: RequestType, message: unknown, context: MessageContext | undefined): Answer {
    try {
      this.attach();
      this.join(client);
      const fight = this.#followState() ? this.#fight : undefined;
      return this.#requests.answer({ room: this.#room()!, fight, client, type, message, context });
    } catch (cause) {
      this.#fight.report(new CombatError(`Could not answer ${type}: ${String(cause)}`, { cause }));
      return "refused";
    }
  }

  /** Adopts the room's state, if it is not the one in use. False if the room has none, as in a lobby. */
  #followState(): boolean {
    const fight = this.#fight;
    if (fight.busy) return true;
    const state = this.#findState();
    if (!state) return false;
    if (state === fight.state) return true;
    this.#mismatch = mismatchOf(state, this.#fog !== undefined);
    if (this.#mismatch) return false;
    this.#fog?.reset();
    fight.adopt(state);
    this.#stream.stateChanged();
    // devMode keeps seats for the clients of a restored room, but they may never come back.
    for (const owner of fight.owners()) if (this.#room()?.hasReservedSeat(owner)) this.#sessions.add(owner);
    for (const recorder of this.#recorders) recorder.writer.reset(state);
    return true;
  }

  #reportMismatch(): void {
    if (!this.#mismatch || this.#hasReportedMismatch) return;
    this.#hasReportedMismatch = true;
    this.#fight.report(this.#mismatch);
  }

  /** Under fog, the game must not keep a unit anywhere else in its state. */
  checkInstance(id: string | undefined, unit: Unit): void {
    if (this.#fog && hasOtherParent(unit, this.#fight.state.units)) throw heldElsewhere(id ?? unit.id);
  }

  sees(sessionId: string, id: string): boolean {
    this.#updateVisionFor(sessionId);
    const body = this.#fight.observer.bodies.get(id);
    return body !== undefined && (this.#fog?.vision.sightOf(sessionId).saw(body, this.#fight.now) ?? true);
  }

  /**
   * Call it before the game aims a unit at a `target`, which is checked against what the unit's owner can see. Vision
   * is brought up to date only if that could change the answer, because a game may give many orders in one tick.
   */
  beforeAiming(unit: string, target: string | undefined): void {
    if (!this.#fog || target === undefined) return;
    const { observer, now } = this.#fight;
    const owner = observer.bodies.get(unit)?.unit.owner ?? "";
    const body = observer.bodies.get(target);
    if (body && (!this.sightOf(owner)?.saw(body, now) || this.#fog.vision.wasJustPlaced(body)))
      this.#updateVisionFor(owner);
  }

  #updateVisionFor(sessionId: string): void {
    if (!this.#fog || this.#fight.busy || !this.isClient(sessionId)) return;
    this.#stream.updateVision(this.isConnected(sessionId) && !this.#fog.vision.viewpointOf(sessionId));
  }

  sightOf(owner: string): OwnerSight | undefined {
    return this.#fog && this.isClient(owner) ? this.#fog.vision.sightOf(owner) : undefined;
  }

  isClient(owner: string): boolean {
    return this.#sessions.has(owner);
  }

  isConnected(owner: string): boolean {
    return this.#room()?.clients.get(owner) !== undefined;
  }

  hasView(owner: string): boolean {
    return this.#stream.hasView(owner);
  }

  get maxRewindMs(): number {
    return this.#rewind.combatMs;
  }

  receive(event: CombatEvent): void {
    if (event.type === "swing") this.#unsteppedSince ??= Date.now();
    this.#stream.receive(event);
    for (const recorder of this.#recorders) recorder.receive(event);
  }

  rulesChanged(): void {
    this.#stream.rulesChanged();
  }

  wantsNotices(owner: string): boolean {
    return this.#stream.wantsNotices(owner);
  }

  notify(owner: string, notice: Notice): void {
    this.#stream.notify(owner, notice);
  }

  join(client: Client): void {
    this.#sessions.add(client.sessionId, client);
  }

  /** While the room has no state, combat time stands still. */
  step(run: () => void): void {
    this.attach();
    if (!this.#followState()) return this.#reportMismatch();
    this.#unsteppedSince = Infinity;
    this.#releaseDeparted();
    this.#rewind.update(this.#room()?.clock?.currentTime ?? 0, this.#fight.now);
    run();
    this.#stream.afterStep();
    for (const recorder of this.#recorders) recorder.sample(this.#fight.state);
  }

  record(sink: Writable, fields: readonly string[]): Recording {
    this.requireState();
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

  /** The last state that the room had, if it has none now. */
  #settledState(): CombatState {
    if (this.#followState()) this.#fight.settle();
    return this.#fight.state;
  }

  #beforePatch(): void {
    if (!this.#followState()) return;
    this.#fight.settle();
    this.#releaseDeparted();

    this.#stream.beforePatch();
    this.#fog?.beforePatch();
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
      this.#stream.unsubscribe(sessionId);
      this.#requests.forget(sessionId);
      this.#fog?.forget(sessionId);
      fight.releaseOwner(sessionId, this.#settings.onOwnerLeave);
    }
  }

  /** By shape: a restored state, or one from another copy of this package, is not of our class. */
  #findState(): CombatState | undefined {
    const { findState } = this.#settings;
    this.#stateError = undefined;
    try {
      const state = findState
        ? findState()
        : (this.#room()?.state as { combat?: CombatState } | undefined)?.combat;
      if (isPromise(state)) throw badAnswer("state", state, "the `CombatState`");
      return state === this.#fight.state || (state?.units && state.projectiles) ? state : undefined;
    } catch (error) {
      // `() => this.state.battle` throws until the room has a state.
      this.#stateError = error;
      return undefined;
    }
  }
}
