import { afterEach } from "@jest/globals";
import { simulate } from "colyseus-combat/testing";
import { combatRoom } from "./combat-room.ts";
import { told } from "./fight.ts";

/** A link that takes no time to speak of. */
export const INSTANT = { oneWayMs: 0 };

let current;

async function finish() {
  const sim = current;
  current = undefined;
  try {
    sim?.check();
  } finally {
    await sim?.dispose();
  }
}

afterEach(finish);

/** A simulation that ends with its test, or when the next begins. Its views must have kept their guarantees by then. */
export async function simulated(roomClass, options?) {
  await finish();
  return (current = await simulate(roomClass, options));
}

/** Options for the plugin and for `simulate`, by which an error that the test's own `onError` has had fails nothing. */
export function expectingErrors(options) {
  const handled = new Set();
  const noting = (error) => (handled.add(error), options.onError(error));
  return {
    rules: options.onError ? { ...options, onError: noting } : options,
    onError(error) {
      if (!handled.has(error)) throw error;
    },
  };
}

/** A room whose combat time the test steps itself, and a client "me" that has no view. */
export async function unsteppedRoom(options, units?) {
  const { rules, onError } = expectingErrors(options);
  const sim = await simulated(combatRoom(rules), { onError });
  const client = await sim.join({ sessionId: "me", link: INSTANT, view: false });
  return { ...told(sim.room.plugins.combat, units), sim, room: sim.room, client: client.room };
}
