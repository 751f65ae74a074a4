import { ArraySchema, MapSchema } from "@colyseus/schema";
import type { ZoneArea } from "../../protocol/events.ts";
import { roundAngle } from "../../protocol/precision.ts";
import { Projectile, type CombatState, type Unit } from "../../schema/index.ts";
import { releaseEntry, setEntry } from "../../schema/maps.ts";
import { Status } from "../../schema/status.ts";
import { Swing } from "../../schema/swing.ts";
import { CombatZone } from "../../schema/zone.ts";
import type { Flight } from "../../shared/flight.ts";
import type { Point } from "../../shared/geometry.ts";
import type { ActiveSwing } from "../attacks/swing.ts";
import type { SpawnOptions } from "../combat.ts";
import type { ActiveStatus } from "../statuses/statuses.ts";
import type { Body } from "../units/body.ts";
import { ReusedEntries, type Entry } from "./reused-entries.ts";

/** The fields that a body and its unit have under the same name. */
export type PlainField = "x" | "y" | "radius" | "attackSpeed" | "hp" | "maxHp" | "alive";

/** The only code that writes to the schema. The rules change the engine's own data, and then call it. */
export class StateWriter {
  readonly state: CombatState;
  /** Swings, cooldowns, projectiles and zones stay out of the state. */
  readonly isLean: boolean;
  readonly #projectiles: ReusedEntries<Projectile>;
  #zones: ReusedEntries<CombatZone> | undefined;

  /** Projectiles and zones that are in `state` are dropped, because the engine has no record of them. */
  constructor(state: CombatState, isLean = false) {
    this.state = state;
    this.isLean = isLean;
    this.#projectiles = new ReusedEntries(state.projectiles, () => new Projectile());
    if (state.zones) this.#zones = new ReusedEntries(state.zones, () => new CombatZone());
  }

  time(now: number): void {
    this.state.now = now;
  }

  seq(seq: number): void {
    this.state.seq = seq;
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

  removeUnit(body: Body): void {
    releaseEntry(this.state.units, body.id);
  }

  field(body: Body, field: PlainField): void {
    Object.assign(body.unit, { [field]: body[field] });
  }

  position({ unit, x, y }: Body): void {
    unit.x = x;
    unit.y = y;
  }

  /** By difference, as for HP. */
  shift({ unit }: Body, by: Point): void {
    unit.x += by.x;
    unit.y += by.y;
  }

  health({ unit, alive, hp, maxHp }: Body): void {
    unit.alive = alive;
    unit.hp = hp;
    unit.maxHp = maxHp;
  }

  /** By difference, so that a write to `unit.hp` that has yet to be read is not lost. */
  hpChange(body: Body, by: number): void {
    body.unit.hp += by;
  }

  moveSpeed(body: Body, moveSpeed: number): void {
    body.unit.moveSpeed = moveSpeed;
  }

  cooldown(body: Body, attack: string, readyAt: number): void {
    // A lean unit has the map only if the game gave it one, and that must not hold a stale time.
    if (this.isLean && !body.unit.readyAt?.has(attack)) return;
    setEntry((body.unit.readyAt ??= new MapSchema()), attack, readyAt);
  }

  status({ body, rule, stacks, since, until, shield }: ActiveStatus): void {
    const statuses = (body.unit.statuses ??= new MapSchema());
    let synced = statuses.get(rule.name);
    if (!synced) setEntry(statuses, rule.name, (synced = new Status()));
    synced.stacks = stacks;
    synced.until = until;
    synced.shield = shield;
    synced.since = until - since === rule.durationMs ? undefined : since;
    if (rule.guard) synced.angle = body.facing;
  }

  removeStatus(body: Body, name: string): void {
    if (body.unit.statuses) releaseEntry(body.unit.statuses, name);
  }

  swing(body: Body, swing: ActiveSwing): void {
    if (this.isLean) return;
    const { attack, startAt, charge } = swing;
    const synced = (body.unit.swing ??= new Swing());
    synced.id = swing.id;
    synced.attack = attack.name;
    synced.kind = attack.kind;
    synced.at = startAt;
    synced.durationMs = swing.endAt - startAt;
    synced.angle = roundAngle(swing.angle);
    synced.target = swing.aim.target?.id ?? "";
    synced.chargeFromMs = charge && charge.fromAt - startAt;
    synced.chargeFullMs = charge && charge.fullAt - startAt;
    synced.channel = attack.channel && true;
    synced.released = swing.isReleased || undefined;
    synced.beam = swing.beam;
    const hitMs = swing.hitAt.map((time) => time - startAt);
    const { syncedHitMs } = body;
    if (hitMs.length === syncedHitMs.length && hitMs.every((ms, i) => ms === syncedHitMs[i])) return;
    body.syncedHitMs = hitMs;
    synced.hitMs.clear();
    synced.hitMs.push(...hitMs);
  }

  /** Cuts the unit's latest swing short, if it is still under way. */
  endSwing(body: Body, now: number): void {
    const synced = body.unit.swing;
    if (synced) synced.durationMs = Math.min(synced.durationMs, now - synced.at);
  }

  addProjectile(flight: Flight): Entry<Projectile> | undefined {
    return this.isLean ? undefined : this.#projectiles.add(flight, fillProjectile);
  }

  removeProjectile(entry: Entry<Projectile>): void {
    this.#projectiles.remove(entry);
  }

  addZone(area: ZoneArea): Entry<CombatZone> | undefined {
    if (this.isLean) return undefined;
    this.#zones ??= new ReusedEntries(
      (this.state.zones = new MapSchema<CombatZone>()),
      () => new CombatZone(),
    );
    return this.#zones.add(area, fillZone);
  }

  removeZone(entry: Entry<CombatZone>): void {
    this.#zones!.remove(entry);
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
}

function fillZone(zone: CombatZone, area: ZoneArea): void {
  zone.assign(area);
  zone.follows = area.follows;
}
