import type { Unit } from "../../schema/index.ts";
import type { World } from "../core/world.ts";
import type { Body } from "./body.ts";

/** Who dealt a hit, as they were when they attacked. */
export interface Source {
  readonly id: string;
  /** Absent when the game names a source that is not a unit. */
  readonly body: Body | undefined;
  readonly life: number;
  readonly owner: string;
  readonly team: string;
  /** What its statuses multiplied its damage by. */
  readonly damageDealt: number;
}

/** A source that is a unit. */
export type Attacker = Source & { readonly body: Body };

export function sourceOf(body: Body): Attacker {
  return {
    id: body.id,
    body,
    life: body.life,
    owner: body.owner,
    team: body.team,
    damageDealt: body.damageDealt,
  };
}

/** Its body, if that is still in the life that attacked. */
export function livingSource(source: Source | undefined): Body | undefined {
  return source?.body?.alive && source.body.life === source.life ? source.body : undefined;
}

/** The attacker's unit; or, if it has changed sides since, a stand-in with the team and owner that it had. */
export function unitAsItWas({ body: { unit }, team, owner }: Attacker): Unit {
  if (unit.team === team && unit.owner === owner) return unit;
  return Object.create(unit, { team: { value: team }, owner: { value: owner } }) as Unit;
}

/** An id that is no unit, such as "lava" or a player who has left, is still credited. */
export function sourceNamed(world: World, id: string | undefined): Source | undefined {
  if (id === undefined) return undefined;
  const body = world.bodies.get(id);
  return body ? sourceOf(body) : { id, body, life: 0, owner: "", team: "", damageDealt: 1 };
}
