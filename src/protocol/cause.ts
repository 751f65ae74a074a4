import type { Writable } from "../shared/writable.ts";
import type { Cause } from "./events.ts";

/** Copies the fields of a `Cause` to an event. A spread would do the same, several times as slowly. */
export function addCause(event: Writable<Cause>, cause: Cause): void {
  const { source, attack, swing, hit, projectile, status, zone } = cause;
  if (source !== undefined) event.source = source;
  if (attack !== undefined) event.attack = attack;
  if (swing) event.swing = swing;
  if (hit !== undefined) event.hit = hit;
  if (projectile !== undefined) event.projectile = projectile;
  if (status !== undefined) event.status = status;
  if (zone !== undefined) event.zone = zone;
}
