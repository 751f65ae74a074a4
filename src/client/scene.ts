import type { CombatEvent, DamageEvent, HealEvent } from "../protocol/events.ts";
import { SHAPE_BY_TYPE } from "../protocol/event-shapes.ts";
import type { Snapshot } from "../protocol/snapshot.ts";
import { emitImpact } from "./blow.ts";
import { Figures } from "./figures.ts";
import { ALONG, Ledger, NOTHING, type Entry } from "./ledger.ts";
import { Lookout, type Live } from "./lookout.ts";
import type { Drawing } from "./options.ts";
import type { ProjectileView, UnitView, ViewEvent } from "./picture.ts";
import { Shots } from "./shots.ts";
import { Swings } from "./swings.ts";

/** In a replay, what has just ended is drawn for this long: one frame at 60 Hz. */
export const LINGER_MS = 1000 / 60;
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
  readonly ledger = new Ledger();
  readonly figures = new Figures(this);
  readonly swings = new Swings(this);
  readonly shots = new Shots(this);

  /** The combat time being drawn, the local clock, and the number of the frame. */
  time = 0;
  clock = 0;
  frame = 0;
  /** All that happened up to this combat time has been heard. A replay knows everything. */
  news: number;
  /** A replay is catching up from a keyframe. */
  isSkipping = false;

  readonly #lookout: Lookout | undefined;
  /** The latest damage or healing, while the events that it brought about may still follow. */
  #hit: { readonly event: DamageEvent | HealEvent; readonly entry: Entry } | undefined;
  #tidiedAt = -Infinity;

  /** The one reset path: the first `advance` shows the snapshot, and nothing from before it. */
  constructor(stage: Stage, snapshot: Snapshot, live?: Live) {
    Object.assign(this, stage);
    this.news = live ? snapshot.now : Infinity;
    this.#lookout = live && new Lookout(this, live);
    this.units.clear();
    this.projectiles.clear();
    for (const unit of snapshot.units) {
      const figure = this.figures.enter(unit, snapshot.now, ALONG);
      if (unit.swing && snapshot.now < unit.swing.at + unit.swing.durationMs)
        this.swings.add(figure, unit.swing);
    }
    for (const flight of snapshot.projectiles) this.shots.add(flight);
  }

  /** Changes nothing that is drawn. Events about unknown units are only passed on; unknown types are dropped. */
  hear(event: CombatEvent): void {
    if (!SHAPE_BY_TYPE.has(event.type)) return;
    const hit = this.#hit?.event.at === event.at ? this.#hit : undefined;
    if (event.type !== "status" && event.type !== "cancel") this.#hit = undefined;
    switch (event.type) {
      case "spawn":
        this.figures.enter({ ...event, id: event.unit, alive: true }, event.at, event.at, event);
        return;
      case "launch":
        return this.shots.add(event, event);
      case "land":
        return this.shots.hearLand(event);
      case "miss": {
        const origin =
          event.projectile === undefined
            ? this.swings.hearMiss(event)
            : this.shots.launchOf(event.projectile);
        this.#passOn(event, event.impactAt ?? event.at, origin);
        return;
      }
      case "damage":
      case "heal":
        if (event.type === "heal" && event.lifesteal && hit) {
          this.#hearHpChange(event, ALONG, hit.entry);
          this.#hit = hit;
        } else {
          this.#hit = { event, entry: this.#hearHpChange(event, event.impactAt, this.#hearImpact(event)) };
        }
        return;
    }
    const figure = this.figures.get(event.unit);
    if (!figure) this.#passOn(event, event.at);
    else if (event.type === "swing") this.swings.hearSwing(figure, event);
    else if (event.type === "cancel") this.swings.hearCancel(figure, event);
    else this.figures.hear(figure, event, hit?.event.target === event.unit ? hit.entry : undefined);
  }

  advance(time: number, clock: number): void {
    this.time = time;
    this.clock = clock;
    this.frame++;
    this.figures.move();
    this.ledger.release(time);
    this.swings.foresee();
    this.#lookout?.look();
    for (const shot of this.shots.flying) this.shots.draw(shot);

    if (time < this.#tidiedAt + TIDY_EVERY_MS) return;
    this.#tidiedAt = time;
    const settled = Math.min(time, this.news) - this.drawing.maxHoldMs;
    this.swings.forgetBefore(settled - TIDY_EVERY_MS);
    this.shots.forgetBefore(settled - FORGET_SHOTS_MS);
  }

  /**
   * Whether something that ended at a time, and was seen to in a frame, is still drawn. Live, that is for
   * just that frame. A replay goes by time, so that its picture does not depend on how it got there.
   */
  isFresh(at: number, frame: number): boolean {
    return this.#lookout ? frame === this.frame : this.time - at < LINGER_MS;
  }

  /** The entry that fires a hit's `impact`. A change with no swing or projectile has none. */
  #hearImpact(event: DamageEvent | HealEvent): Entry | undefined {
    if (event.swing === undefined && event.projectile === undefined) return undefined;
    const known = event.projectile === undefined ? this.swings.hearHit(event) : this.shots.hearHit(event);
    const target = this.figures.get(event.target);
    if (known || !target) return known;
    return this.ledger.add(event.impactAt, NOTHING, () =>
      emitImpact(this, event, event.impactAt, target.drawn, event.target, event.flushed),
    );
  }

  #hearHpChange(event: DamageEvent | HealEvent, dueAt: number, after: Entry | undefined): Entry {
    const figure = this.figures.get(event.target);
    return figure
      ? this.figures.hearHpChange(figure, event, dueAt, after)
      : this.#passOn(event, dueAt, after);
  }

  #passOn(event: CombatEvent, dueAt: number, after?: Entry): Entry {
    return this.ledger.add(dueAt, [after], () => this.emit(event));
  }
}
