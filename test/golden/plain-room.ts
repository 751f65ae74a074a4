import { Room, definePlugins } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { CombatPlugin, CombatState } from "colyseus-combat";
import { createOffline, sdkRoom, seat } from "../support/offline-room.ts";
import { attacks, confirmedAttacks, statuses } from "./rules.ts";

const State = schema({ combat: CombatState }, "State");
export const TICK_MS = 50;

/**
 * A room that opts in to nothing, and one client, "me", whose unit stands at the origin with two foes in a row
 * before it. `frames` has all that the client was sent, with the combat time of sending.
 */
export async function plainRoom() {
  class PlainRoom extends Room {
    state = new State();
    plugins = definePlugins([
      new CombatPlugin({ attacks: { ...attacks, ...confirmedAttacks }, statuses, seed: 1 }),
    ]);
  }
  const room = await createOffline(new PlainRoom());
  const { combat } = room.plugins;
  const log = [];
  combat.on("*", (event) => log.push(event));
  combat.spawn({ id: "hero", owner: "me", team: "red", hp: 100, x: 0, y: 0 });
  combat.spawn({ id: "near", team: "blue", hp: 100, x: 2, y: 0, attacks: ["flush", "bomb"] });
  combat.spawn({ id: "far", team: "blue", hp: 100, x: 6, y: 0, resist: { fire: 0.5 } });

  const frames = [];
  const inTransit = [];
  const client = sdkRoom("me", (bytes) => {
    const copy = Uint8Array.from(bytes);
    inTransit.push(() => server.receive(copy));
  });
  const server = await seat(room, "me", (bytes) => {
    const copy = Uint8Array.from(bytes);
    frames.push({ at: combat.now, bytes: copy });
    inTransit.push(() => client.receive(copy));
  });
  async function deliver() {
    do {
      while (inTransit.length > 0) inTransit.shift()();
      await new Promise((resolve) => setImmediate(resolve));
    } while (inTransit.length > 0);
  }
  await deliver();

  /** Steps and patches up to a combat time. `each` runs after each patch has arrived. */
  async function until(time, each = () => {}) {
    await deliver();
    while (combat.now < time) {
      combat.step(TICK_MS);
      room.broadcastPatch();
      await deliver();
      each();
    }
  }
  return { room, combat, client: client.room, log, frames, until };
}
