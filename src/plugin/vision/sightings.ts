import type { CombatEvents, ZoneArea } from "../../protocol/events.ts";
import { roundFlight, roundPoint } from "../../protocol/precision.ts";
import { OUT_OF_SIGHT, type Moment, type Sighting } from "../../protocol/sightings.ts";
import type { Snapshot } from "../../protocol/snapshot.ts";
import type { Flight } from "../../shared/flight/flight.ts";
import { Trajectory } from "../../shared/flight/trajectory.ts";
import { angleTo, type Disc } from "../../shared/geometry.ts";

// The sightings by which projectiles and zones come into sight and go out of it.

/** The rest of a flight, as if it were launched at `time`. `target` is the unit that it homes on. */
export function flightFrom(trajectory: Trajectory, time: number, target: Disc | undefined): Flight {
  const { flight } = trajectory;
  const tip = trajectory.tipAt(time, target);
  const angle = target ? angleTo(tip, target) : flight.angle;
  const left = flight.distance - trajectory.flownAt(time);
  // The exact distance left would reveal where the shooter stood, so it is rounded up to a power of two. The `land`
  // event still ends the flight in time.
  const distance = trajectory.motion.strikes === "ground" ? left : 2 ** Math.ceil(Math.log2(left));
  return roundFlight({
    ...flight,
    ...tip,
    at: time,
    angle,
    distance,
    offset: undefined,
    continues: undefined,
  });
}

export function launchOf(flight: Flight, { seq, at }: Moment): CombatEvents["launch"] {
  return { type: "launch", seq, swing: 0, ...flight, at, ...(flight.at < at && { startAt: flight.at }) };
}

export function landOf(trajectory: Trajectory, { seq, at }: Moment, target?: Disc): CombatEvents["land"] {
  const { id: projectile, attack } = trajectory.flight;
  return {
    type: "land",
    seq,
    at,
    projectile,
    ...roundPoint(trajectory.tipAt(at, target)),
    reason: OUT_OF_SIGHT,
    attack,
  };
}

export function zoneOf(area: ZoneArea, { seq, at }: Moment): CombatEvents["zone"] {
  return { type: "zone", seq, ...area, at, ...(area.at < at && { startAt: area.at }) };
}

export function zoneEndOf({ id }: ZoneArea, { seq, at }: Moment): CombatEvents["zoneEnd"] {
  return { type: "zoneEnd", seq, at, zone: id, reason: OUT_OF_SIGHT };
}

/** The flight or the area that an event describes, without the fields that only events have. */
export function dataOf(event: CombatEvents["launch"]): Flight;
export function dataOf(event: CombatEvents["zone"]): ZoneArea;
export function dataOf(event: CombatEvents["launch" | "zone"]): object {
  const data: Record<string, unknown> = { ...event, at: event.startAt ?? event.at };
  for (const field of ["type", "seq", "swing", "causedBy", "startAt"]) delete data[field];
  return data;
}

/** What a client is told when it exchanges one sight for another, as it does on changing teams. */
export function sightingsBetween(before: Snapshot, after: Snapshot): Sighting[] {
  const moment = { seq: after.seq, at: after.now };
  const only = <T extends { id: unknown }>(these: readonly T[] = [], others: readonly T[] = []) => {
    const ids = new Set(others.map(({ id }) => id));
    return these.filter(({ id }) => !ids.has(id));
  };
  return [
    ...only(before.projectiles, after.projectiles).map((flight) => landOf(new Trajectory(flight), moment)),
    ...only(before.zones, after.zones).map((area) => zoneEndOf(area, moment)),
    ...only(before.units, after.units).map(({ id }) => ({ type: "leave" as const, ...moment, unit: id })),
    ...only(after.units, before.units).map((unit) => ({ type: "enter" as const, ...moment, unit })),
    ...only(after.zones, before.zones).map((area) => zoneOf(area, moment)),
    ...only(after.projectiles, before.projectiles).map((flight) => launchOf(flight, moment)),
  ];
}
