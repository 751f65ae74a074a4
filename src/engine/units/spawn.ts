import { Unit } from "../../schema/index.ts";
import { isWatched } from "../../schema/watch.ts";
import { CombatError } from "../../shared/combat-error.ts";
import type { SpawnOptions } from "../config/combat.ts";
import type { World } from "../world/world.ts";
import { lookUp, parse, resistance, size } from "../config/validate.ts";
import { register } from "./lifecycle.ts";

export function spawn(
  world: World,
  options: SpawnOptions,
  unit: Unit = new (world.rules.unit ?? Unit)(),
): Unit {
  check(world, options, unit);
  world.mirror.addUnit(unit, options.id ?? freshId(world), options);
  register(world, unit);
  const { id, kind, owner, team, x, y, radius, hp, maxHp } = unit;
  world.emit({ type: "spawn", seq: 0, at: 0, unit: id, kind, owner, team, x, y, radius, hp, maxHp });
  return unit;
}

/** The checks that the format of the options cannot make, because they depend on the fight. */
function check(world: World, { id, radius, attacks = [], resist = {} }: SpawnOptions, unit: Unit): void {
  const { rules, bodies } = world;
  if (!(unit instanceof Unit))
    throw new CombatError("spawn.instance: expected a `Unit`; make your class with `Unit.extend`");
  if (isWatched(unit))
    throw new CombatError(`spawn.instance: it is in the fight as "${unit.id}"; pass a new instance`);
  if (id !== undefined && bodies.has(id)) {
    throw new CombatError(
      `spawn.id: there is already a unit "${id}"; remove it first, or check with \`unit(id)\``,
    );
  }
  if (bodies.size >= rules.limits.units) {
    throw new CombatError(
      `limits.units: there are already ${bodies.size} units; remove the dead, or raise the limit`,
    );
  }
  if (radius === undefined) parse(size, unit.radius, "spawn.instance.radius");
  attacks.forEach((attack, i) => lookUp(rules.attacks, "attacks", attack, `spawn.attacks.${i}`));
  for (const [damageType, fraction] of Object.entries(resist))
    parse(resistance, fraction, `spawn.resist.${damageType}`);
}

/** The id is made from the `seq` of the unit's `spawn` event, so that no id is given twice. */
function freshId(world: World): string {
  let id = `u${world.seq + 1}`;
  while (world.bodies.has(id)) id += "_";
  return id;
}
