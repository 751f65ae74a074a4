import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import * as core from "@colyseus/core";
import { Decoder, Encoder, MapSchema, StateView, schema, t } from "@colyseus/schema";
import { Unit } from "../schema/index.ts";
import { deleteEntry, isDeletionSent, releaseEntry, setEntry } from "../schema/maps.ts";
import { watch, type Watcher } from "../schema/watch.ts";
import { CombatError } from "../shared/combat-error.ts";
import { internalsOf, type EncoderInternals, type SerializerInternals } from "./internals.ts";
import { continueRefIds } from "./ref-ids.ts";
import { growBuffersAsNeeded } from "./room-repairs.ts";

// We lean on parts of Colyseus that it does not promise to keep. Each is tried out here on objects of our own, so
// that a release which changes one stops the room from starting, rather than corrupt its state.

const TESTED_WITH = { "@colyseus/core": "0.18.17", "@colyseus/schema": "5.0.34" };

/** A map of units, and a client's copy of it. */
function syncedUnits() {
  const Probe = schema({ units: t.map(Unit) }, "Probe");
  const [state, copy] = [new Probe(), new Probe()];
  const [encoder, decoder] = [new Encoder(state), new Decoder(copy)];
  const patch = () => {
    decoder.decode(encoder.encode());
    encoder.discardChanges();
    return copy.units;
  };
  return { units: state.units, patch };
}

function watcherOf(onWrite: () => void): Watcher {
  return { writes: { add: onWrite, addMoveSpeed: (_, base) => base } };
}

/** For each assumption, a function that tests whether it holds. */
const PROBES: Record<string, () => boolean> = {
  "a schema's fields are accessors over `$values` and `$track`"() {
    const { units, patch } = syncedUnits();
    const unit = new Unit();
    let writes = 0;
    setEntry(units, "a", unit);
    patch();
    watch(
      unit,
      watcherOf(() => writes++),
    );
    unit.x = 5;
    return writes === 1 && patch().get("a")?.x === 5;
  },

  "a MapSchema still syncs when it is given a subclass's prototype"() {
    const { units, patch } = syncedUnits();
    const unit = new Unit();
    let writes = 0;
    unit.resist = new MapSchema<number>();
    setEntry(units, "a", unit);
    watch(
      unit,
      watcherOf(() => writes++),
    );
    unit.resist.set("fire", 1);
    return writes === 1 && patch().get("a")?.resist?.get("fire") === 1;
  },

  "MapSchema keeps a key's index until its deletion is sent"() {
    const { units, patch } = syncedUnits();
    setEntry(units, "constructor", new Unit());
    const wasAdded = patch().size === 1;
    deleteEntry(units, "constructor");
    const wasKept = !isDeletionSent(units, "constructor");
    return wasAdded && wasKept && patch().size === 0 && isDeletionSent(units, "constructor");
  },

  "a MapSchema that nothing syncs can discard its changes"() {
    const units = new MapSchema<Unit>();
    setEntry(units, "a", new Unit());
    deleteEntry(units, "a");
    return isDeletionSent(units, "a");
  },

  "the encoder sends a released instance whole if it comes back"() {
    const { units, patch } = syncedUnits();
    const unit = new Unit({ hp: 7 });
    setEntry(units, "a", unit);
    patch();
    releaseEntry(units, "a");
    patch();
    setEntry(units, "b", unit);
    return patch().get("b")?.hp === 7;
  },

  "Schema.restore fills a unit from JSON"() {
    const unit = new Unit().restore({ hp: 7, readyAt: { slash: 9 } } as never);
    return unit.hp === 7 && unit.readyAt?.get("slash") === 9;
  },

  "broadcastPatch begins by calling the room's onBeforePatch"() {
    let isCalled = false;
    const room = { onBeforePatch: () => (isCalled = true) };
    try {
      core.Room.prototype.broadcastPatch.call(room);
    } catch {
      // The rest of `broadcastPatch` needs a real room.
    }
    return isCalled;
  },

  "getMessageBytes.raw makes a message that enqueueRaw can send later"() {
    const first = core.getMessageBytes.raw(core.Protocol.ROOM_DATA, "a", 1);
    core.getMessageBytes.raw(core.Protocol.ROOM_DATA, "b", 2);
    const messagePack = [0xa1, "a".charCodeAt(0), 1];
    const isIntact = first.join() === [core.Protocol.ROOM_DATA, ...messagePack].join();
    return isIntact && typeof core.enqueueClientRaw === "function";
  },

  "a room's connections pass through _onJoin and _onLeave"() {
    const { _onJoin, _onLeave } = internalsOf(core.Room.prototype as core.Room);
    return typeof _onJoin === "function" && typeof _onLeave === "function";
  },

  "a room's encoder can be made to grow its buffers, for a full state and for a view's patch"() {
    const Probe = schema({ name: t.string(), words: t.map("string").view() }, "Probe");
    const [state, copy] = [new Probe({ name: "x".repeat(40) }), new Probe()];
    const decoder = new Decoder(copy);
    const receive = (bytes: Uint8Array) => decoder.decode(bytes, { offset: 1 });
    const client = {
      state: core.ClientState.JOINED,
      view: new StateView(),
      raw: receive,
    } as unknown as core.Client;
    const serializer = new core.SchemaSerializer();
    const internals = serializer as unknown as SerializerInternals;
    state.words.set("a", "y".repeat(40));
    serializer.reset(state);
    internals.fullEncodeBuffer = internals.fullEncodeBuffer.slice(0, 8);
    growBuffersAsNeeded(internals);
    serializer.applyPatches([]);
    receive(serializer.getFullState(client));
    internals.encoder.sharedBuffer = new Uint8Array(8);
    client.view!.add(state.words);
    serializer.applyPatches([client]);
    return copy.name === state.name && copy.words.get("a") === state.words.get("a");
  },

  "an encoder numbers objects by nextUniqueId, and keeps the ids that they have"() {
    const [first, second] = [new Unit(), new Unit()];
    const encoderOf = (unit: Unit) => new Encoder(unit) as unknown as EncoderInternals;
    second.resist = new MapSchema<number>();
    const previous = encoderOf(first);
    previous.root.nextUniqueId = 7;
    const { root } = continueRefIds(previous, second, () => encoderOf(second));
    return root.changeTrees[7]?.ref === second.resist && root.refCount[7] === 1;
  },

  "a room has hasReservedSeat, and clients.get"() {
    return (
      typeof core.Room.prototype.hasReservedSeat === "function" &&
      typeof core.ClientArray.prototype.get === "function"
    );
  },
};

function holds(probe: () => boolean): boolean {
  try {
    return probe();
  } catch {
    return false;
  }
}

function installedVersion(name: string): string {
  try {
    // Both have their entry point in `build/`, and @colyseus/schema does not export its package.json.
    const entry = createRequire(import.meta.url).resolve(name);
    return (JSON.parse(readFileSync(join(dirname(entry), "../package.json"), "utf8")) as { version: string })
      .version;
  } catch {
    // A bundled server has no packages to read.
    return "(version unknown)";
  }
}

let hasPassed = false;

/** Throws `CombatError` if the installed Colyseus does not work as we assume. Once it has passed, it does nothing. */
export function checkColyseus(): void {
  if (hasPassed) return;
  const broken = Object.keys(PROBES).filter((assumption) => !holds(PROBES[assumption]!));
  hasPassed = broken.length === 0;
  if (hasPassed) return;
  const tested = Object.entries(TESTED_WITH);
  throw new CombatError(
    `colyseus-combat cannot run on ${tested.map(([name]) => `${name} ${installedVersion(name)}`).join(" and ")}, ` +
      `where it is not true that ${broken.join("; or that ")}. Update colyseus-combat, or install ` +
      `${tested.map(([name, version]) => `${name}@${version}`).join(" and ")}, which it is known to work with.`,
  );
}
