import { CombatView } from "colyseus-combat/client";
import { Driver } from "../../demo/src/play/driver.ts";
import { FIGHTERS, type FighterKind } from "../../rooms/skirmish/fighters.ts";
import { angleTo } from "../../rooms/skirmish/geometry.ts";
import { orderOf } from "../../rooms/skirmish/input.ts";
import { HEIGHT, WIDTH, raycast } from "../../rooms/skirmish/map.ts";
import { enemiesInSight } from "../../demo/src/play/aim.ts";

/**
 * The client code of a skirmish player who roams about the middle of the map and attacks whoever is in sight. It predicts
 * its moves and attacks with the demo's own driver.
 */
export const skirmisher = (fighter: FighterKind) => (room) => {
  const driver = new Driver(room);
  const view = new CombatView(room, {
    predict: true,
    raycast,
    position: ({ alive }) => (alive ? driver.position : undefined),
  });
  const [attack] = FIGHTERS[fighter].attacks;
  let goal;
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    const me = view.units.get(room.sessionId);
    const foe = me?.alive && enemiesInSight(view, me)[0];
    if (foe && !driver.order && me.cooldowns.get(attack)?.readyAt <= view.time) {
      const aim = { angle: Math.fround(angleTo(me, foe)), pointX: foe.x, pointY: foe.y };
      driver.order = { command: "attack", attack, aim, ...view.predict(orderOf(attack, aim)) };
    }
    if (!goal || Math.random() < 0.01)
      goal = { x: WIDTH * (0.3 + 0.4 * Math.random()), y: HEIGHT * Math.random() };
    const heading = me ? angleTo(me, goal) : 0;
    driver.update(now, { x: Math.cos(heading), y: Math.sin(heading) });
    view.update(now);
  });
  return view;
};
