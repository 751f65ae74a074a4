import { setImmediate } from "node:timers/promises";
import { Protocol, Room, definePlugins } from "@colyseus/core";
import { Encoder, schema } from "@colyseus/schema";
import { CombatPlugin, CombatState, FoggedCombatState } from "colyseus-combat";
import { WIRE_FORMAT } from "../../src/protocol/messages.ts";
import { createOffline } from "../support/offline-room.ts";
import { connect } from "../support/connect.ts";
import {
  DAMAGE,
  HP,
  RADIUS,
  TICKS_A_SECOND,
  TICK_MS,
  WINDUP_MS,
  stage,
  type Contender,
} from "../tick/workload.ts";

export const CLIENTS = 50;
/** There is a unit for every 100 square world units, so about 50 are within this. */
const SIGHT = 41;
const RANGE = 30;

const PlainState = schema({ combat: CombatState }, "UnfilteredState");
const FoggedState = schema({ combat: FoggedCombatState }, "FoggedState");

export type Sharing = "unfiltered" | "owner" | "team";

/** The fight of the other benchmarks: every unit walks, and shoots once a second. The first units have owners. */
function roomFor(sharing: Sharing) {
  const projectile = { motion: "straight", speed: 40 } as const;
  const attack = {
    kind: "ranged",
    damage: DAMAGE,
    windupMs: WINDUP_MS,
    cooldownMs: 1000,
    range: RANGE,
    projectile,
  } as const;
  const vision = sharing === "unfiltered" ? undefined : { radius: SIGHT, sharedBy: sharing };
  return new (class extends Room implements Contender {
    override state = vision ? new FoggedState() : new PlainState();
    override plugins = definePlugins([new CombatPlugin({ attacks: { attack }, vision })]);
    hits = 0;

    spawn(id: string, team: string, x: number, y: number) {
      const number = this.state.combat.units.size;
      const owner = number < CLIENTS ? `client${number}` : "";
      return this.plugins.combat.spawn({ id, team, owner, x, y, radius: RADIUS, hp: HP });
    }

    order({ id: unit, x, y }: { id: string; x: number; y: number }, angle: number) {
      const point = { x: x + Math.cos(angle) * RANGE, y: y + Math.sin(angle) * RANGE };
      this.plugins.combat.attack({ unit, attack: "attack", point });
    }

    step() {
      this.plugins.combat.step(TICK_MS);
    }
  })();
}

/** A room in mid-fight, whose clients have subscribed as a view does. */
export async function startWorld(sharing: Sharing, units: number, notices = true) {
  Encoder.BUFFER_SIZE = 16 * 1024 + 300 * units;
  const room = await createOffline(roomFor(sharing));
  const sent = { bytes: 0, batches: new Map<number, Uint8Array>() };
  const clients = [];
  for (let i = 0; i < CLIENTS; i++) {
    const { client, wire } = await connect(room, `client${i}`);
    wire.carry = (bytes) => {
      sent.bytes += bytes.length;
      // A tick's events go with its step. A second batch, with the patch, has only sightings.
      if (bytes[0] === Protocol.ROOM_DATA && !sent.batches.has(i)) sent.batches.set(i, bytes);
    };
    clients.push(client);
  }
  const fight = stage(room, { attack: "straight", units, speed: 40 });
  for (const client of clients) client.send("combat:subscribe", { packing: WIRE_FORMAT, notices });
  await setImmediate();

  /** Returns what one client was sent on average, and how many different messages carried the events. */
  const tick = () => {
    sent.bytes = 0;
    sent.batches.clear();
    fight();
    return { bytes: sent.bytes / CLIENTS, encodings: new Set(sent.batches.values()).size };
  };
  for (let i = 0; i < 3 * TICKS_A_SECOND; i++) tick();

  const { combat } = room.plugins;
  const ids = [...combat.state.units.keys()];
  const seenBy = (sessionId: string) => ids.filter((id) => combat.sees(sessionId, id)).length;
  const inSight = room.clients.reduce((sum, { sessionId }) => sum + seenBy(sessionId), 0) / CLIENTS;
  return { tick, inSight };
}
