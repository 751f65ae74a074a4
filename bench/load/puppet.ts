import { InputEncoder } from "@colyseus/schema/input";
import type { CombatView, Point, ProjectileView, UnitView } from "colyseus-combat/client";
import { MoveInput, attacks } from "../../rooms/arena-rules.ts";
import { ATTACK, CONFIRM, SUBSCRIBE, WIRE_FORMAT } from "../../src/protocol/messages.ts";
import { nearestOnSegment } from "../../src/shared/geometry.ts";
import type { RawClient } from "./raw-client.ts";
import { Rotation, distance, heading, nearestEnemy } from "./tactics.ts";

/** A cheap bot. To the server it is a `Player`, but it decodes nothing: it plays by the view of one in its room. */
export class Puppet {
  readonly tally = { frames: 0 };
  readonly #client: RawClient;
  readonly #input = new MoveInput();
  readonly #encoder = new InputEncoder(this.#input);
  readonly #rotation = new Rotation();
  /** Where each of its arrows was a frame ago. */
  readonly #tips = new WeakMap<ProjectileView, Point>();
  readonly #claimed = new WeakSet<ProjectileView>();

  constructor(client: RawClient) {
    this.#client = client;
    client.request(SUBSCRIBE, { packing: WIRE_FORMAT });
  }

  frame(view: CombatView): void {
    const unit = view.units.get(this.#client.sessionId);
    if (!unit || !this.#client.isOpen) return;
    this.tally.frames++;
    for (const shot of view.projectiles.values())
      if (shot.source === unit.id && shot.attack === "arrow") this.#claimHit(view, unit, shot);
    const enemy = nearestEnemy(unit, view.units.values());
    Object.assign(this.#input, heading(unit, enemy));
    this.#client.sendInput(this.#encoder.encode());
    const order = this.#rotation.next(unit, enemy, view.time);
    if (order) this.#client.request(ATTACK, { ...order, at: Math.floor(view.time) });
  }

  leave(): void {
    this.#client.leave();
  }

  /** Claims the first enemy that the arrow has touched since the last frame. */
  #claimHit(view: CombatView, shooter: UnitView, arrow: ProjectileView): void {
    if (this.#claimed.has(arrow)) return;
    const from = this.#tips.get(arrow) ?? shooter;
    this.#tips.set(arrow, { x: arrow.x, y: arrow.y });
    for (const other of view.units.values()) {
      if (!other.alive || other.team === shooter.team) continue;
      const gap = distance(nearestOnSegment(from, arrow, other), other);
      if (gap > other.radius + attacks.arrow.projectile.radius) continue;
      this.#claimed.add(arrow);
      this.#client.request(CONFIRM, { projectile: arrow.id, target: other.id, at: Math.floor(view.time) });
      return;
    }
  }
}
