import type { Started } from "../shared/fighter/moment.ts";
import type { Aim } from "../shared/fighter/state.ts";
import type { Point } from "../shared/geometry.ts";
import type { Writable } from "../shared/writable.ts";
import type { SwingEvent } from "./events.ts";
import { roundAngle, roundPoint } from "./precision.ts";

/** The event for a swing that has just started, or that a view predicts. It has yet to be given its `seq` and `at`. */
export function swingEvent(
  unit: string,
  id: number,
  { swing, times }: Started,
  beam: number | undefined,
): Writable<SwingEvent> {
  const { attack, aim, angle, key, charge } = swing;
  const event: Writable<SwingEvent> = {
    type: "swing",
    seq: 0,
    at: 0,
    id,
    unit,
    attack: attack.name,
    kind: attack.kind,
    angle: roundAngle(angle),
    hitAt: [...times.hitAt],
    endAt: times.endAt,
  };
  addAim(event, aim);
  if (key !== undefined) event.key = key;
  if (charge) event.charge = charge;
  if (attack.channel) event.channel = true;
  if (beam !== undefined) event.beam = beam;
  return event;
}

export function addAim(event: { target?: string; point?: Point }, { target, point }: Aim): void {
  if (target !== undefined) event.target = target;
  else if (point) event.point = roundPoint(point);
}
