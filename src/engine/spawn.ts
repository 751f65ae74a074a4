import { ArraySchema, MapSchema } from "@colyseus/schema";
import { CombatError } from "../shared/combat-error.ts";
import { Unit } from "../schema/index.ts";
import { setEntry } from "../schema/maps.ts";
import { isWatched } from "../schema/watch.ts";
import { resistance } from "./arguments.ts";
import type { SpawnOptions } from "./combat.ts";
import { enlist } from "./lifecycle.ts";
import { parse, size, unknownName } from "./validate.ts";
import type { World } from "./world.ts";

export function spawn(world: World, options: SpawnOptions, unit: Unit = new Unit()): Unit {
  check(world, options, unit);
  const { id = freshId(world), hp, maxHp = hp, x, y, attacks, resist } = options;
  const { kind = unit.kind, owner = unit.owner, team = unit.team, radius = unit.radius } = options;
  unit.assign({ id, kind, owner, team, x, y, radius, hp, maxHp, alive: true, moveSpeed: 1 });
  // An instance that has fought before starts afresh.
  unit.swing = unit.readyAt = unit.statuses = undefined;
  if (attacks) unit.attacks = new ArraySchema(...attacks);
  if (resist) {
    unit.resist = new MapSchema();
    for (const [damageType, fraction] of Object.entries(resist)) setEntry(unit.resist, damageType, fraction);
  }

  setEntry(world.state.units, id, unit);
  enlist(world, unit);
  world.emit({ type: "spawn", seq: 0, at: 0, unit: id, kind, owner, team, x, y, radius, hp, maxHp });
  return unit;
}

/** What the format of the options cannot tell. */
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
  attacks.forEach((attack, i) => {
    if (!rules.attacks.has(attack))
      throw unknownName(`spawn.attacks.${i}`, attack, "attacks", rules.attacks.keys());
  });
  for (const [damageType, fraction] of Object.entries(resist))
    parse(resistance, fraction, `spawn.resist.${damageType}`);
}

/** Built on the `seq` of its `spawn`, so that it is never given twice. */
function freshId(world: World): string {
  let id = `u${world.seq + 1}`;
  while (world.bodies.has(id)) id += "_";
  return id;
}
