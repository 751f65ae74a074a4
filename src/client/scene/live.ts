import type { StatusInfo } from "../../protocol/notices.ts";
import type { Reach } from "../../shared/defence.ts";
import type { Point } from "../../shared/geometry.ts";
import type { UnitView, ViewEvent } from "./picture.ts";
import type { Scene } from "./scene.ts";
import type { SceneUnit } from "./unit.ts";

/** All that a scene knows of client-side prediction. */
export interface Predictor {
  /** The definitions of statuses, by name. Undefined until the server has sent its rules. */
  readonly statuses: ReadonlyMap<string, StatusInfo> | undefined;
  /** Called in each frame, before the units are drawn. */
  beforeUnits(scene: Scene): void;
  /** Called in each frame, after the server's changes have been shown and before projectiles are drawn. */
  afterChanges(scene: Scene): void;
  /**
   * Whether a unit is this client's, and is predicted to stop a hit that lands at `time`. `from` is where the hit comes
   * from, if the view knows.
   */
  stops(unit: SceneUnit, reach: Reach, time: number, from: Point | undefined): boolean;
  /** Notes that an event fires. False if handlers have had it already, as a prediction. */
  isFirst(event: ViewEvent): boolean;
}

/** What a live view gives its scenes. A replay needs none of it. */
export interface Live {
  readonly sessionId: string;
  /** `rate` is the combat ms that pass in each ms of the local clock. */
  readonly timeline: { readonly rate: number };
  /** The game's own rule for sides. It never throws, and gives undefined if it failed. */
  readonly hostile?: (a: UnitView, b: UnitView) => boolean | undefined;
  /** Where the game predicts a unit that this client owns. It never throws. */
  readonly position?: (unit: UnitView) => Point | undefined;
  readonly predictor: Predictor;
}

/** Predicted ids are negative and the server's are positive, so they never collide. */
export function isPredictedId(id: number): boolean {
  return id < 0;
}
