import type { CombatEvent } from "../../protocol/events.ts";
import type { AttackResult, StopResult } from "../../protocol/messages.ts";
import type { FighterNotice, Notice } from "../../protocol/notices.ts";
import type { Snapshot, StateShape } from "../../protocol/snapshot.ts";
import { CombatError } from "../../shared/combat-error.ts";
import type { Reach } from "../../shared/defence.ts";
import type { Point } from "../../shared/geometry.ts";
import type { StreamListener } from "../net/feed.ts";
import { DISCONNECTED } from "../net/room.ts";
import { isPredictedId, type Predictor } from "../scene/live.ts";
import type { ViewEvent } from "../scene/picture.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { Commands, timeOfPicture, type Link, type OrderStamp, type PlayerCommand } from "./commands.ts";
import { ContactPredictor } from "./contact-predictor.ts";
import { Dashes } from "./dashes.ts";
import type { Driver } from "./driver.ts";
import { forecastOf } from "./forecast.ts";
import { PredictedIds } from "./ids.ts";
import { predictHitFrames } from "./late-hits.ts";
import { Lead } from "./lead.ts";
import { matchEvent, matchSnapshot } from "./matching.ts";
import { Orders } from "./orders.ts";
import { OwnCooldowns } from "./own-cooldowns.ts";
import { DrawnReports, stopsHit } from "./own-defence.ts";
import { OwnFighter } from "./own-fighter.ts";
import { drawForecast, predictedCooldowns, predictedStatuses, retimeSwings, takeBack } from "./reconcile.ts";
import { Rules, type ViewHooks } from "./rules.ts";
import type { Subject } from "./surroundings.ts";

const TIDY_EVERY_MS = 1000;
const NOTHING = new Map<string, never>();

/** What a live view gives its player. */
interface PlayerSetup {
  readonly sessionId: string;
  readonly predicts: boolean;
  readonly hooks: ViewHooks;
  readonly findState: () => StateShape | undefined;
  readonly link: () => Link;
  /** Undefined without the `movement` option. */
  readonly driver: Driver | undefined;
  readonly onError: (error: unknown) => void;
}

/** The player's side of a live view: its commands, and all that is drawn ahead of the server. It outlasts a reset. */
export class Player implements Predictor, StreamListener {
  readonly lead = new Lead();
  readonly #setup: PlayerSetup;
  readonly #commands: Commands;
  readonly #orders: Orders;
  readonly #drawnReports: DrawnReports;
  readonly #ids = new PredictedIds();
  /** This client's units, by id. */
  readonly #fighters = new Map<string, OwnFighter>();
  /** The units that have been given commands. Each stays here until the server has reported all that came of them. */
  readonly #active = new Set<OwnFighter>();
  /** The unit that the client's input frames move. */
  #driven: OwnFighter | undefined;
  #hasCheckedMovement = false;
  /** Undefined until the server has sent its rules. */
  #rules: Rules | undefined;
  /** The scene that was last drawn. The dashes and the contacts are made anew for each scene. */
  #scene: Scene | undefined;
  #dashes = new Dashes();
  #contacts: ContactPredictor | undefined;
  #tidiedAt = -Infinity;

  constructor(setup: PlayerSetup) {
    this.#setup = setup;
    this.#commands = new Commands(setup.link, this.lead, setup.predicts, setup.driver?.inputs);
    this.#orders = new Orders(this.#commands);
    this.#drawnReports = new DrawnReports(setup.link);
  }

  get statuses(): Predictor["statuses"] {
    return this.#rules?.statuses;
  }

  /** Sends a command, unless it should wait or can change nothing. `scene` is undefined while a reset is due. */
  async send(scene: Scene | undefined, given: PlayerCommand): Promise<AttackResult | StopResult> {
    const subject = this.#subjectFor(scene, given.unit);
    if (!subject) {
      if (given.command === "stop" && given.unit === undefined) this.#orders.dropHeld();
      return this.#commands.sendAsIs(given, scene);
    }
    this.#active.add(subject.own);
    if (given.command === "attack") {
      const result = await (this.#setup.predicts && !this.#setup.link().isOffline
        ? this.#orders.attack(subject, given)
        : this.#commands.send(subject, given, subject.scene.time));
      return result.ok && result.id !== undefined ? { ok: true, id: this.#ids.toView(result.id) } : result;
    }
    if (given.command === "stop") this.#orders.dropHeld(subject.own);
    if (given.command === "release" && this.#orders.keepsRelease(subject, given)) return { ok: true };
    return (
      this.#commands.answerAtOnce(subject, given) ?? this.#commands.send(subject, given, subject.scene.time)
    );
  }

  /** Draws a command that the game sends itself. */
  predict(scene: Scene | undefined, given: PlayerCommand, time: number): OrderStamp {
    const subject = this.#subjectFor(scene, given.unit);
    if (!subject)
      return { key: this.#setup.link().nextKey(), at: scene ? timeOfPicture(scene, time) : Math.floor(time) };
    this.#active.add(subject.own);
    return this.#commands.predict(subject, given, time);
  }

  receiveEvent(event: CombatEvent): CombatEvent {
    const own = this.#fighters.get(event.type === "launch" ? event.source : (event as { unit: string }).unit);
    if (own) matchEvent(own, event, this.#ids);
    if (own && (event.type === "remove" || event.type === "spawn")) {
      this.#fighters.delete(own.id);
      if (own === this.#driven) this.#driven = undefined;
    }
    const translated = this.#ids.translate(event);
    if (translated.type === "push") this.#dashes.receivePush(translated);
    return translated;
  }

  receiveNotice(notice: Notice): void {
    switch (notice.type) {
      case "rules":
        this.#rules = new Rules(notice, this.#setup.hooks, this.#setup.findState);
        return this.#setup.driver?.receiveRules(notice);
      case "attacks":
        for (const attack of notice.attacks) {
          this.#rules?.attacks.set(attack.name, attack);
          for (const { cooldowns } of this.#fighters.values()) cooldowns.stats.delete(attack.name);
        }
        return;
      case "cooldown": {
        const own = this.#fighterOf(notice.unit);
        const wasPredicted =
          isPredictedId(this.#ids.toView(notice.swing ?? 0)) || own.withKey(notice.key) !== undefined;
        return own.cooldowns.receive(notice, wasPredicted && this.#setup.predicts);
      }
      case "refusal": {
        const own = this.#fighters.get(notice.unit);
        own?.countRefusal(notice.key, notice.reason, this.#scene?.clock ?? 0);
        return own?.refuse(notice.key, notice.reason);
      }
      case "fighter":
        return this.#receiveFighter(notice);
      case "pending":
        return this.#drawnReports.add(this.#fighterOf(notice.unit), notice);
      case "push":
        return this.#setup.driver?.receivePush(notice);
      default:
        notice satisfies never;
    }
  }

  receiveState(state: StateShape): void {
    const { driver, sessionId } = this.#setup;
    const own = this.#driven;
    // A client is told nothing more of a unit that has gone to another owner.
    if (own && state.units?.get(own.id)?.owner === sessionId) driver?.receiveState(state, own, this.#rules!);
  }

  /** Call it once a frame, before the scene is drawn. */
  sendFrames(clock: number): void {
    const { driver, link, onError } = this.#setup;
    const driving = this.#driven?.sent!.driving;
    if (!driving) return;
    driver?.sendFrames(clock, driving);
    if (!this.#hasCheckedMovement && !link().hasMovement)
      onError(
        new CombatError(
          "movement: the room has one, and this client drives a unit, but its view does not. Give the view the same `movement`, and an `input`.",
        ),
      );
    this.#hasCheckedMovement = true;
  }

  receiveFreshStart(): void {
    for (const own of this.#fighters.values()) own.cooldowns = new OwnCooldowns();
  }

  /**
   * The commands that were on their way are either lost, or included in the state that the view is about to reset from.
   */
  receiveReconnection(): void {
    for (const own of this.#fighters.values()) own.abandon(DISCONNECTED);
  }

  /**
   * A reset shows the true state, so nothing more is drawn of any prediction. Swings and projectiles that were already
   * drawn keep their predicted ids, both in the snapshot that this returns and in later events.
   */
  receiveSnapshot(snapshot: Snapshot): Snapshot {
    // If time has gone back, the server has restarted and will reuse its ids, so every link is forgotten.
    if (snapshot.now < this.#tidiedAt - TIDY_EVERY_MS) this.#tidy(Infinity, snapshot.now);
    this.#orders.dropHeld();
    for (const own of this.#fighters.values()) own.cooldowns.showAll();
    for (const own of this.#active) matchSnapshot(own, snapshot, this.#ids);
    return this.#ids.translateSnapshot(snapshot);
  }

  stops(unit: SceneUnit, reach: Reach, time: number, from: Point | undefined): boolean {
    const own = this.#fighters.get(unit.drawn.id);
    const subject = own && this.#subjectOf(this.#scene!, own);
    return subject !== undefined && stopsHit(subject, reach, time, from);
  }

  isFirst(event: ViewEvent): boolean {
    return this.#ids.isFirst(event);
  }

  beforeUnits(scene: Scene): void {
    if (scene !== this.#scene) {
      this.#scene = scene;
      this.#dashes = new Dashes();
      this.#contacts = new ContactPredictor(scene, this.#setup.link(), this.#ids);
    }
    for (const own of this.#active) {
      for (const { command, deadline } of own.unanswered) if (scene.clock > deadline) own.forget(command.key);
      const subject = this.#setup.predicts ? this.#subjectOf(scene, own) : undefined;
      own.forecast = subject && forecastOf(subject);
      if (subject) retimeSwings(subject, own.forecast!);
    }
    this.#dashes.update(scene.time);
    if (this.#setup.predicts)
      this.#setup.driver?.draw(scene, this.#driven && this.#subjectOf(scene, this.#driven));
  }

  afterChanges(scene: Scene): void {
    for (const own of this.#active) this.#drawAhead(scene, own);
    for (const unit of scene.units.owned) this.#drawOwnUnit(scene, unit);
    this.#setup.driver?.drawFields();
    predictHitFrames(scene);
    this.#contacts!.update(this.#rules);
    this.#drawnReports.send(scene.time);
    if (scene.time >= this.#tidiedAt + TIDY_EVERY_MS) this.#tidy(scene.time, scene.time);
  }

  #drawAhead(scene: Scene, own: OwnFighter): void {
    const subject = this.#subjectOf(scene, own);
    if (subject && own.forecast) {
      if (this.#orders.sendHeld(subject)) own.forecast = forecastOf(subject);
      drawForecast(subject, own.forecast, this.#ids, this.#dashes);
    } else if (!subject) {
      this.#orders.dropHeld(own);
      own.abandon("not-owner");
      for (const prediction of own.predictions) takeBack(own, scene, prediction);
      scene.units.get(own.id)?.showPredictedStatuses(NOTHING);
    }
    const isTurning = subject && own.sent!.turning?.turned && scene.time <= own.sent!.swing!.endAt;
    if (own.unanswered.length + own.predictions.size > 0 || isTurning || this.#orders.holdsOne(own)) return;
    this.#active.delete(own);
    own.forecast = undefined;
  }

  /** Draws what only a unit's owner sees of it: its cooldowns, and the statuses and the facing that are predicted. */
  #drawOwnUnit(scene: Scene, unit: SceneUnit): void {
    const rules = this.#rules;
    if (!rules) return;
    const own = this.#fighterOf(unit.drawn.id);
    const { forecast } = own;
    const subject = { own, unit, scene, rules };
    own.cooldowns.draw(
      unit,
      scene.time,
      rules,
      forecast ? predictedCooldowns(subject, forecast) : NOTHING,
      own.sent,
    );
    if (!this.#setup.predicts) return;
    unit.showPredictedStatuses(forecast ? predictedStatuses(subject, forecast) : NOTHING);
    unit.predictedFacing = (forecast?.[0].fighter ?? own.sent)?.facing;
    unit.showFacing(unit.facing);
  }

  #receiveFighter({ unit, at, keys, changes }: FighterNotice): void {
    const own = this.#fighterOf(unit);
    own.sent = { ...own.sent!, ...changes };
    if (own.sent.driving) this.#driven = own;
    else if (own === this.#driven) this.#driven = undefined;
    for (const key of keys) {
      const sent = own.withKey(key);
      if (!sent) continue;
      // An aim may have waited in the outbox, so it is no measure of the lead.
      if (sent.command.type !== "aim") this.lead.add(at - sent.sentAt, this.#scene?.rate ?? 1);
      own.acknowledge(sent);
    }
  }

  #fighterOf(id: string): OwnFighter {
    const own = this.#fighters.get(id) ?? new OwnFighter(id);
    this.#fighters.set(id, own);
    return own;
  }

  /** The unit that a command is for. With no `id`, it is the one that the client drives, or else its only one. */
  #subjectFor(scene: Scene | undefined, id: string | undefined): Subject | undefined {
    const driven = scene && id === undefined && this.#driven && this.#subjectOf(scene, this.#driven);
    if (driven) return driven;
    const fighters = id === undefined ? Array.from(this.#fighters.values()) : [this.#fighters.get(id)];
    const subjects = fighters.map((own) => scene && own && this.#subjectOf(scene, own)).filter(Boolean);
    return subjects.length === 1 ? subjects[0] : undefined;
  }

  /**
   * Undefined unless the unit is in the scene and is this client's, and the server has sent the rules and the unit's
   * fighter.
   */
  #subjectOf(scene: Scene, own: OwnFighter): Subject | undefined {
    const unit = scene.units.get(own.id);
    const rules = this.#rules;
    const isOwn = unit?.received.traits.owner === this.#setup.sessionId && this.#fighters.get(own.id) === own;
    return isOwn && rules && own.sent ? { own, unit, scene, rules } : undefined;
  }

  #tidy(before: number, time: number): void {
    this.#tidiedAt = time;
    this.#ids.forgetBefore(before);
  }
}
