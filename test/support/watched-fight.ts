import { CombatView } from "colyseus-combat/client";
import { combatRoom } from "./combat-room.ts";
import { told } from "./fight.ts";
import { Pace } from "./pace.ts";
import { expectingErrors, simulated } from "./simulated.ts";

/** A copy of what a view draws. */
export function pictureOf(view) {
  const byId = (map, copy) => Object.fromEntries([...map].map(([id, item]) => [id, copy(item)]));
  return {
    time: view.time,
    units: byId(view.units, (unit) => ({
      ...unit,
      swing: unit.swing && { ...unit.swing },
      statuses: byId(unit.statuses, (status) => ({ ...status })),
      cooldowns: byId(unit.cooldowns, (cooldown) => ({ ...cooldown })),
    })),
    projectiles: byId(view.projectiles, (projectile) => ({ ...projectile })),
    zones: byId(view.zones, (zone) => ({ ...zone })),
  };
}

/** Films a view: each `shoot` updates it, and keeps its picture and the events that it emitted. */
export function film(view) {
  const frames = [];
  let events = [];
  view.on("*", (event) => events.push(event));
  const matches = (type, fields) => (event) =>
    event.type === type && Object.entries(fields).every(([key, value]) => event[key] === value);
  return {
    view,
    frames,
    shoot(clock) {
      view.update(clock);
      frames.push({ clock, events, ...pictureOf(view) });
      events = [];
      return frames.at(-1);
    },
    shown: (...types) =>
      frames.flatMap((frame) => frame.events).filter(({ type }) => !types.length || types.includes(type)),
    /** The first frame with such an event. Throws if there is none. */
    frameOf(type, fields = {}) {
      const frame = frames.find((frame) => frame.events.some(matches(type, fields)));
      if (!frame) throw new Error(`no ${type} ${JSON.stringify(fields)} was shown`);
      return frame;
    },
  };
}

/**
 * A simulated room, and the view of a client whose session id is "me". It has run for a second. `prepare` is given
 * the room, the SDK's room and the view as soon as they exist.
 */
export async function watchedFight(
  options,
  units,
  {
    link = "broadband",
    fps = 60,
    view = {},
    seed = 1,
    tickRate = 30,
    patchMs = 50,
    warmUpMs = 1000,
    prepare,
  } = {},
) {
  const inputs = [];
  const hooks = {
    beforeStep: () => {},
    afterFrame: () => {},
    clockRate: 1,
    set isHidden(isHidden) {
      connection.hide(isHidden ? Infinity : 0);
    },
  };
  let server, pace, camera;
  const { rules, onError } = expectingErrors(options);
  class Watched extends combatRoom(rules) {
    patchRate = patchMs;
    autoDispose = false;
    /** The game's own route for an order: it waits for the next tick, as an input frame does. */
    messages = { input: (_client, order) => inputs.push(order) };

    onCreate() {
      server = told(this.plugins.combat, units);
      const tick = (dtMs) => {
        hooks.beforeStep(dtMs);
        for (const order of inputs.splice(0)) server.combat.attack(order);
        server.combat.step(dtMs);
      };
      pace = new Pace(this, tick, tickRate);
    }

    onDrop(client) {
      return this.allowReconnection(client, 60);
    }
  }
  const sim = await simulated(Watched, { seed, fps, onError });
  const play = (sdkRoom) => {
    camera = film(new CombatView(sdkRoom, view));
    prepare?.({ room: sim.room, sdkRoom, view: camera.view, hooks });
    requestAnimationFrame(function frame(now) {
      requestAnimationFrame(frame);
      hooks.afterFrame(camera.shoot(now * hooks.clockRate));
    });
    return camera.view;
  };
  const connection = await sim.join({ sessionId: "me", link, view: play });
  await sim.run(Math.max(warmUpMs - sim.now, 0));
  if (warmUpMs > 0) camera.frames.length = 0;
  return {
    ...server,
    ...camera,
    sim,
    room: sim.room,
    pace,
    connection,
    hooks,
    sendInput: (order) => connection.room.send("input", order),
    /** Another client, with no view. */
    join: (sessionId, link) => sim.join({ sessionId, link, view: false }),
    run: (ms) => sim.run(ms),
  };
}
