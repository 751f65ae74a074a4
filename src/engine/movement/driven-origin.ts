import { between, clamp, distance, length, towards, type Point } from "../../shared/geometry.ts";
import { MAX_SAVED_MS, type InputFrame } from "../../shared/movement/movement.ts";
import type { Body } from "../model/body.ts";
import type { World } from "../world/world.ts";
import { afterFrame, afterPush } from "./frames.ts";

/**
 * Where the player of a driven unit sees it while drawing the combat time `time`. The player sees their own input
 * frames ahead of that time, by their lead, but sees other units' pushes at that time. Up to `aheadMs` of frames that
 * have not arrived yet are guessed.
 */
export function drivenOrigin(world: World, body: Body, time: number, aheadMs: number): Point {
  const { stepped, received, seen, pushed } = body.driver!;
  const { stepMs, frameMs } = world.mover!.room.pace;
  // A hit that comes as soon as a command takes effect uses the command's own place among the frames, even if part of
  // its lag was not compensated.
  const sinceMs = seen && time > seen.arrivedAt - aheadMs ? time - seen.at : 0;
  const wanted = seen ? seen.frame + sinceMs / frameMs : received;
  const frame = clamp(wanted, stepped - 1, received + Math.min(aheadMs / frameMs, MAX_SAVED_MS / stepMs));
  const place = frame > stepped ? placeAhead(world, body, frame) : placeBehind(body, frame);

  const [then, now] = [pushed.positionAt(time), pushed.positionAt(Infinity)];
  return afterPush(world, body, place, { x: then.x - now.x, y: then.y - now.y });
}

function placeBehind({ x, y, driver }: Body, frame: number): Point {
  const [then, now] = [driver!.walked.positionAt(frame), driver!.walked.positionAt(Infinity)];
  return { x: x + then.x - now.x, y: y + then.y - now.y };
}

/**
 * Steps the waiting frames on a copy of the unit. For frames that have not arrived, it assumes that the player's input
 * stays the same.
 */
function placeAhead(world: World, body: Body, frame: number): Point {
  const { queue, stepped, received, lastInput, walked } = body.driver!;
  const waiting = queue.peek().slice(0, received - stepped) as InputFrame[];
  const placeWith = (guess: InputFrame | undefined) => {
    let state = world.mover!.stepper.stateOf(body.unit);
    let before = state;
    for (let next = stepped; next < frame; next++)
      state = afterFrame(world, body, (before = state), waiting[next - stepped] ?? guess, next);
    return between(before, state, frame + 1 - Math.ceil(frame));
  };

  const running = placeWith(waiting.at(-1) ?? lastInput);
  if (frame <= received) return running;
  // The guess is limited to the size of the area that the unit has really covered lately, so that shuffling behind a
  // corner gains nothing.
  const standing = placeWith(undefined);
  const { minX, minY, maxX, maxY } = walked.bounds();
  const limit = length(maxX - minX, maxY - minY);
  return distance(standing, running) <= limit ? running : towards(standing, running, limit);
}
