import type { CooldownState } from "../../shared/fighter/state.ts";
import { withNumbers, type StatusNumbers } from "../config/status.ts";
import type { Body } from "../model/body.ts";
import type { Source } from "../model/hit.ts";
import { livingSource } from "../world/sources.ts";
import type { World } from "../world/world.ts";
import { readMoveSpeed } from "./game-writes.ts";

/** What the engine knows of a unit and the state does not, as JSON. */
export interface Unsynced {
  readonly id: string;
  /** The state never holds magazines, and a lean state holds no cooldowns either. */
  readonly cooldowns: readonly (readonly [attack: string, CooldownState])[];
  /** It cannot be worked out from `unit.moveSpeed`, which a status may have made 0. */
  readonly baseMoveSpeed: number;
  readonly statusNumbers: readonly (readonly [status: string, StatusNumbers])[];
  readonly statusSources: readonly (readonly [status: string, SavedSource])[];
}

interface SavedSource extends Pick<Source, "id" | "owner" | "team" | "damageDealt"> {
  readonly isInFight: boolean;
  /** The unit is still in the life in which it applied the status. */
  readonly isLiving: boolean;
}

export function saveUnsynced(world: World): Unsynced[] {
  return Array.from(world.bodies.values(), ({ id, fighter: { baseMoveSpeed, cooldowns }, statuses }) => ({
    id,
    baseMoveSpeed,
    cooldowns: [...(cooldowns ?? [])],
    statusNumbers: [...(statuses ?? [])].flatMap(([name, { rule }]) =>
      rule.numbers ? [[name, rule.numbers] as const] : [],
    ),
    statusSources: [...(statuses ?? [])].flatMap(([name, { source }]) =>
      source ? [[name, saveSource(source)] as const] : [],
    ),
  }));
}

function saveSource(source: Source): SavedSource {
  const { id, owner, team, damageDealt, body } = source;
  const [isInFight, isLiving] = [body?.removed === false, livingSource(source) !== undefined];
  return { id, owner, team, damageDealt, isInFight, isLiving };
}

/**
 * Restores saved data to the bodies that have the same ids. If the state has the end of a cooldown, that value wins.
 */
export function restoreUnsynced(world: World, units: readonly Unsynced[]): void {
  for (const { id, baseMoveSpeed, cooldowns, statusNumbers, statusSources } of units) {
    const body = world.bodies.get(id);
    if (!body) continue;
    const { fighter } = body;
    for (const [name, numbers] of statusNumbers) restoreNumbers(body, name, numbers);
    fighter.baseMoveSpeed = baseMoveSpeed;
    readMoveSpeed(world, body);
    for (const [attack, saved] of cooldowns) {
      const { readyAt } = fighter.cooldowns?.get(attack) ?? saved;
      (fighter.cooldowns ??= new Map()).set(attack, { ...saved, readyAt });
    }
    for (const [name, saved] of statusSources) {
      const status = body.statuses?.get(name);
      if (status) status.source = restoreSource(world, saved);
    }
    world.fighterNotices.tellNewOwner(body);
  }
}

/**
 * The status's definition may have been edited before the reload, and may no longer have a `damage` or a `heal` to
 * replace.
 */
function restoreNumbers({ fighter, statuses }: Body, name: string, numbers: StatusNumbers): void {
  const status = statuses?.get(name);
  if (!status) return;
  const { damage, heal } = status.rule;
  const old = status.state;
  status.rule = withNumbers(status.rule, {
    ...numbers,
    damage: damage === undefined ? undefined : numbers.damage,
    heal: heal === undefined ? undefined : numbers.heal,
  });
  status.state = { ...old, rule: status.rule };
  fighter.statuses = fighter.statuses.map((other) => (other === old ? status.state : other));
}

function restoreSource(world: World, { isInFight, isLiving, ...source }: SavedSource): Source {
  const body = isInFight ? world.bodies.get(source.id) : undefined;
  return { ...source, body, life: body && isLiving ? body.life : -1 };
}
