import type { MapSchema } from "@colyseus/schema";
import type { SpawnOptions } from "../engine/config/combat.ts";
import type { HostedFight } from "../engine/hosting.ts";
import type { Unsynced } from "../engine/units/unsynced.ts";
import { Unit } from "../schema/index.ts";
import { deleteEntry } from "../schema/maps.ts";
import { isWatched } from "../schema/watch.ts";
import { CombatError } from "../shared/combat-error.ts";
import type { EncoderInternals } from "./internals.ts";
import { renumberRestored } from "./ref-ids.ts";
import type { Sessions } from "./sessions.ts";
import { fieldNamesOf, unitClasses, type UnitClass } from "./unit-classes.ts";

/** What a reload needs besides the state that Colyseus restores, as JSON. */
export interface SavedFight {
  /** Colyseus restores every unit as a plain `Unit`, without the game's own fields. */
  readonly units: readonly { readonly id: string; readonly className: string; readonly ownFields: object }[];
  readonly unsynced: readonly Unsynced[];
  readonly sessionIds: readonly string[];
}

/** Carries a fight across a reload in devMode, after which Colyseus runs `onCreate` and each `onJoin` again. */
export class DevReload {
  readonly #fight: HostedFight;
  readonly #sessions: Sessions;
  /** Called when units have new instances, so that clients are sent them afresh. */
  readonly #onInstancesChanged: () => void;
  /** The units that `onCreate` spawned before the state was restored. The game may still hold them. */
  #created: MapSchema<Unit> | undefined;
  /** The ids of the restored units that the game has not spawned again. */
  readonly #unclaimed = new Set<string>();

  constructor(fight: HostedFight, sessions: Sessions, onInstancesChanged: () => void) {
    this.#fight = fight;
    this.#sessions = sessions;
    this.#onInstancesChanged = onInstancesChanged;
  }

  save(): SavedFight {
    this.#fight.settle();
    const baseFields = new Set(fieldNamesOf(Unit));
    const units = Array.from(this.#fight.state.units.values(), (unit) => ({
      id: unit.id,
      className: unit.constructor.name,
      ownFields: Object.fromEntries(Object.entries(unit.toJSON()).filter(([name]) => !baseFields.has(name))),
    }));
    return { units, unsynced: this.#fight.saveUnsynced(), sessionIds: this.#sessions.ids() };
  }

  /** Call it before the fight moves to a copy of its state. */
  keepCreatedUnits(): void {
    this.#created ??= this.#fight.state.units;
  }

  /** Call it once the fight is in the restored state. */
  restore({ units, unsynced, sessionIds }: SavedFight, encoder: EncoderInternals): void {
    const fight = this.#fight;
    const classes = [fight.unitClass, ...unitClasses().reverse()];
    for (const { id, className, ownFields } of units) {
      const created = this.#created?.get(id);
      if (created) deleteEntry(this.#created!, id);
      else this.#unclaimed.add(id);
      try {
        const type = classOf(className, Object.keys(ownFields), classes) ?? fight.unitClass;
        fight.replaceInstance(id, created ?? new type(), ownFields);
      } catch (cause) {
        fight.report(
          new CombatError(`devMode: could not restore the fields of "${id}": ${String(cause)}`, { cause }),
        );
      }
    }
    fight.restoreUnsynced(unsynced);
    relinkCopies(encoder, fight.state.units);
    renumberRestored(encoder);
    // Colyseus keeps seats for the clients, but they may never come back.
    for (const sessionId of sessionIds) this.#sessions.add(sessionId);
    this.#onInstancesChanged();
  }

  /**
   * Returns the restored unit that a call of `spawn` stands for, if there is one. If an `instance` is given, it becomes
   * that unit.
   */
  claim(options: SpawnOptions | undefined, instance: Unit | undefined): Unit | undefined {
    if (this.#unclaimed.size === 0) return undefined;
    const id = options?.id ?? this.#unclaimedUnitOf(options?.owner, options?.kind);
    const body = id === undefined ? undefined : this.#fight.observer.bodies.get(id);
    if (id === undefined || !this.#unclaimed.delete(id) || !body) return undefined;
    if (instance === undefined) return body.unit;
    // `spawn` says what is wrong with such an instance.
    if (!(instance instanceof Unit) || isWatched(instance)) return undefined;
    this.#fight.replaceInstance(id, instance, {});
    this.#onInstancesChanged();
    return instance;
  }

  /**
   * If `onJoin` lets the plugin choose its units' ids, it gets the restored units back in the order in which they were
   * spawned.
   */
  #unclaimedUnitOf(owner: string | undefined, kind: string | undefined): string | undefined {
    if (owner === undefined || !this.#sessions.hasRunningHooks(owner)) return undefined;
    for (const { id, unit } of this.#fight.observer.bodiesOf(owner))
      if (this.#unclaimed.has(id) && (kind ?? unit.kind) === unit.kind) return id;
    return undefined;
  }
}

/** Where the game's own state also held a unit, Colyseus has restored a separate copy. This puts the unit back there. */
function relinkCopies({ root }: EncoderInternals, units: MapSchema<Unit>): void {
  for (const { ref: copy, parent } of Object.values(root.changeTrees)) {
    const unit = copy instanceof Unit ? units.get(copy.id) : undefined;
    if (!unit || unit === copy) continue;
    if (Symbol.iterator in parent!) {
      // A map or an array. It may be from another copy of @colyseus/schema.
      const collection = parent as MapSchema<unknown>;
      for (const [key, value] of [...collection.entries()]) {
        if (value !== copy) continue;
        if (typeof key === "string") collection.set(key, unit);
        else Reflect.set(collection, key, unit);
      }
    } else {
      for (const name of fieldNamesOf(parent!.constructor))
        if (Reflect.get(parent!, name) === copy) Reflect.set(parent!, name, unit);
    }
  }
}

/** Class names need not be unique, so a class that has all the saved fields is preferred. */
function classOf(
  name: string,
  fields: readonly string[],
  classes: readonly UnitClass[],
): UnitClass | undefined {
  const named = classes.filter((type) => type.name === name && type !== Unit);
  return named.find((type) => fields.every((field) => fieldNamesOf(type).includes(field))) ?? named[0];
}
