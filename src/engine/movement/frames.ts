// Moves each driven unit by its client's input frames. A client earns one frame for each step of the room.
import { CombatError } from "../../shared/combat-error.ts";
import { forcesOn } from "../../shared/fighter/frame-effects.ts";
import { EPSILON, type Point } from "../../shared/geometry.ts";
import { MAX_SAVED_MS, type InputFrame } from "../../shared/movement/movement.ts";
import type { MovingState } from "../../shared/movement/stepper.ts";
import type { Body } from "../model/body.ts";
import type { Driver } from "../model/driver.ts";
import type { World } from "../world/world.ts";
import { driverOf, followQueue, takeGainedUnit } from "./drivers.ts";

/** The credit that a client starts with, and is left with after a silence. It lets frames come this much earlier than the first did. */
const SPARE_MS = 100;
const STEPS_BEFORE_REPORT = 5;

/** Call it at the start of a step; and, with a `dtMs` of 0, from time to time while the fight is paused. */
export function stepFrames(world: World, dtMs: number): void {
  const { room } = world.mover!;
  const earned = room.earn(dtMs);
  for (const owner of room.clients()) {
    const driver = driverOf(world, owner);
    followQueue(world, driver);
    takeGainedUnit(world, driver);
    checkNotTakenElsewhere(world, driver);
    // Nobody walks while combat time stands still.
    if (dtMs > 0) walk(world, driver, takeFrames(driver, earned, room.pace.stepMs));
    // What a client has not earned is dropped. Its orders do not travel in the frames, so none is lost.
    if (driver.queue.size > 0) driver.queue.clear();
    followQueue(world, driver);
    driver.consumed = driver.queue.consumedCount;
  }
}

/**
 * Reports a room that consumes its clients' input frames itself. A dropped connection empties a queue too, so it takes
 * several such steps to be sure.
 */
function checkNotTakenElsewhere(world: World, driver: Driver): void {
  const { size, consumedCount } = driver.queue;
  if (size > 0) driver.stepsTakenElsewhere = 0;
  else if (consumedCount > driver.consumed && ++driver.stepsTakenElsewhere === STEPS_BEFORE_REPORT) {
    const text =
      "movement: the room takes its clients' input frames itself, so none are left to move their units. Remove its loop over `inputs`.";
    world.reportOnce("movement.inputs", new CombatError(text));
  }
}

/** The frames to step now. Those that the server fills in are undefined. */
function takeFrames(driver: Driver, earned: number, stepMs: number): (InputFrame | undefined)[] {
  const { queue } = driver;
  const frames: (InputFrame | undefined)[] = [];
  const fillDownTo = (credit: number) => {
    for (; driver.credit + EPSILON >= credit + 1; driver.credit--) frames.push(undefined);
  };

  driver.credit += earned;
  if (driver.isSilent && queue.size > 0) {
    // A tab that was hidden sends no backlog of frames. Use up most of its saved credit, or it would have no room to
    // save more during a later stall.
    const spare = Math.ceil(SPARE_MS / stepMs);
    fillDownTo(queue.size + spare);
    if (driver.stepped === 0) driver.credit = Math.max(driver.credit, spare + 1);
    driver.isSilent = false;
  }
  for (; queue.size > 0 && driver.credit + EPSILON >= 1; driver.credit--)
    frames.push(queue.next() as InputFrame);

  const { length } = frames;
  fillDownTo(Math.round(MAX_SAVED_MS / stepMs));
  driver.isSilent ||= frames.length > length;
  return frames;
}

function walk(world: World, driver: Driver, frames: readonly (InputFrame | undefined)[]): void {
  if (frames.length === 0) return;
  const { stepper, room } = world.mover!;
  const { body, walked } = driver;
  driver.lastInput = frames.at(-1);
  if (!body?.alive) return void (driver.stepped += frames.length);

  const start = stepper.stateOf(body.unit);
  const sum = walked.positionAt(Infinity);
  let state = start;
  for (const frame of frames) {
    state = afterFrame(world, body, state, frame, driver.stepped++);
    walked.add(driver.stepped - 1, driver.stepped, sum.x + state.x - start.x, sum.y + state.y - start.y);
  }
  walked.forgetBefore(driver.stepped - MAX_SAVED_MS / room.pace.stepMs);
  world.mirror.movement(body, start, state, stepper.fields);
}

/** Where a driven unit gets to in the frame with this number. */
export function afterFrame(
  world: World,
  { fighter }: Body,
  state: MovingState,
  input: InputFrame | undefined,
  frame: number,
): MovingState {
  const { stepper, room } = world.mover!;
  const forces = forcesOn(fighter, fighter.driving!.effects, frame, world.now);
  return stepper.afterFrame(state, input ?? stepper.blank, room.pace.stepMs, forces);
}

/** Where a push takes a unit from a point, after the game's `step` has applied its own collision. */
export function afterPush(world: World, { unit, fighter }: Body, { x, y }: Point, push: Point): Point {
  const { stepper } = world.mover!;
  return stepper.afterPush(
    { ...stepper.stateOf(unit), x, y },
    { moveSpeed: fighter.baseMoveSpeed * fighter.moveFactor, push },
  );
}
