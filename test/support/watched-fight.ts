import { CombatView } from "colyseus-combat/client";
import { combatRoom } from "./combat-room.ts";
import { told } from "./fight.ts";
import { LINKS } from "./links.ts";
import { createOffline } from "./offline-room.ts";
import { VirtualNet } from "./virtual-net.ts";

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

/** A room on virtual time, and the view of a client whose session id is "me". It has run for a second. */
export async function watchedFight(
  options,
  units,
  { link = LINKS.broadband, fps = 60, view = {}, net = {}, warmUpMs = 1000 } = {},
) {
  const room = await createOffline(new (combatRoom(options))());
  const server = told(room.plugins.combat, units);
  const hooks = { beforeStep: () => {}, afterFrame: () => {}, isHidden: false, clockRate: 1 };
  const inputs = [];
  room.onMessage("input", (_client, order) => inputs.push(order));
  const virtual = new VirtualNet(
    room,
    (dtMs) => {
      hooks.beforeStep(dtMs);
      for (const order of inputs.splice(0)) server.combat.attack(order);
      server.combat.step(dtMs);
    },
    net,
  );
  const { clock } = virtual;
  const connection = await virtual.join("me", link);
  const camera = film(new CombatView(connection.room, view));
  clock.every(
    () => 1000 / fps,
    () => hooks.isHidden || hooks.afterFrame(camera.shoot(clock.now * hooks.clockRate)),
  );
  await clock.run(warmUpMs);
  if (warmUpMs > 0) camera.frames.length = 0;
  /** The game's own route for an order: it waits for the next tick, as an input frame does. */
  const sendInput = (order) => connection.room.send("input", order);
  return {
    ...server,
    ...camera,
    room,
    net: virtual,
    connection,
    hooks,
    sendInput,
    run: (ms) => clock.run(ms),
  };
}
