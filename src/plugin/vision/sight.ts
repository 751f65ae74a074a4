import type { HostedFight } from "../../engine/hosting.ts";
import type { ObservedBody } from "../../engine/model/host.ts";
import type { CombatEvent, CombatEvents, Outcome, PendingEvent, ZoneArea } from "../../protocol/events.ts";
import { roundLength } from "../../protocol/precision.ts";
import type { Moment } from "../../protocol/sightings.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import type { Point } from "../../shared/geometry.ts";
import { Audience } from "../audience/audience.ts";
import { Eyes } from "./eyes.ts";
import { KnownProjectiles, type Flying } from "./known-projectiles.ts";
import type { VisibilityInterval } from "./known-units.ts";
import { KnownZones } from "./known-zones.ts";
import { maskedUnit } from "./masks.ts";
import type { SightRules } from "./rules.ts";
import type { Placing, Run } from "./run.ts";
import { SightKnowledge, type Side } from "./sight-knowledge.ts";
import type { Viewpoint } from "./viewpoint.ts";

/**
 * The clients who see through the same units. In each update, vision calls `scan`, `receive` and `reveal`, in that
 * order.
 */
export class Sight implements Viewpoint {
  readonly side: Side;
  readonly audience: Audience;
  readonly #fight: HostedFight;
  readonly #rules: SightRules;
  readonly #known: SightKnowledge;
  readonly #projectiles: KnownProjectiles;
  readonly #zones: KnownZones;
  #isNew = true;

  constructor(fight: HostedFight, rules: SightRules, side: Side) {
    this.side = side;
    this.audience = new Audience(fight);
    this.#fight = fight;
    this.#rules = rules;
    this.#known = new SightKnowledge(this.audience, side, new Eyes(rules, []));
    this.#projectiles = new KnownProjectiles(this.#known, fight.observer);
    this.#zones = new KnownZones(this.#known, fight.observer);
  }

  get version(): number {
    return this.#known.units.version;
  }

  bodies(): ObservedBody[] {
    return Array.from(this.#known.units.intervals.values(), ({ body }) => body);
  }

  sees(body: ObservedBody): boolean {
    return this.#known.units.intervalOf(body) !== undefined;
  }

  saw(body: ObservedBody, time: number): boolean {
    if (this.#known.isOwn(body)) return true;
    const { units, eyes } = this.#known;
    const interval = units.intervalOf(body);
    // The game may have moved the body far into the fog since the latest look.
    const hasLeftSinceLook =
      interval && time >= interval.seenAt && !eyes.keepBody(body, interval) && !eyes.seeBody(body);
    return !hasLeftSinceLook && units.wasKnown(body, time);
  }

  seenSince(body: ObservedBody): number {
    if (this.#known.isOwn(body)) return -Infinity;
    return this.#known.units.intervalOf(body)?.since ?? Infinity;
  }

  lastSeenAt(body: ObservedBody): Point | undefined {
    const { units } = this.#known;
    const seen = units.intervalOf(body) ?? units.losses.get(body);
    return seen && { x: seen.x, y: seen.y };
  }

  snapshot(): Snapshot {
    const { now, seq, observer } = this.#fight;
    const moment = { seq, at: now };
    const known = this.#known;
    const zones = this.#zones.snapshot(moment);
    return {
      now,
      seq,
      units: Array.from(known.units.intervals.values(), (interval) =>
        maskedUnit({ ...observer.snapshotOf(interval.body), ...known.positionOf(interval) }, known),
      ),
      projectiles: this.#projectiles.snapshot(moment),
      ...(zones.length > 0 && { zones }),
    };
  }

  /** Finds what is in sight now, and tells nobody yet. `own` are the bodies of its side. */
  scan(own: readonly ObservedBody[]): void {
    const { now, observer } = this.#fight;
    const { units } = this.#known;
    this.#known.earlierEyes = this.#known.eyes;
    const eyes = (this.#known.eyes = new Eyes(this.#rules, own));
    units.startLook(now);
    // Most of what is in sight is known already. Marking those bodies spares the search a lookup for each.
    const mark = observer.newMark();
    for (const interval of units.intervals.values()) {
      const { body } = interval;
      body.mark = mark;
      if (!body.removed && (this.#known.isOwn(body) || eyes.seeBody(body))) units.renew(interval);
    }
    const isSettled = (body: ObservedBody) => body.mark === mark;
    const meet = (body: ObservedBody) => {
      body.mark = mark;
      units.newcomers.add(body);
    };
    for (const body of own) if (!isSettled(body)) meet(body);
    eyes.scan(observer, isSettled, meet);
  }

  /**
   * Passes on the events that these clients may know of. Without a scan, no other side's unit is told to have spawned,
   * revived or teleported.
   */
  receive(run: Run, hasScanned: boolean): void {
    const known = this.#known;
    const { events, subjects, rays } = run;
    for (let i = 0; i < events.length && !this.#isNew; i++) {
      const event = events[i]!;
      const subject = subjects[i];
      if (subject === undefined || known.knowsUnit(subject)) this.#receiveEvent(event, run, hasScanned);
      // A beam may cross the sight on its way to a hidden unit.
      const beam = rays.size > 0 && event.type !== "launch" ? rays.get(event) : undefined;
      if (beam) this.#projectiles.receiveBeam(beam, event);
    }
    known.endRun();
  }

  /** Tells the clients what the scan has found and what it has lost. */
  reveal(flying: readonly Flying[], areas: readonly ZoneArea[]): void {
    const { now, seq, observer } = this.#fight;
    const { units, eyes } = this.#known;
    this.#known.earlierEyes = undefined;
    const moment = { seq, at: now };
    for (const interval of units.intervals.values())
      if (units.hasExpired(interval, eyes)) this.#lose(interval, moment);
    // All newcomers are added before any is described, since one may be swinging at another.
    const newcomers = [...units.newcomers].filter(({ removed }) => !removed);
    // A new view draws a little in the past, with the units of its first snapshot.
    for (const body of newcomers) units.add(body, this.#isNew ? -Infinity : now);
    for (const body of this.#isNew ? [] : newcomers) {
      const unit = maskedUnit(observer.snapshotOf(body), this.#known);
      this.audience.receiveSighting({ type: "enter", ...moment, unit });
    }
    this.#zones.look(areas, moment);
    this.#projectiles.look(flying, moment);
    units.forgetBefore(now - observer.historyMs);
    this.#isNew = false;
  }

  /** The caller has checked that the event's subject, if it has one, is known. */
  #receiveEvent(event: CombatEvent, run: Run, hasScanned: boolean): void {
    const known = this.#known;
    const hidden = run.hiddenZones.get(event);
    if (hidden && event.type === "zone" && !this.#zones.isOwnSide(hidden)) return;
    // Clients who see a hidden zone act are told of the zone first, even if it is spent at once.
    if (hidden && event.type !== "zone")
      this.#zones.reveal(hidden.area, { seq: event.seq - 1, at: event.at });
    if (run.secretPoints.has(event) && !this.#isOwnCast(event)) return this.#receiveSecretCast(event);
    switch (event.type) {
      case "spawn":
      case "revive":
      case "teleport":
        return this.#receivePlacing(event, run, hasScanned);
      case "remove":
        known.departed.set(event.unit, known.bodyOf(event.unit)!);
        known.units.delete(known.units.intervals.get(event.unit)!, event.at);
        return void known.tell(event);
      case "launch":
        return this.#projectiles.receiveLaunch(event, run.rays.get(event));
      case "land":
        return this.#projectiles.receiveLand(event);
      case "zone":
        return this.#zones.receiveStart(event);
      case "zoneEnd":
        return this.#zones.receiveEnd(event);
      case "pending":
      case "damage":
      case "heal":
      case "hit":
      case "miss":
        return this.#receiveOutcome(event);
      case "push":
        return this.#receivePush(event);
      case "maxHp":
      case "swing":
      case "aim":
      case "release":
      case "reload":
      case "cancel":
      case "death":
      case "status":
      case "custom":
        return void known.tell(event);
      default:
        event satisfies never;
    }
  }

  #isOwnCast(event: CombatEvent): boolean {
    const { unit, source } = event as { unit?: string; source?: string };
    const body = this.#known.bodyOf(unit ?? source);
    return body !== undefined && this.#zones.isOwnSide(body);
  }

  /**
   * For the cast of a hidden zone, the swing is told without its point, and the `hit` on the ground is not told at all.
   */
  #receiveSecretCast(event: CombatEvent): void {
    if (event.type !== "swing" && event.type !== "aim") return;
    const told = { ...event };
    delete told.point;
    this.#known.tell(told);
  }

  #receiveOutcome(event: Outcome | PendingEvent): void {
    const known = this.#known;
    const { target, source, projectile, point } = event;
    if (target !== undefined) {
      if (!("splash" in event)) this.#projectiles.noteHit(event);
      known.tell(event);
    } else if (event.type === "miss" && projectile !== undefined) {
      this.#projectiles.receiveMiss(event);
    } else if (source ? known.knowsUnit(source) : point && known.eyes.seeGround(point)) {
      // A miss is told without a `point` that is in the fog. A cast on the ground there is not told at all.
      if (event.type === "miss" || !point || known.isAimedByPlayer(source) || known.knowsPoint(point))
        known.tell(event);
    }
  }

  /**
   * A push of another side's unit is told only if the unit is seen where the push starts, and only up to the edge of
   * sight.
   */
  #receivePush(event: CombatEvents["push"]): void {
    const known = this.#known;
    const { eyes } = known;
    const body = known.bodyOf(event.unit)!;
    if (known.isOwn(body)) return void known.tell(event);
    if (!eyes.seeBodyAt(body, event)) return;
    const [first] = eyes.stretches(
      { from: event, angle: event.angle },
      { start: 0, end: event.distance },
      body.radius,
    );
    const distance = roundLength(first?.end ?? 0);
    const durationMs = Math.max(1, Math.round((event.durationMs * distance) / event.distance));
    known.tell(distance >= event.distance ? event : { ...event, distance, durationMs });
  }

  /**
   * If another side's unit was placed several times in one run, only the last place can be told, because the scan saw
   * only that.
   */
  #receivePlacing(event: Placing, { placed, lastPlacings }: Run, hasScanned: boolean): void {
    const known = this.#known;
    const { units } = known;
    const body = placed.get(event)!;
    const isSeen = hasScanned && units.isSeen(body);
    const isTold = this.#known.isOwn(body) || (isSeen && lastPlacings.get(body) === event);
    if (event.type === "spawn") {
      known.departed.delete(event.unit);
      if (isTold) units.add(body, event.at);
    } else if (!isTold) {
      this.#lose(units.intervals.get(event.unit)!, { seq: event.seq - 1, at: event.at });
      if (isSeen) units.newcomers.add(body);
    }
    if (isTold) known.tell(event);
  }

  #lose(interval: VisibilityInterval, moment: Moment): void {
    const { id } = interval.body;
    this.#projectiles.loseTarget(interval, moment);
    this.#zones.loseBearer(id, moment);
    this.#known.units.delete(interval, moment.at);
    this.audience.receiveSighting({ type: "leave", ...moment, unit: id });
  }
}
