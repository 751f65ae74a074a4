import type { CustomEvent } from "../../protocol/events.ts";
import { CombatError } from "../../shared/combat-error.ts";
import type { Writable } from "../../shared/writable.ts";
import type { Announcement } from "../config/combat.ts";
import type { World } from "./world.ts";

/** `data` may be nested this deep. */
const MAX_DEPTH = 16;

/** Raises the game's own event. Its data is copied through JSON, so that it is what every client and replay will get. */
export function announce(world: World, { name, data, unit }: Announcement): void {
  const event: Writable<CustomEvent> = { type: "custom", seq: 0, at: 0, name };
  const copy = copyOf(data, world.rules.limits.announceBytes);
  if (copy !== undefined) event.data = copy;
  if (unit !== undefined) event.unit = unit;
  world.emit(event);
}

function copyOf(data: unknown, maxBytes: number): unknown {
  const tooLarge = () =>
    new CombatError(
      `announce.data: it is over ${maxBytes} bytes of JSON, the \`limits.announceBytes\` option`,
    );
  const depths = new Map<unknown, number>();
  let leastBytes = 0;
  // It stops at the first value past a limit, so a huge or circular one is refused as quickly as a small one is copied.
  const json = stringify(data, function (this: unknown, _key, value: unknown) {
    const depth = (depths.get(this) ?? -1) + 1;
    if (depth > MAX_DEPTH) throw new CombatError(`announce.data: it is nested more than ${MAX_DEPTH} deep`);
    if (typeof value === "object" && value !== null) depths.set(value, depth);
    leastBytes += typeof value === "string" ? value.length + 2 : 1;
    if (leastBytes > maxBytes) throw tooLarge();
    return value;
  });
  if (json === undefined) return undefined;
  if (new TextEncoder().encode(json).length > maxBytes) throw tooLarge();
  return JSON.parse(json);
}

function stringify(
  data: unknown,
  replacer: (this: unknown, key: string, value: unknown) => unknown,
): string | undefined {
  try {
    return JSON.stringify(data, replacer);
  } catch (cause) {
    throw cause instanceof CombatError
      ? cause
      : new CombatError(`announce.data: it is not JSON: ${String(cause)}`, { cause });
  }
}
