import { ArraySchema, MapSchema } from "@colyseus/schema";
import type { SwingEvent } from "../../protocol/events.ts";
import type { CombatState, Unit } from "../../schema/index.ts";
import { deleteEntry, releaseEntry, setEntry } from "../../schema/maps.ts";
import { Status } from "../../schema/status.ts";
import { Swing } from "../../schema/swing.ts";
import type { Flight } from "../../shared/flight.ts";
import type { SpawnOptions } from "../combat.ts";
import type { ActiveStatus } from "../statuses/statuses.ts";
import type { Body } from "../units/body.ts";
import { ProjectileEntries, type ProjectileEntry } from "./projectile-entries.ts";

/** The fields that a body and its unit have under the same name. */
export type PlainField = "x" | "y" | "radius" | "attackSpeed" | "hp" | "maxHp" | "alive";

/** The only code that writes to the schema. The rules change the engine's own data, and then call it. */
export class StateWriter {
  readonly state: CombatState;
  readonly #projectiles: ProjectileEntries;

  /** Projectiles that are in `state` are dropped, because the engine has no record of them. */
  constructor(state: CombatState) {
    this.state = state;
    for (const key of [...state.projectiles.keys()]) deleteEntry(state.projectiles, key);
    this.#projectiles = new ProjectileEntries(state.projectiles);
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
    unit.assign({ id, kind, owner, team, x, y, radius, hp, maxHp, alive: true, moveSpeed: 1 });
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

  moveUnitTo(state: CombatState, body: Body): void {
    deleteEntry(this.state.units, body.id);
    setEntry(state.units, body.id, body.unit);
  }

  field(body: Body, field: PlainField): void {
    Object.assign(body.unit, { [field]: body[field] });
  }

  position({ unit, x, y }: Body): void {
    unit.x = x;
    unit.y = y;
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
    setEntry((body.unit.readyAt ??= new MapSchema()), attack, readyAt);
  }

  status({ body, rule, stacks, until, shield }: ActiveStatus): void {
    const statuses = (body.unit.statuses ??= new MapSchema());
    let synced = statuses.get(rule.name);
    if (!synced) setEntry(statuses, rule.name, (synced = new Status()));
    synced.stacks = stacks;
    synced.until = until;
    synced.shield = shield;
  }

  removeStatus(body: Body, name: string): void {
    if (body.unit.statuses) releaseEntry(body.unit.statuses, name);
  }

  swing(body: Body, event: SwingEvent): void {
    const synced = (body.unit.swing ??= new Swing());
    synced.id = event.id;
    synced.attack = event.attack;
    synced.kind = event.kind;
    const startAt = event.startAt ?? event.at;
    synced.at = startAt;
    synced.durationMs = event.endAt - startAt;
    synced.angle = event.angle;
    synced.target = event.target ?? "";
    const hitMs = event.hitAt.map((time) => time - startAt);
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

  addProjectile(flight: Flight): ProjectileEntry {
    return this.#projectiles.add(flight);
  }

  removeProjectile(entry: ProjectileEntry): void {
    this.#projectiles.remove(entry);
  }
}
