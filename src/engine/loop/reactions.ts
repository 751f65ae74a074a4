import { clearOrders } from "../../shared/fighter/orders.ts";
import { applyOutputs, changeFighter } from "../attacks/outputs.ts";
import { attackerGone } from "../attacks/policies.ts";
import { dropPendingHits } from "../hits/pending.ts";
import type { ActiveZone } from "../model/zone.ts";
import { stopPushes } from "../movement/pushes.ts";
import { loseAsTarget } from "../projectiles/projectile.ts";
import { sweepAgainstBarrier, sweepAgainstBody } from "../projectiles/sweep.ts";
import type { Reactions, World } from "../world/world.ts";
import { planEntriesOf, planEntriesInto } from "../zones/traps.ts";
import { endAuras, leaveAura } from "../zones/zone.ts";

/** What the higher layers do when a lower one tells them that something has happened. */
export const REACTIONS: Reactions = {
  fighterChanged: applyOutputs,
  auraApplied: leaveAura,
  unitMoved(world, body) {
    if (!world.stepping || !body.alive) return;
    sweepAgainstBody(world, body);
    planEntriesOf(world, body);
    for (const aura of body.auras ?? []) placeZone(world, aura);
  },

  zoneBegan: placeZone,

  unitLeft(world, body, reason, causedBy) {
    body.fighter.isAlive = false;
    body.fighter.followUps = [];
    changeFighter(world, body, (moment) => clearOrders(moment, reason));
    dropPendingHits(world, body, causedBy);
    loseAsTarget(world, body);
    stopPushes(world, body);
    endAuras(world, body, causedBy);
    attackerGone(world, body, reason, causedBy);
  },
};

/**
 * Indexes a zone that has appeared or moved. Sweeps are planned at the start of a step, so during a step they must be
 * checked against it again.
 */
function placeZone(world: World, zone: ActiveZone): void {
  const { blocksProjectiles, trigger } = zone.attack.zone!;
  if (blocksProjectiles) world.barriers.put(zone);
  if (blocksProjectiles && world.stepping) sweepAgainstBarrier(world, zone);
  if (trigger !== "enter") return;
  world.traps.put(zone);
  planEntriesInto(world, zone);
}
