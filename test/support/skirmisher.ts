import { CombatView } from "colyseus-combat/client";
import { enemiesInSight } from "../../demo/src/play/aim.ts";
import { FIGHTERS, type FighterKind } from "../../rooms/skirmish/fighters.ts";
import { along, angleTo } from "../../rooms/skirmish/geometry.ts";
import { HEIGHT, raycast, WIDTH } from "../../rooms/skirmish/map.ts";
import { movement } from "../../rooms/skirmish/movement.ts";

/** The client code of a skirmish player who roams about the middle of the map and attacks whoever is in sight. */
export const skirmisher = (fighter: FighterKind) => (room) => {
  let heading = 0;
  const view = new CombatView(room, { raycast, movement, input: () => along({ x: 0, y: 0 }, heading, 1) });
  const [attack] = FIGHTERS[fighter].attacks;
  let goal;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    const me = view.units.get(room.sessionId);
    const foe = me?.alive && enemiesInSight(view, me, raycast)[0];
    if (foe && me.cooldowns.get(attack)?.readyAt <= view.time)
      void view.attack({ attack, angle: angleTo(me, foe) });
    if (!goal || Math.random() < 0.01)
      goal = { x: WIDTH * (0.3 + 0.4 * Math.random()), y: HEIGHT * Math.random() };
    heading = me ? angleTo(me, goal) : 0;
    view.update(now);
  });
  return view;
};
