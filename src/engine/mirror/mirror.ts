import { ArraySchema, MapSchema } from "@colyseus/schema";
import type { CombatEvent, CombatEvents, DamageEvent, HealEvent, ZoneArea } from "../../protocol/events.ts";
import { roundAngle } from "../../protocol/precision.ts";
import { Projectile, type CombatState, type Unit } from "../../schema/index.ts";
import { releaseEntry, setEntry } from "../../schema/maps.ts";
import { Status as SyncedStatus } from "../../schema/status.ts";
import { Swing as SyncedSwing } from "../../schema/swing.ts";
import { CombatZone } from "../../schema/zone.ts";
import type { Flight } from "../../shared/flight/flight.ts";
import { beamLength } from "../../shared/flight/launch.ts";
import type { Point } from "../../shared/geometry.ts";
import type { MovingState } from "../../shared/movement/stepper.ts";
import type { SpawnOptions } from "../config/combat.ts";
import type { Body } from "../model/body.ts";
import type { ActiveProjectile } from "../model/projectile.ts";
import type { ActiveSwing } from "../model/swing.ts";
import type { ActiveZone } from "../model/zone.ts";
import { ReusedEntries } from "./reused-entries.ts";

/** The fields that a body and its unit have under the same name. */
export type PlainField = "x" | "y" | "radius" | "attackSpeed" | "hp" | "maxHp" | "alive";

/** The engine's records that the schema has copies of, by id. */
interface Records {
  readonly bodies: ReadonlyMap<string, Body>;
  readonly projectiles: ReadonlyMap<number, ActiveProjectile>;
  readonly zones: ReadonlyMap<number, ActiveZone>;
}

/**
 * The one place that copies the fight to the schema. The rules change the engine's records and raise events, and
 * `receive` works out from each event what to copy. The other methods are for the few changes that have no event.
 */
export class Mirror {
  readonly state: CombatState;
  /** Swings, cooldowns, projectiles and zones stay out of the state. */
  readonly isLean: boolean;
  readonly #records: Records;
  readonly #projectiles: ReusedEntries<Projectile>;
  #zones: ReusedEntries<CombatZone> | undefined;

  /** Projectiles and zones that are in `state` are dropped, because the engine has no record of them. */
  constructor(records: Records, state: CombatState, isLean = false) {
    this.#records = records;
    this.state = state;
    this.isLean = isLean;
    this.#projectiles = new ReusedEntries(state.projectiles, Projectile);
    if (state.zones) this.#zones = new ReusedEntries(state.zones, CombatZone);
  }

  time(now: number): void {
    this.state.now = now;
  }

  seq(seq: number): void {
    this.state.seq = seq;
  }

  /** Call it for each event, once the records are as the event says. */
  receive(event: CombatEvent): void {
    const { bodies, projectiles, zones } = this.#records;
    this.state.seq = event.seq;
    switch (event.type) {
      case "damage":
      case "heal":
        return this.#hpChange(bodies.get(event.target)!, event);
      case "maxHp":
      case "revive":
        return this.health(bodies.get(event.unit)!);
      case "death":
        return this.#death(bodies.get(event.unit)!, event.at);
      case "status":
        return this.status(bodies.get(event.unit)!, event.status);
      case "swing":
      case "aim":
      case "release":
      case "cancel":
        return this.#action(bodies.get(event.unit), event);
      case "launch":
        return this.#addProjectile(projectiles.get(event.id)!);
      case "land":
        return this.#projectiles.remove(projectiles.get(event.projectile)!.entry);
      case "zone":
        return this.#addZone(zones.get(event.id)!);
      case "zoneEnd":
        return this.#zones?.remove(zones.get(event.zone)!.entry);
    }
  }

  /** A field that `options` leaves out keeps the value that the instance has. */
  addUnit(unit: Unit, id: string, options: SpawnOptions): void {
    const { hp, maxHp = hp, x, y, attacks, resist } = options;
    const { kind = unit.kind, owner = unit.owner, team = unit.team, radius = unit.radius } = options;
    unit.assign({ id, kind, owner, team, x, y, radius, hp, maxHp, alive: true });
    // An instance that has fought before starts afresh.
    unit.swing = unit.readyAt = unit.statuses = undefined;
    if (attacks) unit.attacks = new ArraySchema(...attacks);
    if (resist) {
      unit.resist = new MapSchema();
      for (const [damageType, fraction] of Object.entries(resist))
        setEntry(unit.resist, damageType, fraction);
    }
    setEntry(this.state.units, id, unit);
  }

  /** The game may keep the instance, so it is left with no statuses and no swing under way. */
  removeUnit(body: Body, now: number): void {
    for (const name of [...(body.unit.statuses?.keys() ?? [])]) this.status(body, name);
    this.endSwing(body, now);
    releaseEntry(this.state.units, body.id);
  }

  field(body: Body, field: PlainField): void {
    Object.assign(body.unit, { [field]: field === "attackSpeed" ? body.fighter[field] : body[field] });
  }

  position({ unit, x, y }: Body): void {
    unit.x = x;
    unit.y = y;
  }

  /** Writes what the game's `step` has changed. It is read back as the game's own writes are. */
  movement({ unit }: Body, before: MovingState, after: MovingState, fields: readonly string[]): void {
    for (const name of ["x", "y", ...fields])
      if (after[name] !== before[name]) Reflect.set(unit, name, after[name]);
  }

  /**
   * Adds the difference and does not assign, so that a move which the game has written but the engine has not read is
   * kept.
   */
  shift({ unit }: Body, by: Point): void {
    unit.x += by.x;
    unit.y += by.y;
  }

  health({ unit, alive, hp, maxHp }: Body): void {
    unit.alive = alive;
    unit.hp = hp;
    unit.maxHp = maxHp;
  }

  /**
   * Writes the base speed. The field's setter multiplies it by the statuses' factor, as it does for the game's own
   * writes.
   */
  moveSpeed({ unit, fighter }: Body): void {
    unit.moveSpeed = fighter.baseMoveSpeed;
  }

  cooldown(body: Body, attack: string, readyAt: number): void {
    // A lean unit has the map only if the game gave it one, and that must not hold a stale time.
    if (this.isLean && !body.unit.readyAt?.has(attack)) return;
    setEntry((body.unit.readyAt ??= new MapSchema()), attack, readyAt);
  }

  /** Copies the status of that name, or its absence. */
  status(body: Body, name: string): void {
    const { unit, fighter } = body;
    const status = body.statuses?.get(name);
    this.moveSpeed(body);
    if (!status) return unit.statuses && releaseEntry(unit.statuses, name);
    const { stacks, since, until } = status.state;
    const statuses = (unit.statuses ??= new MapSchema());
    let synced = statuses.get(name);
    if (!synced) setEntry(statuses, name, (synced = new SyncedStatus()));
    synced.stacks = stacks;
    synced.until = until;
    synced.shield = status.shield;
    synced.since = until - since === status.rule.durationMs ? undefined : since;
    if (status.rule.guard) synced.angle = fighter.facing;
  }

  /** Cuts the unit's latest swing short, if it is still under way. */
  endSwing(body: Body, now: number): void {
    const synced = body.unit.swing;
    if (synced) synced.durationMs = Math.min(synced.durationMs, now - synced.at);
  }

  /**
   * Adds the difference and does not assign, so that a write to `unit.hp` which the engine has not read yet is kept.
   */
  #hpChange(body: Body, event: DamageEvent | HealEvent): void {
    body.unit.hp += event.type === "heal" ? event.amount : -event.amount;
    if (event.type === "damage" && event.absorbed > 0) this.#statusesWith(body, "shield");
  }

  #death(body: Body, at: number): void {
    body.unit.alive = false;
    this.endSwing(body, at);
  }

  #statusesWith(body: Body, part: "shield" | "guard"): void {
    for (const { rule } of body.statuses!.values()) if (rule[part]) this.status(body, rule.name);
  }

  /** The swing of a unit that has been removed may still be cancelled or turned. */
  #action(body: Body | undefined, event: CombatEvents["swing" | "aim" | "release" | "cancel"]): void {
    if (!body) return;
    if (body.defence.guards.length > 0) this.#statusesWith(body, "guard");
    if (
      this.isLean ||
      !body.swing ||
      body.swing.state.id !== (event.type === "swing" ? event.id : event.swing)
    )
      return;
    if (event.type === "cancel" && event.endAt === undefined) this.endSwing(body, event.at);
    else this.#swing(body, body.swing);
  }

  #swing(body: Body, { attack, state: swing }: ActiveSwing): void {
    const { startAt, charge } = swing;
    const synced = (body.unit.swing ??= new SyncedSwing());
    synced.id = swing.id;
    synced.attack = attack.name;
    synced.kind = attack.kind;
    synced.at = startAt;
    synced.durationMs = swing.endAt - startAt;
    synced.angle = roundAngle(swing.angle);
    synced.target = swing.aim.target ?? "";
    synced.chargeFromMs = charge && charge.fromAt - startAt;
    synced.chargeFullMs = charge && charge.fullAt - startAt;
    synced.channel = attack.channel && true;
    synced.released = swing.isReleased || undefined;
    synced.beam = beamLength(attack, body.radius);
    const hitMs = swing.hitAt.map((time) => time - startAt);
    const { syncedHitMs } = body;
    if (hitMs.length === syncedHitMs.length && hitMs.every((ms, i) => ms === syncedHitMs[i])) return;
    body.syncedHitMs = hitMs;
    synced.hitMs.clear();
    synced.hitMs.push(...hitMs);
  }

  /** An instant projectile is gone within its ms, so it is never in the state. */
  #addProjectile(projectile: ActiveProjectile): void {
    const { flight, motion } = projectile.trajectory;
    if (!this.isLean && !motion.instant) projectile.entry = this.#projectiles.add(flight, fillProjectile);
  }

  #addZone(zone: ActiveZone): void {
    if (this.isLean) return;
    this.#zones ??= new ReusedEntries((this.state.zones = new MapSchema<CombatZone>()), CombatZone);
    zone.entry = this.#zones.add(zone.area, fillZone);
  }
}

function fillProjectile(projectile: Projectile, flight: Flight): void {
  projectile.id = flight.id;
  projectile.source = flight.source;
  projectile.attack = flight.attack;
  projectile.motion = flight.motion as Projectile["motion"];
  projectile.at = flight.at;
  projectile.x = flight.x;
  projectile.y = flight.y;
  projectile.angle = flight.angle;
  projectile.speed = flight.speed;
  projectile.distance = flight.distance;
  projectile.target = flight.target;
  projectile.radius = flight.radius;
  projectile.pierce = flight.pierce;
  projectile.targets = flight.targets;
  projectile.claimant = flight.claimant;
  projectile.jump = flight.jump;
  projectile.continues = flight.continues;
}

function fillZone(zone: CombatZone, area: ZoneArea): void {
  zone.assign(area);
  zone.follows = area.follows;
  zone.blocksProjectiles = area.blocksProjectiles;
  zone.hidden = area.hidden;
}
