import type { Point, UnitView, View, ViewEvent } from "colyseus-combat/client";
import { statuses } from "../../../../rooms/skirmish/attacks.ts";
import { angleTo, distance } from "../../../../rooms/skirmish/geometry.ts";
import type { Attacks } from "../../draw/picture.ts";
import { distanceInLine } from "../aim.ts";
import type { Order } from "../orders.ts";
import { Tally, VERDICT_MS } from "./tally.ts";

/** By attack: how long it protects from the press, and from how wide an arc. */
const COVER: Record<string, { readonly ms: number; readonly arcDegrees: number } | undefined> = {
  roll: { ms: statuses.rolling.durationMs, arcDegrees: 360 },
  parry: { ms: statuses.parrying.guard.parryMs, arcDegrees: statuses.parrying.guard.arcDegrees },
};

/** A blow or a shot that is on its way to the player, as drawn. */
interface Threat {
  readonly key: string;
  readonly from: Point;
  readonly inMs: number;
}

/** Of the rolls and parries that looked in time on the player's screen, the share that kept the hit off. */
export class DefenceMeter {
  readonly tally = new Tally();
  /** By the key of its threat, the combat time of each timely press whose verdict is not in. */
  readonly #trials = new Map<string, number>();

  /** Call it for a press that finds its defence ready. */
  note(order: Order, view: View, me: UnitView, attacks: Attacks): void {
    const cover = COVER[order.attack];
    if (!cover || !("angle" in order)) return;
    const threat = [...blowsAt(me, view, attacks), ...shotsAt(me, view, attacks)].find(
      ({ from, inMs }) => inMs > 0 && inMs < cover.ms && isInArc(me, order.angle, cover.arcDegrees, from),
    );
    if (threat) this.#trials.set(threat.key, view.time);
  }

  hear(event: ViewEvent, myId: string): void {
    // A blow that never came tested no defence.
    if (event.type === "cancel")
      for (const key of this.#trials.keys())
        if (key.startsWith(blowKey(event.swing, ""))) this.#trials.delete(key);
    if ((event.type !== "damage" && event.type !== "miss") || event.target !== myId) return;
    const key = event.projectile === undefined ? blowKey(event.swing, event.hit) : `${event.projectile}`;
    if (this.#trials.delete(key)) this.tally.add(event.type === "miss");
  }

  /** A roll that takes the player clear of a blow or a shot gets no outcome at all. */
  advance(time: number): void {
    for (const [key, at] of this.#trials)
      if (time > at + VERDICT_MS && this.#trials.delete(key)) this.tally.add(true);
  }
}

function blowKey(swing: number | undefined, hit: number | string | undefined): string {
  return `${swing}:${hit}`;
}

function* blowsAt(me: UnitView, { units }: View, attacks: Attacks): Generator<Threat> {
  for (const enemy of units.values()) {
    const { swing } = enemy;
    const attack = attacks[swing?.attack ?? ""];
    if (!swing || attack?.kind !== "melee" || enemy.team === me.team) continue;
    if (distance(enemy, me) > attack.range! + enemy.radius + me.radius) continue;
    if (!isInArc(enemy, swing.angle, attack.arcDegrees ?? 360, me)) continue;
    for (const [hit, ms] of swing.hitMs.entries())
      yield { key: blowKey(swing.id, hit), from: enemy, inMs: ms - swing.elapsedMs };
  }
}

function* shotsAt(me: UnitView, { units, projectiles }: View, attacks: Attacks): Generator<Threat> {
  for (const shot of projectiles.values()) {
    const attack = attacks[shot.attack];
    const away = distanceInLine(shot, shot.angle, me);
    // The speed of a charged shot is not in its definition.
    if (attack?.kind !== "ranged" || attack.projectile.motion !== "straight" || attack.charge) continue;
    if (away === undefined || units.get(shot.source)?.team === me.team) continue;
    const { speed, radius = 0 } = attack.projectile;
    yield { key: `${shot.id}`, from: shot, inMs: ((away - me.radius - radius) / speed) * 1000 };
  }
}

function isInArc(centre: Point, angle: number, degrees: number, point: Point): boolean {
  return Math.cos(angleTo(centre, point) - angle) >= Math.cos((degrees * Math.PI) / 360);
}
