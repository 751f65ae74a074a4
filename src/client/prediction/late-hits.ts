import type { Cause } from "../../protocol/events.ts";
import { emitImpact } from "../scene/impact.ts";
import type { Scene } from "../scene/scene.ts";

/**
 * Fires the `impact` of each hit frame that is drawn before the server has said what came of it. Those of a predicted
 * swing, whose reach the view knows, are left to `own-hits.ts`.
 */
export function predictHitFrames(scene: Scene): void {
  const { time, latestServerTime } = scene;
  if (time <= latestServerTime) return;
  for (const swing of scene.swings.withImpacts.values()) {
    const { attacker, drawn } = swing;
    if (attacker.swing !== swing || swing.isPredicted || !swing.isForeseeable) continue;
    for (const [hit, impact] of swing.impacts.entries()) {
      if (impact.resolved || impact.predicted || impact.at <= latestServerTime || impact.at > time) continue;
      const target = scene.units.get(impact.target);
      if (target?.drawn.alive === false || impact.awaitsCue(scene)) continue;
      impact.predicted = true;
      const cause: Cause = { source: attacker.drawn.id, attack: drawn.attack, swing: drawn.id, hit };
      emitImpact(scene, cause, impact.at, swing.impactPoint(target), impact.target);
    }
  }
}
