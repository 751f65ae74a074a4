import type { Room } from "@colyseus/sdk";
import { CombatView, type Point, type UnitView } from "colyseus-combat/client";
import { attacks, type AttackName } from "../../rooms/arena-rules.ts";

export const FRAME_MS = 1000 / 30;
const ORDER_EVERY_MS = 400;
const ROTATION: readonly AttackName[] = ["arrow", "bolt", "arrow", "bomb"];

/** Plays the arena over a real connection, as the page does: an input and a view update each frame. */
export class Player {
  readonly room: Room;
  readonly view: CombatView;
  /** What it has done so far. `claims` are the hits that it confirmed itself. */
  readonly tally = { frames: 0, orders: 0, hits: 0, claims: 0, resets: 0 };
  #timer: NodeJS.Timeout | undefined;
  #orderedAt = -Infinity;

  constructor(room: Room) {
    this.room = room;
    this.view = new CombatView(room);
    this.view.on("reset", () => this.tally.resets++);
    this.view.on("damage", ({ source, attack }) => {
      if (source !== room.sessionId) return;
      this.tally.hits++;
      if (attack === "arrow") this.tally.claims++;
    });
    this.#schedule(performance.now());
    room.onLeave(() => clearTimeout(this.#timer));
  }

  /** Its own unit, as drawn. */
  get unit(): UnitView | undefined {
    return this.view.units.get(this.room.sessionId);
  }

  /** Stops playing and gives up its seat, without waiting for a server that may be gone. */
  leave(): void {
    clearTimeout(this.#timer);
    this.room.reconnection.enabled = false;
    if (this.room.connection.isOpen) void this.room.leave();
  }

  /** `setInterval` would add up each frame's lateness. One that is over a frame late is dropped. */
  #schedule(dueAt: number): void {
    this.#timer = setTimeout(
      () => {
        this.#schedule(Math.max(dueAt + FRAME_MS, performance.now()));
        this.#frame();
      },
      Math.max(0, dueAt - performance.now()),
    );
  }

  #frame(): void {
    this.view.update();
    const { unit } = this;
    if (!unit || !this.room.connection.isOpen) return;
    this.tally.frames++;
    const enemy = unit.alive ? this.#nearestEnemy(unit) : undefined;
    const input = this.room.input<{ x: number; y: number }>();
    Object.assign(input.data, enemy ? heading(unit, enemy) : { x: 0, y: 0 });
    input.send();
    if (enemy && !unit.swing && this.view.time - this.#orderedAt >= ORDER_EVERY_MS) this.#attack(unit, enemy);
  }

  #attack(unit: UnitView, enemy: UnitView): void {
    const gap = distance(unit, enemy) - unit.radius - enemy.radius;
    const attack = gap <= attacks.slash.range ? "slash" : ROTATION[this.tally.orders % ROTATION.length]!;
    if (gap > attacks[attack].range) return;
    this.#orderedAt = this.view.time;
    this.tally.orders++;
    void this.view.attack({ attack, target: enemy.id });
  }

  #nearestEnemy(unit: UnitView): UnitView | undefined {
    let nearest: UnitView | undefined;
    for (const other of this.view.units.values()) {
      if (!other.alive || other.team === unit.team) continue;
      if (!nearest || distance(unit, other) < distance(unit, nearest)) nearest = other;
    }
    return nearest;
  }
}

/** Closes in, then circles, so that it never stands still. */
function heading(unit: Point, enemy: Point): Point {
  const length = distance(unit, enemy) || 1;
  const x = (enemy.x - unit.x) / length;
  const y = (enemy.y - unit.y) / length;
  return length > 6 ? { x, y } : { x: -y, y: x };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
