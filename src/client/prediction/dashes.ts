import type { CombatEvents } from "../../protocol/events.ts";
import type { OutputOf } from "../../shared/fighter/moment.ts";
import { along, clamp, ORIGIN, type Point } from "../../shared/geometry.ts";
import type { PositionHistory } from "../../shared/position-history.ts";
import { roomToMove } from "../../shared/walls.ts";
import { Blend } from "../scene/blend.ts";
import type { SceneUnit } from "../scene/unit.ts";
import type { OwnFighter } from "./own-fighter.ts";
import type { Prediction } from "./prediction.ts";
import type { Subject } from "./surroundings.ts";

type Push = CombatEvents["push"];

/** A push that positions have not shown by this long after its end was cut short. */
const PATIENCE_MS = 300;

/**
 * A dash is drawn from the key press only if the view can tell where it leads. Otherwise it is drawn when the server
 * has moved the unit, which is late but never has to be undone: if the game's physics does the pushing, if the view
 * does not know the walls, or if the game's `position` places the unit and eases the server's push in at its own pace.
 * In a room with `movement`, the dashes of the driven unit are part of its input frames, and any other is drawn late.
 */
export function drawsDashesEarly({ unit, rules }: Subject): boolean {
  return rules.told.pushes === "plugin" && !rules.told.input && !rules.lacks("raycast") && !unit.isAhead;
}

/**
 * A dash that is drawn from the key press. The server moves the unit a lead later, and faster. So the unit is drawn
 * where it otherwise would be, plus the dash so far, less the part of the server's push that is already in there.
 */
class Dash {
  readonly unit: SceneUnit;
  readonly prediction: Prediction;
  push: Push | undefined;
  isOver = false;
  readonly #own: OwnFighter;
  readonly #path: PositionHistory;
  readonly #startAt: number;
  readonly #angle: number;
  /** The speed in world units a ms, and how far the dash goes before it ends or meets a wall. */
  readonly #pace: number;
  readonly #distance: number;
  /**
   * What the offset was last worked out from: the prediction alone, the server's push as well, or nothing because the
   * dash is over.
   */
  #stage: "predicted" | "pushed" | "ended" = "predicted";
  #blend: Blend | undefined;

  constructor(
    { own, unit, rules }: Subject,
    prediction: Prediction,
    dash: OutputOf<"dash">,
    startAt: number,
  ) {
    const { swing, distance, durationMs } = dash;
    const full = Math.abs(distance);
    this.unit = unit;
    this.prediction = prediction;
    this.#own = own;
    this.#path = unit.path;
    this.#startAt = startAt;
    this.#angle = distance < 0 ? swing.angle + Math.PI : swing.angle;
    this.#pace = full / (durationMs || 1);
    this.#distance = roomToMove(
      unit.seenAt(startAt),
      unit.drawn.radius,
      this.#angle,
      full,
      rules.wallsAt(startAt),
    );
  }

  offsetAt(time: number): Point {
    const { unit, push, prediction } = this;
    // A teleport or a revive ends the dash at once.
    this.isOver = unit.path !== this.#path;
    if (this.isOver) return ORIGIN;
    const isAwaited = !prediction.isConfirmed && this.#own.predictions.has(prediction);
    const endAt = Math.max(
      this.#startAt + this.#distance / (this.#pace || 1),
      push ? push.at + push.durationMs : 0,
    );
    const goesOn = unit.drawn.alive && (push ? time < endAt + PATIENCE_MS : isAwaited);
    const stage = !goesOn || this.#stage === "ended" ? "ended" : push ? "pushed" : "predicted";

    const dashed = this.#pace * Math.max(time - this.#startAt, 0);
    const offsetBy = (by: typeof stage) =>
      by === "pushed"
        ? along(ORIGIN, push!.angle, Math.min(dashed, push!.distance) - pushedOnPath(push!, this.#path, time))
        : along(ORIGIN, this.#angle, by === "ended" ? 0 : Math.min(dashed, this.#distance));
    const offset = { ...offsetBy(stage) };
    if (stage !== this.#stage) {
      const seen = { ...offsetBy(this.#stage) };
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

/**
 * How much of a push the unit's path includes at `time`. A path runs evenly from one patch to the next, so it shows the
 * end of a push later than it happened.
 */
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

  add(subject: Subject, prediction: Prediction, dash: OutputOf<"dash">, startAt: number): void {
    if (!drawsDashesEarly(subject)) return;
    const { unit, scene } = subject;
    this.#all.add(new Dash(subject, prediction, dash, startAt));
    this.update(scene.time);
    unit.showPath(unit.path, scene);
  }

  /** `push` has the view's ids. A push that has a `hit` is a knockback, and not a dash. */
  receivePush(push: Push): void {
    for (const dash of this.#all)
      if (dash.prediction.viewId === push.swing && push.hit === undefined) dash.push ??= push;
  }

  /** Sets each dashing unit's `dashOffset`, for when it is next placed. */
  update(time: number): void {
    for (const { unit } of this.#all) unit.dashOffset = undefined;
    for (const dash of this.#all) {
      const { x, y } = dash.offsetAt(time);
      const sum = dash.unit.dashOffset ?? ORIGIN;
      if (dash.isOver) this.#all.delete(dash);
      else dash.unit.dashOffset = { x: sum.x + x, y: sum.y + y };
    }
  }
}
