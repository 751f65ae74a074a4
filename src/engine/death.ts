import type { Body, Source } from "./body.ts";
import { clearOrders } from "./orders.ts";
import { attackerGone } from "./policies.ts";
import { loseChasers } from "./shot.ts";
import { endStatuses } from "./statuses.ts";
import type { World } from "./world.ts";

const ASSIST_MS = 10_000;

export function die(world: World, body: Body, killer: Source | undefined): void {
  body.unit.alive = body.alive = false;
  endStatuses(world, body);
  forgetOldHurts(world, body);
  const assists = [...(body.hurtBy?.keys() ?? [])].filter((id) => id !== killer?.id && id !== body.id);
  body.hurtBy = undefined;
  world.emit({
    type: "death",
    seq: 0,
    at: 0,
    unit: body.id,
    assists,
    ...(killer && { killer: killer.id, killerOwner: killer.owner, killerTeam: killer.team }),
  });
  leaveFight(world, body, "dead");
}

/** What a death and a removal have in common. */
export function leaveFight(world: World, body: Body, reason: "dead" | "removed"): void {
  clearOrders(world, body);
  loseChasers(body);
  attackerGone(world, body, reason);
}

export function noteHurt(world: World, body: Body, source: Source): void {
  body.hurtBy ??= new Map();
  body.hurtBy.delete(source.id);
  body.hurtBy.set(source.id, world.now);
  forgetOldHurts(world, body);
}

function forgetOldHurts(world: World, { hurtBy }: Body): void {
  for (const [id, at] of hurtBy ?? []) {
    if (world.now - at <= ASSIST_MS) return;
    hurtBy!.delete(id);
  }
}
