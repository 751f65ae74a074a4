import type { CombatEvent, DamageEvent, HealEvent } from "../../protocol/events.ts";
import { SHAPE_BY_TYPE } from "../../protocol/event-shapes.ts";
import type { Snapshot, StateShape } from "../../protocol/snapshot.ts";
import { emitImpact } from "./impact.ts";
import { Units } from "./units.ts";
import { ALONG, PresentationQueue, NOTHING, type Entry } from "./presentation-queue.ts";
import { ContactPredictor } from "../prediction/contact-predictor.ts";
import type { Drawing } from "../options.ts";
import type { ProjectileView, UnitView, ViewEvent } from "../picture.ts";
import { Projectiles } from "./projectiles.ts";
import type { Live } from "./live.ts";
import { sample } from "./patches.ts";
import { Swings } from "./swings.ts";

/** In a replay, what has just ended is drawn for this long: one frame at 60 Hz. */
export const LINGER_MS = 1000 / 60;
const MAX_BEHIND_MS = 1000;
const TIDY_EVERY_MS = 1000;
/** Longer than any server waits for a claim. */
const FORGET_SHOTS_MS = 31_000;

/** Where a scene draws. It outlasts the scene. */
export interface Stage {
  readonly units: Map<string, UnitView>;
  readonly projectiles: Map<number, ProjectileView>;
  readonly drawing: Drawing;
  readonly emit: (event: ViewEvent) => void;
}

/** The picture of a fight from one reset to the next. It hears events early and shows each in its time. */
export class Scene implements Stage {
  declare readonly units: Stage["units"];
  declare readonly projectiles: Stage["projectiles"];
  declare readonly drawing: Drawing;
  declare readonly emit: Stage["emit"];
  readonly queue = new PresentationQueue();
  readonly sceneUnits = new Units(this);
  readonly swings = new Swings(this);
  readonly shots = new Projectiles(this);

  /** The combat time being drawn, the local clock, and the number of the frame. */
  time = 0;
  clock = 0;
  frame = 0;
  /** All that happened up to this combat time has been heard. A replay knows everything. */
  latestServerTime: number;
  /** A replay is catching up from a keyframe. */
  isSkipping = false;

  readonly #contactPredictor: ContactPredictor | undefined;
  /** The latest damage or healing, while the events that it brought about may still follow. */
  #hit: { readonly event: DamageEvent | HealEvent; readonly entry: Entry } | undefined;
  #tidiedAt = -Infinity;

  /** The one reset path: the first `advance` shows the snapshot, and nothing from before it. */
  constructor(stage: Stage, snapshot: Snapshot, live?: Live) {
    Object.assign(this, stage);
    this.latestServerTime = live ? snapshot.now : Infinity;
    this.#contactPredictor = live && new ContactPredictor(this, live);
    this.units.clear();
    this.projectiles.clear();
    for (const unit of snapshot.units) {
      const figure = this.sceneUnits.enter(unit, snapshot.now, ALONG);
      if (unit.swing && snapshot.now < unit.swing.at + unit.swing.durationMs)
        this.swings.add(figure, unit.swing);
    }
    for (const flight of snapshot.projectiles) this.shots.add(flight);
  }

  /** Changes nothing that is drawn. Events about unknown units are only passed on; unknown types are dropped. */
  receive(event: CombatEvent): void {
    if (!SHAPE_BY_TYPE.has(event.type)) return;
    const hit = this.#hit?.event.at === event.at ? this.#hit : undefined;
    if (event.type !== "status" && event.type !== "cancel") this.#hit = undefined;
    switch (event.type) {
      case "spawn":
        this.sceneUnits.enter({ ...event, id: event.unit, alive: true }, event.at, event.at, event);
        return;
      case "launch":
        return this.shots.add(event, event);
      case "land":
        return this.shots.receiveLand(event);
      case "miss": {
        const origin =
          event.projectile === undefined
            ? this.swings.receiveMiss(event)
            : this.shots.launchOf(event.projectile);
        this.#passOn(event, event.impactAt ?? event.at, origin);
        return;
      }
      case "damage":
      case "heal":
        if (event.type === "heal" && event.lifesteal && hit) {
          this.#receiveHpChange(event, ALONG, hit.entry);
          this.#hit = hit;
        } else {
          this.#hit = {
            event,
            entry: this.#receiveHpChange(event, event.impactAt, this.#receiveImpact(event)),
          };
        }
        return;
    }
    const figure = this.sceneUnits.get(event.unit);
    if (!figure) this.#passOn(event, event.at);
    else if (event.type === "swing") this.swings.receiveSwing(figure, event);
    else if (event.type === "cancel") this.swings.receiveCancel(figure, event);
    else this.sceneUnits.receive(figure, event, hit?.event.target === event.unit ? hit.entry : undefined);
  }

  /** `since` is the time of the patch before. `isLevel` says that the stream has reached the same `seq`. */
  receivePatch(state: StateShape, since: number, isLevel: boolean): void {
    sample(this.sceneUnits, state, since, isLevel);
  }

  /** Whether a live view should reset rather than catch up with a batch sent at `serverTime`. */
  isTooFarBehind(serverTime: number): boolean {
    return serverTime - this.time > MAX_BEHIND_MS;
  }

  advance(time: number, clock: number): void {
    this.time = time;
    this.clock = clock;
    this.frame++;
    this.sceneUnits.move();
    this.queue.release(time);
    this.swings.foresee();
    this.#contactPredictor?.look();
    for (const shot of this.shots.flying) this.shots.draw(shot);

    if (time < this.#tidiedAt + TIDY_EVERY_MS) return;
    this.#tidiedAt = time;
    const settled = Math.min(time, this.latestServerTime) - this.drawing.maxHoldMs;
    this.swings.forgetBefore(settled - TIDY_EVERY_MS);
    this.shots.forgetBefore(settled - FORGET_SHOTS_MS);
  }

  /**
   * Whether something that ended at a time, and was seen to in a frame, is still drawn. Live, that is for
   * just that frame. A replay goes by time, so that its picture does not depend on how it got there.
   */
  isFresh(at: number, frame: number): boolean {
    return this.#contactPredictor ? frame === this.frame : this.time - at < LINGER_MS;
  }

  /** The entry that fires a hit's `impact`. A change with no swing or projectile has none. */
  #receiveImpact(event: DamageEvent | HealEvent): Entry | undefined {
    if (event.swing === undefined && event.projectile === undefined) return undefined;
    const known =
      event.projectile === undefined ? this.swings.receiveHit(event) : this.shots.receiveHit(event);
    const target = this.sceneUnits.get(event.target);
    if (known || !target) return known;
    return this.queue.add(event.impactAt, NOTHING, () =>
      emitImpact(this, event, event.impactAt, target.drawn, event.target, event.flushed),
    );
  }

  #receiveHpChange(event: DamageEvent | HealEvent, dueAt: number, after: Entry | undefined): Entry {
    const figure = this.sceneUnits.get(event.target);
    return figure
      ? this.sceneUnits.receiveHpChange(figure, event, dueAt, after)
      : this.#passOn(event, dueAt, after);
  }

  #passOn(event: CombatEvent, dueAt: number, after?: Entry): Entry {
    return this.queue.add(dueAt, [after], () => this.emit(event));
  }
}
