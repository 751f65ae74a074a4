import type { CombatEvents, ZoneArea } from "../../protocol/events.ts";
import { clamp, firstTouch, type Point } from "../../shared/geometry.ts";
import { teamsHostile } from "../../shared/sides.ts";
import type { Writable } from "../../shared/writable.ts";
import type { ZoneView } from "./picture.ts";
import type { Entry } from "./presentation-queue.ts";
import type { Scene } from "./scene.ts";
import type { SceneUnit } from "./unit.ts";

/** One zone of a scene. */
interface SceneZone {
  /** The object in `view.zones`. */
  readonly drawn: Writable<ZoneView>;
  /** For an aura: the unit that it follows. */
  readonly bearer: SceneUnit | undefined;
  /** The entry that shows the start. */
  start?: Entry;
  /** The time and the frame at which the zone was seen to end. */
  end?: { readonly at: number; readonly frame: number };
}

/** The zones of a scene. */
export class Zones {
  /** The zones whose end has not been received, by id. */
  readonly #received = new Map<number, SceneZone>();
  readonly #shown = new Set<SceneZone>();
  /** The shown zones that block projectiles. */
  readonly #barriers = new Set<SceneZone>();
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Without an `event`, the zone is from a snapshot. `cause` is the entry that shows its attack landing. */
  add(area: ZoneArea, dueAt: number, event?: CombatEvents["zone"], cause?: Entry): void {
    const { id, attack, source, x, y, radius, until, everyMs, follows } = area;
    const since = event?.startAt ?? area.at;
    const zone: SceneZone = {
      drawn: { id, attack, source, x, y, radius, since, until, everyMs, follows, progress: 0 },
      bearer: this.#scene.units.get(follows),
    };
    if (area.blocksProjectiles) zone.drawn.blocksProjectiles = true;
    if (area.hidden) zone.drawn.hidden = true;
    this.#received.set(id, zone);
    // Under the "immediate" policy a zone begins, and ticks, before its blow is seen.
    const isBeforeCause = cause !== undefined && cause.dueAt > (event?.at ?? dueAt);
    zone.start = this.#scene.enqueue(
      { event, show: () => this.#showStart(zone) },
      dueAt,
      isBeforeCause ? [] : [cause],
    );
  }

  /** The entry that a zone's ticks wait for. */
  startOf(id: number | undefined): Entry | undefined {
    return this.#received.get(id!)?.start;
  }

  /** `cause` is the death or the removal of the unit that the zone followed. */
  receiveEnd(event: CombatEvents["zoneEnd"], cause: Entry | undefined): void {
    const zone = this.#received.get(event.zone);
    this.#received.delete(event.zone);
    const show = zone && (() => (zone.end = { at: event.at, frame: this.#scene.frame }));
    this.#scene.enqueue({ event, show }, event.at, [zone?.start, cause]);
  }

  #showStart(zone: SceneZone): void {
    this.#shown.add(zone);
    if (zone.drawn.blocksProjectiles) this.#barriers.add(zone);
    this.#scene.stage.zones.set(zone.drawn.id, zone.drawn);
    this.#draw(zone);
  }

  /** The share of a line that a shot of this unit and team can be expected to fly before a drawn barrier stops it. */
  clearShare(from: Point, to: Point, shooter: string, team: string): number {
    let share = 1;
    for (const { drawn, end } of this.#barriers) {
      const side = this.#scene.units.get(drawn.source)?.drawn.team ?? "";
      if (end || drawn.source === shooter || !teamsHostile(team, side)) continue;
      share = Math.min(
        share,
        firstTouch(from.x - drawn.x, from.y - drawn.y, to.x - from.x, to.y - from.y, drawn.radius),
      );
    }
    return share;
  }

  /** Call it after units have moved. */
  draw(): void {
    for (const zone of this.#shown) this.#draw(zone);
  }

  #draw(zone: SceneZone): void {
    const scene = this.#scene;
    const { drawn, bearer, end } = zone;
    drawn.progress = clamp((scene.time - drawn.since) / (drawn.until - drawn.since || 1), 0, 1);
    if (bearer) {
      drawn.x = bearer.drawn.x;
      drawn.y = bearer.drawn.y;
    }
    if (!end || scene.lingers(end.at, end.frame)) return;
    this.#shown.delete(zone);
    this.#barriers.delete(zone);
    if (scene.stage.zones.get(drawn.id) === drawn) scene.stage.zones.delete(drawn.id);
  }
}
