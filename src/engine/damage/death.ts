import type { DeathEvent } from "../../protocol/events.ts";
import { attackerGone } from "../attacks/policies.ts";
import { clearOrders } from "../attacks/standing-orders.ts";
import type { World } from "../core/world.ts";
import { loseAsTarget } from "../projectiles/projectile.ts";
import { stopPushes } from "../space/pushes.ts";
import { endStatuses } from "../statuses/statuses.ts";
import type { Body } from "../units/body.ts";
import { endAuras } from "../zones/zone.ts";
import { takeAssists } from "./assists.ts";
import type { Hit } from "./hit.ts";

/** `causedBy` is the `seq` of the lethal damage. */
export function die(world: World, body: Body, { source: killer, cause }: Hit, causedBy: number): void {
  body.alive = false;
  world.space.enemies.update(body);
  world.writer.field(body, "alive");
  endStatuses(world, body, causedBy);
  const event: DeathEvent = {
    type: "death",
    seq: 0,
    at: 0,
    unit: body.id,
    assists: takeAssists(world, body, killer),
    ...(killer && { killer: killer.id, killerOwner: killer.owner, killerTeam: killer.team }),
    ...(cause.attack !== undefined && { attack: cause.attack }),
  };
  leaveFight(world, body, "dead", world.emit(event, causedBy).seq);
}

/** What a death and a removal have in common. `causedBy` is the `seq` of its event. */
export function leaveFight(world: World, body: Body, reason: "dead" | "removed", causedBy: number): void {
  clearOrders(world, body, reason);
  loseAsTarget(world, body);
  stopPushes(world, body);
  endAuras(world, body, causedBy);
  attackerGone(world, body, reason, causedBy);
}
