import type { Point } from "../../shared/geometry.ts";
import type { Box } from "../../shared/grid/region.ts";
import { SpatialIndex } from "../../shared/grid/spatial-index.ts";
import type { Path } from "../../shared/position-history.ts";
import type { Body } from "../model/body.ts";
import { ReusedList } from "../structures/reused-list.ts";
import { Track } from "../structures/track.ts";
import { EnemyIndex } from "./enemy-index.ts";
import { PastIndex } from "./past-index.ts";

/** What the indexes read of the fight. `World` describes each field. */
export interface Clock {
  readonly now: number;
  readonly horizon: number;
  readonly stepping: boolean;
  readonly historyMs: number;
}

/** Where the bodies are, and where they have been. All code that moves or resizes a body goes through this class. */
export class Space {
  readonly enemies = new EnemyIndex();
  readonly #clock: Clock;
  /** Each body's box covers its stride, and the point that the game has written. */
  readonly #present = new SpatialIndex<Body>((body) => body.alive);
  /**
   * The bodies whose boxes in `#present` are out of date. They are updated at the next search, which many fights seldom
   * make.
   */
  readonly #stale = new ReusedList<Body>();
  readonly #past = new PastIndex();
  /** The bodies that the next step moves, and those that the latest one did. */
  readonly #moving = new ReusedList<Body>();
  readonly #moved = new ReusedList<Body>();
  readonly #box: Box = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  /** When the step under way began. */
  #stepFrom = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Puts a body at a point without its crossing the ground: a spawn, a revive or a teleport. */
  place(body: Body, point: Point): void {
    const { now, historyMs } = this.#clock;
    body.x = point.x;
    body.y = point.y;
    body.stride.standAt(point, now);
    body.placement = { since: now, leftAt: undefined };
    this.enemies.update(body);
    this.#index(body);
    if (historyMs > 0) this.startHistory(body);
  }

  /** From now on its positions are kept. Before now, it is taken to have stood where it is. */
  startHistory(body: Body): void {
    const { now } = this.#clock;
    const { x, y } = body.stride.positionAt(now);
    body.history = new Track(now, x, y);
    body.history.add(now, body.stride.toAt, body.stride.toX, body.stride.toY);
    this.#past.update(body);
  }

  /** The body gets to the point evenly, over the next step. */
  moveTo(body: Body, x: number, y: number): void {
    body.x = x;
    body.y = y;
    if (!body.isMoving) this.#moving.push(body);
    body.isMoving = true;
    this.enemies.moved(body);
    this.#markStale(body);
  }

  /** In a step, sends a body on a new stride from where it is now. `shift` is how far that moves its written point. */
  turn(body: Body, to: Point, toAt: number, shift: Point): void {
    const { now, historyMs } = this.#clock;
    const { stride, history } = body;
    const here = stride.positionAt(now);
    if (stride.fromAt < now) stride.earlierTurns = stride.turns;
    stride.standAt(here, now);
    stride.begin(to, now, toAt);
    stride.turns++;
    body.x += shift.x;
    body.y += shift.y;
    this.enemies.moved(body);
    this.#markStale(body);
    // At the start of the next step its box shrinks again.
    this.#moved.push(body);
    if (!history) return;
    history.cutAt(now);
    this.#past.record(body, this.#stepFrom - historyMs);
  }

  resize(body: Body, radius: number): void {
    body.radius = radius;
    this.enemies.moved(body);
    this.#markStale(body);
    if (body.history) this.#past.update(body);
  }

  remove(body: Body): void {
    this.enemies.update(body);
    this.#present.remove(body.slot);
    // Empty the list of stale boxes, so that it does not keep the removed body in memory.
    if (body.isBoxStale) this.#freshIndex();
    if (body.history) this.#past.remove(body);
  }

  /** Call it at the start of a step. */
  startStrides(): void {
    const { now, horizon, historyMs } = this.#clock;
    this.#stepFrom = now;
    // A body that has stopped needs a new box, because the old one covers its last stride, which may have been long.
    for (let body = this.#moved.take(); body; body = this.#moved.take()) {
      if (!body.isMoving && !body.removed) this.#markStale(body);
    }
    for (let body = this.#moving.take(); body; body = this.#moving.take()) {
      body.isMoving = false;
      body.stride.begin(body, now, horizon);
      if (body.history && !body.removed) this.#past.record(body, now - historyMs);
      this.#moved.push(body);
    }
    this.#past.forgetBefore(now - historyMs);
  }

  /**
   * Where a body is for the rules at a time. In the present, that is on its stride during a step, and where
   * the game put it between steps.
   */
  positionAt(body: Body, time: number): Point {
    const { now, stepping } = this.#clock;
    return stepping || time < now ? this.pathOf(body, time).positionAt(time) : { x: body.x, y: body.y };
  }

  /** The way that a body has gone from `from` on, up to the end of the latest step. */
  pathOf(body: Body, from: number): Path {
    return (this.#isPast(from) && body.history) || body.stride;
  }

  /** Finds the living bodies that may have been somewhere at some time from `from` on. Valid until one moves. */
  indexFrom(from: number): Pick<SpatialIndex<Body>, "search" | "searchAlong"> {
    return this.#isPast(from) ? this.#past.index : this.#freshIndex();
  }

  /** The bodies, alive or dead, that may be in a box at present. */
  searchWithDead(minX: number, minY: number, maxX: number, maxY: number): readonly Body[] {
    return this.#freshIndex().searchAll(minX, minY, maxX, maxY);
  }

  #isPast(time: number): boolean {
    const { now, stepping, historyMs } = this.#clock;
    return time < (stepping ? this.#stepFrom : now) && historyMs > 0;
  }

  #markStale(body: Body): void {
    if (!body.isBoxStale) this.#stale.push(body);
    body.isBoxStale = true;
  }

  #freshIndex(): SpatialIndex<Body> {
    for (let body = this.#stale.take(); body; body = this.#stale.take()) {
      body.isBoxStale = false;
      if (!body.removed) this.#index(body);
    }
    return this.#present;
  }

  #index(body: Body): void {
    const { x, y, stride, radius } = body;
    const { toX, toY } = stride;
    const isStriding = this.#clock.stepping && stride.toAt > this.#stepFrom;
    const fromX = isStriding ? stride.fromX : x;
    const fromY = isStriding ? stride.fromY : y;
    const box = this.#box;
    box.minX = Math.min(x, fromX, toX) - radius;
    box.minY = Math.min(y, fromY, toY) - radius;
    box.maxX = Math.max(x, fromX, toX) + radius;
    box.maxY = Math.max(y, fromY, toY) + radius;
    body.slot = this.#present.put(body, body.slot, box);
  }
}
