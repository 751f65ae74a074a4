import type { Cause, CombatEvents } from "../../protocol/events.ts";
import { reachOfHit } from "../../shared/defence.ts";
import type { Entry, LandedHit } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";
import type { SceneUnit } from "./unit.ts";

/** How many of the impacts that were left out are remembered, in case their hits land after all. */
const MAX_SKIPPED = 64;

interface Waiting {
  readonly event: CombatEvents["pending"];
  /** The entry that shows the `pending` event. */
  entry: Entry | undefined;
  /** What the hit adds to `pendingDamage`, once it has been shown. */
  shown: number;
  /** Whether the outcome has been received, and did no harm. */
  wasStopped: boolean;
}

/** The hits on one unit that have no outcome on screen yet, and the impacts that were left out because its own player stopped them. */
export class PendingHits {
  readonly #unit: SceneUnit;
  /** By the `seq` of their `pending` events. */
  readonly #waiting = new Map<number, Waiting>();
  #skipped: string[] = [];

  constructor(unit: SceneUnit) {
    this.#unit = unit;
  }

  /** `impact` is the entry that fires the hit's `impact` event. */
  receive(scene: Scene, event: CombatEvents["pending"], impact: Entry | undefined): void {
    const waiting: Waiting = { event, entry: undefined, shown: 0, wasStopped: false };
    const show = () => {
      if (isStopped(scene, event, event.impactAt, this.#unit)) return;
      waiting.shown = event.amount;
      this.#draw();
      scene.emit(event);
    };
    this.#waiting.set(event.seq, waiting);
    waiting.entry = scene.enqueue({ show }, event.impactAt, [impact, this.#unit.gate], this.#unit.pending);
  }

  /** Returns the entry that the outcome must follow. Undefined if the view never had the `pending`, as after a reset. */
  receiveOutcome(settles: number, wasStopped: boolean): Entry | undefined {
    const waiting = this.#waiting.get(settles);
    if (!waiting) return undefined;
    waiting.wasStopped = wasStopped;
    return waiting.entry;
  }

  /** Call it as the outcome is shown. */
  showOutcome(settles: number): void {
    if (this.#waiting.delete(settles)) this.#draw();
  }

  isKnownStopped(seq: number): boolean {
    return this.#waiting.get(seq)?.wasStopped === true;
  }

  noteSkipped(hit: Cause): void {
    this.#skipped = [...this.#skipped.slice(1 - MAX_SKIPPED), keyOf(hit)];
  }

  /**
   * Whether a hit's impact was left out. It returns true only once for a hit. The `pending` event is looked up first,
   * because fog may have hidden part of its cause.
   */
  takeSkipped(hit: Cause & { readonly settles?: number }): boolean {
    const index = this.#skipped.indexOf(keyOf(this.#waiting.get(hit.settles!)?.event ?? hit));
    if (index >= 0) this.#skipped.splice(index, 1);
    return index >= 0;
  }

  #draw(): void {
    let sum = 0;
    for (const { shown } of this.#waiting.values()) sum += shown;
    this.#unit.drawn.pendingDamage = sum;
  }
}

export function hitsOn(unit: SceneUnit): PendingHits {
  return (unit.hits ??= new PendingHits(unit));
}

/** A hit that the server has reported or, for a predicted impact, only its cause. */
export type ShownHit = Cause &
  Partial<Omit<CombatEvents["damage"], "type">> & { readonly type?: LandedHit["type"] };

/** Whether a guard has taken all of a hit's damage. */
export function isBlocked({ guarded, amount, absorbed }: Omit<ShownHit, "type">): boolean {
  return guarded === true && amount === 0 && absorbed === 0;
}

/** Whether a hit on this client's own unit is known or predicted to be stopped by its defence. */
export function isStopped(scene: Scene, hit: ShownHit, time: number, unit: SceneUnit): boolean {
  const { live } = scene;
  if (unit.drawn.owner !== live?.sessionId || (hit.source === unit.drawn.id && hit.hit !== undefined))
    return false;
  if (hit.type !== undefined && hit.type !== "pending") return isBlocked(hit);
  if (hit.seq !== undefined && unit.hits?.isKnownStopped(hit.seq)) return true;
  const from =
    hit.projectile === undefined
      ? scene.units.get(hit.source)?.seenAt(time)
      : scene.projectiles.originOf(hit.projectile, hit.splash);
  return live.predictor.stops(unit, reachOfHit(hit), time, from);
}

function keyOf({ projectile, zone, swing, hit }: Cause): string {
  return String(projectile ?? zone ?? [swing, hit]);
}
