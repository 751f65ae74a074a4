import type { ZoneArea } from "../../protocol/events.ts";
import { roundAngle, roundFlight } from "../../protocol/precision.ts";
import type { Snapshot, StatusSnapshot, SwingSnapshot, UnitSnapshot } from "../../protocol/snapshot.ts";
import { beamLength } from "../../shared/flight/launch.ts";
import type { Trajectory } from "../../shared/flight/trajectory.ts";
import type { Writable } from "../../shared/writable.ts";
import type { Body } from "../model/body.ts";
import type { ActiveStatus } from "../model/status.ts";
import type { ActiveSwing } from "../model/swing.ts";
import type { World } from "../world/world.ts";

// Plain copies of the engine's own data. They hold the whole fight, whatever the schema leaves out.

export function snapshotOfFight(world: World): Snapshot {
  const { now, seq } = world;
  const units = Array.from(world.bodies.values(), (body) => snapshotOfBody(world, body));
  const zones = areasOfZones(world);
  return {
    now,
    seq,
    units,
    projectiles: trajectories(world).map(({ flight }) => roundFlight(flight)),
    ...(zones.length > 0 && { zones }),
  };
}

/**
 * The trajectories of the projectiles in flight. Instant projectiles are left out, because they end in the ms of their
 * launch.
 */
export function trajectories(world: World): Trajectory[] {
  const found = [];
  for (const { trajectory } of world.projectiles.values())
    if (!trajectory.motion.instant) found.push(trajectory);
  return found;
}

export function areasOfZones(world: World): ZoneArea[] {
  return Array.from(world.zones.values(), ({ area }) => area);
}

export function snapshotOfBody(world: World, body: Body): UnitSnapshot {
  const { id, team, owner, radius, x, y, hp, maxHp, alive, swing, statuses } = body;
  const { kind } = body.unit;
  const snapshot: Writable<UnitSnapshot> = { id, kind, team, owner, radius, x, y, hp, maxHp, alive };
  if (swing && world.now < swing.state.endAt) snapshot.swing = snapshotOfSwing(swing);
  if (statuses?.size)
    snapshot.statuses = Array.from(statuses, ([name, status]) => [name, snapshotOfStatus(status)]);
  return snapshot;
}

function snapshotOfStatus({ body, rule, state, shield }: ActiveStatus): StatusSnapshot {
  const { stacks, since, until } = state;
  return { stacks, until, shield, since, ...(rule.guard && { angle: roundAngle(body.fighter.facing) }) };
}

function snapshotOfSwing({ attack, source, state: swing }: ActiveSwing): SwingSnapshot {
  const { id, startAt, charge } = swing;
  const beam = beamLength(attack, source.body.radius);
  return {
    id,
    attack: attack.name,
    kind: attack.kind,
    angle: roundAngle(swing.angle),
    at: startAt,
    hitMs: swing.hitAt.map((time) => time - startAt),
    durationMs: swing.endAt - startAt,
    target: swing.aim.target ?? "",
    ...(charge && { chargeFromMs: charge.fromAt - startAt, chargeFullMs: charge.fullAt - startAt }),
    ...(attack.channel && { channel: true }),
    ...(swing.isReleased && { released: true }),
    ...(beam !== undefined && { beam }),
  };
}
