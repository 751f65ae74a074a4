import { along, distance } from "../../shared/geometry.ts";
import { isAmong, teamsHostile } from "../../shared/sides.ts";
import { roundUp, type Trajectory } from "../../shared/trajectory.ts";
import type { UnitView } from "../picture.ts";
import type { Live } from "../scene/live.ts";
import type { SceneProjectile } from "../scene/projectile.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import { BroadPhase, type Box } from "./broad-phase.ts";

/** The stretch of a flight from time `from` to the scene's time, and a box around it. */
interface Stretch {
  readonly projectile: SceneProjectile;
  readonly from: number;
  readonly box: Box;
}

/** Is told of a unit that a projectile has touched and passes through, because of the side that the unit is on. */
type OnSpared = (projectile: SceneProjectile, unit: SceneUnit, at: number) => void;

/** Gives each projectile an impact for each drawn unit that it has touched since it was last swept. */
export function sweep(scene: Scene, projectiles: readonly SceneProjectile[], onSpared: OnSpared): void {
  const { time, latestServerTime } = scene;
  const stretches: Stretch[] = [];
  for (const projectile of projectiles) {
    const { trajectory, sweptTo, target } = projectile;
    // The server has already told of the contacts that it found itself.
    const from = projectile.isFlownByServer ? Math.max(sweptTo, latestServerTime) : sweptTo;
    projectile.sweptTo = Math.max(from, time);
    if (from > Math.min(time, trajectory.spentAt)) continue;

    // A jump of a chain can strike only its target, however it flies.
    const strikes = trajectory.flight.jump ? "target" : trajectory.motion.strikes;
    switch (strikes) {
      case "path":
        stretches.push({ projectile, from, box: boxAround(trajectory, from, time) });
        break;
      case "target":
        if (target) addContacts(scene, projectile, [target], from, time);
        break;
      case "ground":
        break;
      default:
        strikes satisfies never;
    }
  }
  if (stretches.length === 0) return;

  const broadPhase = indexUnits(scene, stretches);
  for (const { projectile, from, box } of stretches)
    addContacts(scene, projectile, broadPhase.near(box), from, time, onSpared);
}

function boxAround(trajectory: Trajectory, from: number, to: number): Box {
  const start = along(trajectory, trajectory.flight.angle, trajectory.sweptFrom(from));
  const end = trajectory.tipAt(to, undefined);
  const { radius } = trajectory;
  return {
    minX: Math.min(start.x, end.x) - radius,
    minY: Math.min(start.y, end.y) - radius,
    maxX: Math.max(start.x, end.x) + radius,
    maxY: Math.max(start.y, end.y) + radius,
  };
}

/** Each living unit is a circle that also covers where it was when the stretches started. */
function indexUnits({ units, previousTime }: Scene, stretches: readonly Stretch[]): BroadPhase<SceneUnit> {
  let earliest = previousTime;
  let widths = 0;
  for (const { from, box } of stretches) {
    earliest = Math.min(earliest, from);
    widths += Math.max(box.maxX - box.minX, box.maxY - box.minY);
  }
  const broadPhase = new BroadPhase<SceneUnit>(widths / stretches.length);
  const before = { x: 0, y: 0 };
  for (const unit of units.shown) {
    const { drawn, path } = unit;
    if (!drawn.alive) continue;
    const moved = Math.max(
      distance(drawn, path.positionAt(earliest, before)),
      distance(drawn, path.positionAt(previousTime, before)),
    );
    broadPhase.add(unit, drawn.x, drawn.y, drawn.radius + moved);
  }
  return broadPhase;
}

/** Sides are checked only with `onSpared`. A projectile that follows one unit needs no check. */
function addContacts(
  scene: Scene,
  projectile: SceneProjectile,
  candidates: readonly SceneUnit[],
  from: number,
  to: number,
  onSpared?: OnSpared,
): void {
  const { trajectory } = projectile;
  const contacts: { at: number; unit: SceneUnit }[] = [];
  for (const unit of candidates) {
    const { drawn, path } = unit;
    if (!drawn.alive || projectile.touched?.has(unit)) continue;
    const at = trajectory.contact(path.positionAt(from), path.positionAt(to), drawn.radius, from, to);
    if (at < Infinity && !scene.isIntangible(unit, at)) contacts.push({ at, unit });
  }
  const depthOf = ({ drawn }: SceneUnit) => trajectory.entryDistance(drawn);
  contacts.sort((a, b) => a.at - b.at || depthOf(a.unit) - depthOf(b.unit));
  for (const { at, unit } of contacts) {
    (projectile.touched ??= new Set()).add(unit);
    const { id } = unit.drawn;
    const time = Math.min(roundUp(at), Math.floor(to));
    if (onSpared && !canHit(projectile, unit.drawn, scene.live?.hostile)) onSpared(projectile, unit, time);
    else if (!projectile.impacts.some((impact) => impact.target === id)) projectile.addImpact(time, id, unit);
  }
}

/** A projectile keeps the side that it was fired for, whatever has become of its shooter. */
function canHit(projectile: SceneProjectile, target: UnitView, hostile: Live["hostile"]): boolean {
  const { trajectory, shooter, team } = projectile;
  if (target.id === trajectory.flight.source) return false;
  const isHostile = (shooter && hostile?.(shooter, target)) ?? teamsHostile(team, target.team);
  return isAmong(trajectory.flight.targets ?? "enemies", isHostile);
}
