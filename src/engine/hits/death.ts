import type { DeathEvent } from "../../protocol/events.ts";
import type { Body } from "../model/body.ts";
import type { Hit, Source } from "../model/hit.ts";
import type { World } from "../world/world.ts";
import { endStatuses } from "./statuses.ts";

/** `causedBy` is the `seq` of the lethal damage. */
export function die(world: World, body: Body, { source: killer, cause }: Hit, causedBy: number): void {
  body.alive = false;
  world.space.enemies.update(body);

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
  world.reactions.unitLeft(world, body, "dead", world.emit(event, causedBy).seq);
}

/** The ids of those who assisted in a death. The next life starts with none. */
function takeAssists(world: World, body: Body, killer: Source | undefined): string[] {
  const ids = [...(body.hurts?.latestById(world.now).keys() ?? [])];
  body.hurts = undefined;
  return ids.filter((id) => id !== killer?.id && id !== body.id);
}
