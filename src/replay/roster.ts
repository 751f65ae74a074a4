import type { CombatEvent } from "../protocol/events.ts";
import { traitsOf, type Snapshot, type Traits } from "../protocol/snapshot.ts";
import type { Fields } from "../shared/fields.ts";
import { MOVE_SCALE } from "./format.ts";

export interface Member {
  readonly id: string;
  x: number;
  y: number;
  /** The unit's latest move, in steps. Moves differ little from one to the next, so only the difference is stored. */
  stepsX: number;
  stepsY: number;
  traits: Traits;
  /** The unit's fields as last written. Only the writer keeps them. */
  fields?: Fields;
}

/**
 * The list of units that `moves` lines refer to: the units of the latest keyframe and those spawned since, in order,
 * each where the replay last put it. The writer and the reader each keep a roster, built from the same lines.
 */
export class Roster {
  readonly members: Member[] = [];
  readonly byId = new Map<string, Member>();

  constructor(keyframe: Snapshot) {
    for (const unit of keyframe.units) this.#add(unit.id, unit);
  }

  receive(event: CombatEvent): void {
    if (event.type === "spawn") return this.#add(event.unit, event);
    if (event.type !== "teleport" && event.type !== "revive") return;
    const member = this.byId.get(event.unit);
    if (member) Object.assign(member, { x: event.x, y: event.y });
  }

  #add(id: string, unit: Traits & { x: number; y: number }): void {
    const member = { id, x: unit.x, y: unit.y, stepsX: 0, stepsY: 0, traits: traitsOf(unit) };
    this.members.push(member);
    this.byId.set(id, member);
  }
}

export function toSteps(coordinate: number): number {
  return Math.round(coordinate * MOVE_SCALE);
}

export function move(member: Member, changeX: number, changeY: number): void {
  member.x = (toSteps(member.x) + (member.stepsX += changeX)) / MOVE_SCALE;
  member.y = (toSteps(member.y) + (member.stepsY += changeY)) / MOVE_SCALE;
}
