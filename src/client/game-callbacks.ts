import type { StateShape } from "../protocol/snapshot.ts";
import { CombatError } from "../shared/combat-error.ts";
import type { Point } from "../shared/geometry.ts";
import { badAnswer, clearShare, reasonOf } from "../shared/hook-answers.ts";
import { isPromise } from "../shared/promises.ts";
import type { JoinedRoom } from "./net/room.ts";
import type { CanAttackInput, ViewHooks } from "./prediction/rules.ts";
import type { UnitView } from "./scene/picture.ts";

type OnError = (error: unknown) => void;

/**
 * Wraps a callback that the game gave as the option `name`, so that it cannot spoil a frame or the SDK's decoding.
 * If it throws or returns a promise, the error goes to `onError`, and the answer is `fallback()`.
 */
export function guarded<Args extends unknown[], Answer>(
  name: string,
  callback: (...args: Args) => Answer,
  onError: OnError,
  fallback?: () => Answer,
): (...args: Args) => Answer | undefined {
  return (...args) => {
    try {
      const answer = callback(...args);
      if (!isPromise(answer)) return answer;
      onError(badAnswer(name, answer, "its answer at once"));
    } catch (error) {
      onError(error);
    }
    return fallback?.();
  };
}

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

/** While the game's `state` option fails, the view goes on with the state that it last gave. */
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
