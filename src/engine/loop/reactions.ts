import { clearOrders } from "../../shared/fighter/orders.ts";
import { applyOutputs, changeFighter } from "../attacks/outputs.ts";
import { attackerGone } from "../attacks/policies.ts";
import { dropPendingHits } from "../hits/pending.ts";
import { stopPushes } from "../movement/pushes.ts";
import { loseAsTarget } from "../projectiles/projectile.ts";
import { sweepAgainstNewcomer } from "../projectiles/sweep.ts";
import type { Reactions } from "../world/world.ts";
import { endAuras, leaveAura } from "../zones/zone.ts";

/** What the higher layers do when a lower one tells them that something has happened. */
export const REACTIONS: Reactions = {
  fighterChanged: applyOutputs,
  unitStruck: leaveAura,
  unitMoved: sweepAgainstNewcomer,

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
