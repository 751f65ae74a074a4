import { unknownName } from "./validate.ts";
import type { Attack } from "./attack.ts";
import type { Rules } from "./compile.ts";
import type { StatusRule } from "./status.ts";

// For the game's own calls, in which a name that is not defined is a mistake.

export function attackNamed({ attacks }: Rules, name: string, method: string): Attack {
  const attack = attacks.get(name);
  if (!attack) throw unknownName(`${method}.attack`, name, "attacks", attacks.keys());
  return attack;
}

export function statusNamed({ statuses }: Rules, name: string, method: string): StatusRule {
  const rule = statuses.get(name);
  if (!rule) throw unknownName(`${method}.status`, name, "statuses", statuses.keys());
  return rule;
}
