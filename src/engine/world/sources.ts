import type { Unit } from "../../schema/index.ts";
import type { Aim } from "../../shared/fighter/state.ts";
import type { Body } from "../model/body.ts";
import type { Attacker, Source, Target } from "../model/hit.ts";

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
export function sourceNamed(bodies: ReadonlyMap<string, Body>, id: string | undefined): Source | undefined {
  if (id === undefined) return undefined;
  const body = bodies.get(id);
  return body ? sourceOf(body) : { id, body, life: 0, owner: "", team: "", damageDealt: 1 };
}

/** The target's body, if that is still in the life that was aimed at. */
export function livingTarget(target: Target | undefined): Body | undefined {
  return target?.body.alive && target.body.life === target.life ? target.body : undefined;
}

export function targetNamed(bodies: ReadonlyMap<string, Body>, { target }: Aim): Target | undefined {
  const body = target === undefined ? undefined : bodies.get(target);
  return body && targetOf(body);
}

export function targetOf(body: Body): Target {
  return { body, life: body.life, placement: body.placement };
}
