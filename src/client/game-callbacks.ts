import type { StateShape } from "../protocol/snapshot.ts";
import { clearShare, guarded, reasonOf } from "../shared/callbacks.ts";
import { CombatError } from "../shared/combat-error.ts";
import type { Point } from "../shared/geometry.ts";
import type { JoinedRoom } from "./net/room.ts";
import type { CanAttackInput, ViewHooks } from "./prediction/rules.ts";
import type { UnitView } from "./scene/picture.ts";

type OnError = (error: unknown) => void;

export function guardedPosition(
  position: (unit: UnitView) => Point | undefined,
  onError: OnError,
): (unit: UnitView) => Point | undefined {
  const ask = guarded("position", position, onError);
  return (unit) => {
    const point = ask(unit);
    if (!point) return undefined;
    if (Number.isFinite(point.x) && Number.isFinite(point.y)) return point;
    onError(new CombatError("position: expected a finite x and y, or undefined"));
    return undefined;
  };
}

/** While the game's `state` option fails, the view keeps using the last state that the option returned. */
export function stateFinder(
  room: JoinedRoom,
  state: (() => StateShape | undefined) | undefined,
  onError: OnError,
): () => StateShape | undefined {
  if (!state) return () => (room.state as { combat?: StateShape } | undefined)?.combat;
  let latest: StateShape | undefined;
  const ask = guarded("state", state, onError, () => latest);
  return () => (latest = ask());
}

/** If `raycast` fails, there is no wall, as on the server. */
export function guardedRaycast(
  raycast: (from: Point, to: Point, at: number) => unknown,
  onError: OnError,
): ViewHooks["raycast"] {
  const ask = guarded(
    "raycast",
    (from: Point, to: Point, time: number) =>
      clearShare(raycast({ x: from.x, y: from.y }, { x: to.x, y: to.y }, time)),
    onError,
  );
  return (time) => (from, to) => ask(from, to, time) ?? 1;
}

/** If `canAttack` fails, it refuses, as on the server. */
export function guardedCanAttack(
  canAttack: (input: CanAttackInput) => unknown,
  onError: OnError,
): ViewHooks["canAttack"] {
  return guarded(
    "canAttack",
    (input: CanAttackInput) => reasonOf(canAttack(input)),
    onError,
    () => "refused",
  );
}
