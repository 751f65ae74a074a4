import type { Change } from "./changes.ts";
import { emitImpact } from "./impact.ts";
import type { Scene } from "./scene.ts";

/** Whether a change that is due still waits for the game's cue. */
export function awaitsCue(scene: Scene, change: Change): boolean {
  if (change.type === "swingImpact")
    return !change.hit.flushed && change.impact.awaitsCue(scene, change.hit.target);
  if (change.type === "projectileImpact") return !change.impact.predicted && change.impact.awaitsCue(scene);
  return false;
}

/** Makes one change to the picture. */
export function applyChange(scene: Scene, change: Change): void {
  switch (change.type) {
    case "enter":
      return scene.units.showEnter(change.unit);
    case "leave":
      return scene.units.showLeave(change.unit);
    case "hp":
      for (const [status, share] of change.absorbed) status.shield -= share;
      return change.isLethal ? change.unit.showLife(0) : change.unit.showHpChange(change.by);
    case "death":
      return change.unit.showLife(0);
    case "revive":
      change.unit.showLife(change.hp);
      return change.unit.showPath(change.path, scene);
    case "teleport":
      return change.unit.showPath(change.path, scene);
    case "maxHp":
      return change.unit.showMaxHp(change.maxHp);
    case "status":
      return change.unit.showStatus(change.name, change.status, change.event?.seq);
    case "traits":
      return scene.units.showTraits(change.unit, change.traits);
    case "vitals":
      return change.unit.showVitals(change.vitals);
    case "swing":
      if (change.event && change.event.target !== change.event.unit)
        change.swing.attacker.showFacing(change.event.angle, change.event.seq);
      return change.swing.showStart(scene);
    case "aim":
      change.unit.showFacing(change.event.angle, change.event.seq);
      return change.swing?.showAim(scene, change.event);
    case "release":
      return change.swing.showRelease(scene, change.times);
    case "swingMiss":
      return change.swing.showBeamEnd(scene, change.event.point, change.event.impactAt ?? change.event.at);
    case "fields":
      change.unit.drawn.fields = change.fields;
      return;
    case "zone":
      return scene.zones.showStart(change.zone);
    case "zoneEnd":
      return scene.zones.showEnd(change.zone, change.event.at);
    case "cancel":
      return change.unit.showCancel(change.swingId);
    case "launch":
      return scene.projectiles.showLaunch(change.projectile, change.event === undefined);
    case "land":
      return scene.projectiles.showLand(change.projectile, change.event);
    case "swingImpact":
      return change.swing.showImpact(scene, change.impact, change.hit, change.target);
    case "projectileImpact":
      if (!change.impact.predicted) change.projectile.showImpact(scene, change.impact);
      return;
    case "bareImpact": {
      const { hit, target } = change;
      return emitImpact(scene, hit, hit.impactAt, hit.point ?? target!.drawn, hit.target, hit.flushed);
    }
    case "eventOnly":
      return;
    default:
      return change satisfies never;
  }
}
