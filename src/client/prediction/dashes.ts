import type { CombatEvents } from "../../protocol/events.ts";
import { along, clamp, type Point } from "../../shared/geometry.ts";
import type { PositionHistory } from "../../shared/position-history.ts";
import { gapTo, upToTouching } from "../../shared/reach.ts";
import { Blend } from "../scene/blend.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import type { Prediction } from "./prediction.ts";

type Push = CombatEvents["push"];

const ZERO: Point = { x: 0, y: 0 };
/** A push that positions have not shown by this long after its end was cut short. */
const PATIENCE_MS = 300;

/**
 * A dash that is drawn from the key press. The server moves the unit a lead later, and faster. So the unit is drawn
 * where it otherwise would be, plus the dash so far, less the part of the server's push that is already in there.
 */
class Dash {
  readonly unit: SceneUnit;
  readonly prediction: Prediction;
  push: Push | undefined;
  isOver = false;
  readonly #path: PositionHistory;
  readonly #startAt: number;
  readonly #angle: number;
  /** From its edge to its target's, at the start. */
  readonly #gap: number;
  /** What it was last drawn by: the prediction alone, the server's push too, or nothing more. */
  #stage: "predicted" | "pushed" | "ended" = "predicted";
  #blend: Blend | undefined;

  constructor(unit: SceneUnit, prediction: Prediction, angle: number, target: SceneUnit | undefined) {
    this.unit = unit;
    this.prediction = prediction;
    this.#path = unit.path;
    this.#startAt = prediction.drawAt;
    this.#angle = angle;
    const at = this.#startAt;
    this.#gap =
      target && target !== unit
        ? gapTo(unit.seenAt(at), target.seenAt(at), target.drawn.radius) - unit.drawn.radius
        : Infinity;
  }

  /** `stateTime` is that of the latest patch, which a game's predicted position is built on. */
  offsetAt(time: number, stateTime: number): Point {
    const { unit, push } = this;
    // A teleport or a revive ends it at once.
    this.isOver = unit.path !== this.#path;
    if (this.isOver) return ZERO;
    const { distance, durationMs } = this.prediction.attack.dash!;
    const endAt = Math.max(this.#startAt + durationMs, push ? push.at + push.durationMs : 0);
    const goesOn = unit.drawn.alive && (push ? time < endAt + PATIENCE_MS : this.prediction.isUnanswered);
    const stage = !goesOn || this.#stage === "ended" ? "ended" : push ? "pushed" : "predicted";

    const dashed = distance * clamp((time - this.#startAt) / (durationMs || 1), 0, 1);
    const offsetBy = (by: typeof stage) => {
      if (by !== "pushed")
        return along(ZERO, this.#angle, by === "ended" ? 0 : upToTouching(dashed, this.#gap));
      const shown = unit.isAhead ? pushedBy(push!, stateTime) : pushedOnPath(push!, this.#path, time);
      return along(ZERO, push!.angle, Math.min(Math.abs(dashed), push!.distance) - shown);
    };
    const offset = { ...offsetBy(stage) };
    if (stage !== this.#stage) {
      const seen = { ...offsetBy(this.#stage) };
      // The push and the first positions that it moved arrive together, and that is no error to blend away.
      if (stage === "pushed" && unit.isAhead)
        Object.assign(seen, along(seen, push!.angle, -pushedBy(push!, stateTime)));
      this.#blend?.apply(seen, time);
      this.#blend = new Blend(seen, offset, time, Infinity);
      this.#stage = stage;
    }
    this.#blend?.apply(offset, time);
    this.isOver = stage === "ended" && offset.x === 0 && offset.y === 0;
    return offset;
  }
}

function pushedBy({ at, distance, durationMs }: Push, time: number): number {
  return distance * clamp((time - at) / durationMs, 0, 1);
}

/** A path runs evenly from one patch to the next, so it shows the end of a push later than it happened. */
function pushedOnPath(push: Push, path: PositionHistory, time: number): number {
  let from = push.at;
  let to = path.nextTurnAfter(from);
  for (; to <= time; to = path.nextTurnAfter(to)) from = to;
  const share = clamp((time - from) / (to - from), 0, 1);
  return pushedBy(push, from) * (1 - share) + pushedBy(push, to) * share;
}

/** The predicted dashes of one scene. */
export class Dashes {
  readonly #all = new Set<Dash>();

  add(unit: SceneUnit, prediction: Prediction, angle: number, target: SceneUnit | undefined): void {
    this.#all.add(new Dash(unit, prediction, angle, target));
  }

  /** `push` has the view's ids. One with a `hit` is a knockback. */
  receivePush(push: Push): void {
    for (const dash of this.#all)
      if (dash.prediction.id === push.swing && push.hit === undefined) dash.push ??= push;
  }

  clear(): void {
    this.#all.clear();
  }

  /** Sets each dashing unit's `dashOffset`, for when it is next placed. */
  update({ time }: Scene, stateTime: number): void {
    for (const { unit } of this.#all) unit.dashOffset = undefined;
    for (const dash of this.#all) {
      const { x, y } = dash.offsetAt(time, stateTime);
      const sum = dash.unit.dashOffset ?? ZERO;
      if (dash.isOver) this.#all.delete(dash);
      else dash.unit.dashOffset = { x: sum.x + x, y: sum.y + y };
    }
  }
}
