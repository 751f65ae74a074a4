import type { World } from "../core/world.ts";
import type { Body } from "../units/body.ts";

/** What a unit's statuses do to a hit before its amount is worked out. Never changed, only replaced. */
export interface Defence {
  readonly invulnerable: boolean;
}

/** A defence that a body had until a time. */
export interface PastDefence {
  readonly until: number;
  readonly defence: Defence;
}

export const NO_DEFENCE: Defence = { invulnerable: false };

/** Keeps the old one for as long as a hit can be judged against it. */
export function setDefence(world: World, body: Body, defence: Defence): void {
  if (defence.invulnerable === body.defence.invulnerable) return;
  if (world.historyMs > 0) {
    const kept = body.pastDefences?.filter(({ until }) => until >= world.now - world.historyMs) ?? [];
    body.pastDefences = [...kept, { until: world.now, defence: body.defence }];
  }
  body.defence = defence;
}

export function defenceAt(body: Body, time: number): Defence {
  return body.pastDefences?.find(({ until }) => until > time)?.defence ?? body.defence;
}
