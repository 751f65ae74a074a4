import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";
import type { Source } from "../units/source.ts";

/** A unit assists in a kill if it took HP from the victim this recently. */
const ASSIST_MS = 10_000;
/** Up to this many attackers are remembered however long ago they struck, because forgetting takes time. */
const FEW = 16;

export function noteHurt(world: World, body: Body, source: Source): void {
  body.hurtBy ??= new Map();
  body.hurtBy.delete(source.id);
  body.hurtBy.set(source.id, world.now);
  if (body.hurtBy.size > FEW) forgetOldHurts(world, body);
}

/** The ids of those who assisted in a death. The next life starts with none. */
export function takeAssists(world: World, body: Body, killer: Source | undefined): string[] {
  forgetOldHurts(world, body);
  const assists = [...(body.hurtBy?.keys() ?? [])].filter((id) => id !== killer?.id && id !== body.id);
  body.hurtBy = undefined;
  return assists;
}

function forgetOldHurts(world: World, { hurtBy }: Body): void {
  for (const [id, at] of hurtBy ?? []) {
    if (world.now - at <= ASSIST_MS) return;
    hurtBy!.delete(id);
  }
}
