import type { Point } from "../../shared/geometry.ts";
import { PositionHistory } from "../../shared/position-history.ts";
import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import { SpatialIndex } from "./spatial-index.ts";

/** What `Space` reads of the fight. */
type Clock = Pick<World, "now" | "horizon" | "stepping" | "historyMs">;

/** Where the bodies are, and were. Everything that moves or resizes one tells it. */
export class Space {
  readonly #clock: Clock;
  readonly #index = new SpatialIndex();
  /** The bodies that the next step moves, and those that the latest one did. */
  #moving: Body[] = [];
  #moved: Body[] = [];

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Puts a body at a point without its crossing the ground: a spawn, a revive or a teleport. */
  place(body: Body, point: Point): void {
    const { now, historyMs } = this.#clock;
    body.x = point.x;
    body.y = point.y;
    body.stride.standAt(point, now);
    body.placement = { since: now };
    if (historyMs > 0) body.history = new PositionHistory(now, point.x, point.y);
    this.#index.update(body, now);
  }

  /** The body gets to the point evenly, over the next step. */
  moveTo(body: Body, x: number, y: number): void {
    body.x = x;
    body.y = y;
    if (!body.isMoving) this.#moving.push(body);
    body.isMoving = true;
    this.#index.update(body, this.#clock.now);
  }

  resize(body: Body, radius: number): void {
    body.radius = radius;
    this.#index.update(body, this.#clock.now);
  }

  remove(body: Body): void {
    this.#index.remove(body);
  }

  /** Call it at the start of a step. */
  startStrides(): void {
    const { now, horizon, historyMs } = this.#clock;
    // The box of one that has stopped still covers its last stride, which may have been long.
    for (const body of this.#moved) if (!body.isMoving && !body.removed) this.#index.update(body, now);
    for (const body of this.#moving) {
      body.isMoving = false;
      body.stride.begin(body, now, horizon);
      body.history?.add(now, horizon, body.x, body.y);
      body.history?.forgetBefore(now - historyMs);
    }
    this.#moved = this.#moving;
    this.#moving = [];
  }

  /**
   * Where a body is for the rules at a time. In the present, that is on its stride during a step, and where
   * the game put it between steps.
   */
  positionAt(body: Body, time: number): Point {
    if (time < this.#clock.now && body.history) return body.history.positionAt(time);
    return this.#clock.stepping ? body.stride.positionAt(time) : { x: body.x, y: body.y };
  }

  /** The living bodies that may be in a box, in no particular order. */
  search(minX: number, minY: number, maxX: number, maxY: number): Body[] {
    return this.#index.search(minX, minY, maxX, maxY);
  }
}
