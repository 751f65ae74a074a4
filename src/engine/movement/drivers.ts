// Which unit each client drives.
import { CombatError } from "../../shared/combat-error.ts";
import { endFrameDashes } from "../../shared/fighter/frame-effects.ts";
import { UNKNOWN_FRAMES } from "../../shared/fighter/state.ts";
import { clamp, EPSILON } from "../../shared/geometry.ts";
import type { Body } from "../model/body.ts";
import { Driver } from "../model/driver.ts";
import { Track } from "../structures/track.ts";
import type { World } from "../world/world.ts";

export function driverOf({ mover, owners }: World, owner: string): Driver {
  const { drivers, room } = mover!;
  if (!drivers.has(owner)) drivers.set(owner, new Driver(owner, room.queueOf(owner), [...owners.of(owner)]));
  return drivers.get(owner)!;
}

/** Call it when a unit is spawned, removed, or given another owner. */
export function noteOwner(world: World, body: Body): void {
  if (body.driver) drive(world, body.driver, undefined);
  if (!body.removed) world.mover?.drivers.get(body.owner)?.gained.push(body);
}

/**
 * A client that drives nothing takes the next unit that becomes its own. It does not fall back on one that it had
 * already, so a player whose hero is removed and spawned again is not left driving a summon.
 */
export function takeGainedUnit(world: World, driver: Driver): void {
  if (driver.gained.length === 0) return;
  const gained = driver.gained.filter(({ owner, removed }) => owner === driver.owner && !removed);
  driver.gained = [];
  if (!driver.body) drive(world, driver, gained.find(({ id }) => id === driver.lastId) ?? gained[0]);
}

/** Makes a client drive `body`, or nothing. */
export function drive(world: World, driver: Driver, body: Body | undefined): void {
  if (driver.body === body) return;
  if (driver.body) setDriver(world, driver.body, undefined);
  driver.body = body;
  if (!body) return;
  driver.lastId = body.id;
  driver.seen = undefined;
  setDriver(world, body, driver);
  forgetMovement(world, body);
  checkFields(world, body);
}

function setDriver(world: World, body: Body, driver: Driver | undefined): void {
  const { fighter } = body;
  body.driver = driver;
  fighter.frames = driver ?? UNKNOWN_FRAMES;
  fighter.driving = driver ? { ...world.mover!.room.pace, skew: skewOf(driver), effects: [] } : null;
  // Whatever was tied to the last driver's frames goes by time from now on.
  if (fighter.swing) fighter.swing.frame = undefined;
  for (const status of body.statuses?.values() ?? []) status.state = { ...status.state, isByFrames: false };
  fighter.statuses = Array.from(body.statuses?.values() ?? [], ({ state }) => state);
  world.fighterNotices.noteChange(body);
}

function checkFields(world: World, { unit, id }: Body): void {
  const isBad = (name: string) =>
    !(name in unit) || Object(Reflect.get(unit, name)) === Reflect.get(unit, name);
  const bad = world.mover!.stepper.fields.find(isBad);
  if (bad === undefined) return;
  const text = `movement.fields: the unit "${id}" has no number, string or boolean named "${bad}"; add it to the plugin's \`unit\` class`;
  world.reportOnce("movement.fields", new CombatError(text));
}

/**
 * Call it when a unit has been placed. It ends the unit's dashes and forgets its path, so that no hit comes from where
 * it was before.
 */
export function forgetMovement({ now }: World, { driver, fighter }: Body): void {
  if (!driver) return;
  endFrameDashes(fighter);
  driver.walked = new Track(driver.stepped, 0, 0);
  driver.pushed = new Track(now, 0, 0);
}

function skewOf({ stepped, queue }: Driver): number {
  return stepped - queue.consumedCount;
}

/** Brings a driver up to date with its connection, and its fighter with the frames that have been filled in or dropped. */
export function followQueue(world: World, driver: Driver): void {
  const { room } = world.mover!;
  const queue = room.queueOf(driver.owner);
  const isNew = queue !== driver.queue;
  driver.queue = queue;
  driver.isSilent ||= isNew;

  const { body } = driver;
  const driving = body?.fighter.driving;
  if (!driving) return;
  const isNewPace = driving.frameMs !== room.pace.frameMs || driving.isPaused !== room.pace.isPaused;
  if (!isNewPace && driving.skew === skewOf(driver)) return;
  body.fighter.driving = { ...driving, ...room.pace, skew: skewOf(driver) };
  // While no frames arrive, the skew grows in every step. The view only needs to hear of that while it shifts an
  // effect, or once frames arrive again.
  const movesEffect = driving.effects.some(({ to }) => to > queue.consumedCount + driving.skew);
  if (isNew || isNewPace || movesEffect || !driver.isSilent) world.fighterNotices.noteChange(body);
}

/**
 * Records the input frame at which a command was given. `frame` is the client's own figure, which is limited to the
 * frames that have arrived. Returns the limited figure.
 */
export function placeCommand(
  world: World,
  body: Body,
  at: number | undefined,
  frame: number | undefined,
): number | undefined {
  const { driver } = body;
  if (!driver || at === undefined) return undefined;
  followQueue(world, driver);
  const sent = driver.queue.consumedCount + driver.queue.size;
  const placed = frame === undefined ? undefined : clamp(frame, 0, sent + 1 - EPSILON);
  // A view is still drawing the last frame that it has sent.
  driver.seen = {
    at,
    arrivedAt: world.now,
    frame: (placed === undefined ? sent : placed - 1) + skewOf(driver),
  };
  return placed;
}

/** The client has left for good. */
export function forgetDriver(world: World, owner: string): void {
  const driver = world.mover?.drivers.get(owner);
  if (driver) drive(world, driver, undefined);
  world.mover?.drivers.delete(owner);
}
