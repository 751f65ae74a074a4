import { describe, expect, it } from "@jest/globals";
import { CombatView } from "colyseus-combat/client";
import { simulate } from "colyseus-combat/testing";
import { duelRoom } from "../support/duel.ts";
import { slash, told } from "../support/fight.ts";

/**
 * Plays a fight with two blows, a flush, two deaths and a reset before a view that is broken on purpose. `relay` stands
 * between the view and its handlers, and `afterFrame` may change its picture. Returns the message of `check`.
 */
async function verdict({
  relay = (event, emit) => emit(event),
  afterFrame = () => {},
  isFrozen = () => false,
}) {
  class Broken extends CombatView {
    on(type, handler) {
      return super.on(type, this.isBuilt ? (event) => relay(event, handler, this) : handler);
    }
    update(now) {
      if (isFrozen(this)) return;
      super.update(now);
      afterFrame(this);
    }
    isBuilt = true;
  }
  const sim = await simulate(duelRoom({ attacks: { slash } }));
  const { combat, kill } = told(sim.room.plugins.combat, { a: 0, b: 1, c: 2 });
  const client = await sim.join({ view: (room) => new Broken(room) });
  combat.attack({ unit: "a", attack: "slash", target: "b" });
  await sim.run(1200);
  combat.attack({ unit: "a", attack: "slash", target: "b" });
  await sim.run(200);
  combat.damage({ target: "a", amount: 1 });
  kill("a");
  await sim.run(5000);
  client.hide(3000);
  combat.damage({ target: "c", amount: 5 });
  await sim.run(9000);
  await sim.dispose();
  try {
    sim.check();
    return "kept";
  } catch ({ message }) {
    return message;
  }
}

const isBlowOn = (id) => (event) => event.type === "damage" && event.target === id;
/** Passes the first event that matches to `change`, with the next event's turn as `later`. */
const once = (matches, change) => {
  let state = "before";
  let postponed;
  return (event, emit, view) => {
    if (state === "before" && matches(event)) {
      state = "after";
      return change(event, emit, view, (run) => (postponed = run));
    }
    emit(event);
    postponed?.();
    postponed = undefined;
  };
};

it("`check` passes a view that keeps its guarantees", async () => {
  expect(await verdict({})).toBe("kept");
});

describe("`check` fails a view that", () => {
  const leaving = () => {
    const resets = [];
    return { resets, relay: (event, emit) => (event.type === "reset" && resets.push(event), emit(event)) };
  };

  it.each([
    [
      "shows a hit twice",
      1,
      "shown twice",
      () => ({ relay: once(isBlowOn("b"), (event, emit) => (emit(event), emit(event))) }),
    ],
    [
      "shows a hit early",
      1,
      "before its impact",
      () => ({
        relay: once(isBlowOn("b"), (event, emit) => emit({ ...event, impactAt: event.impactAt + 100 })),
      }),
    ],
    [
      "drops HP with no hit",
      1,
      "70 HP, and the damage and healing that were shown leave 100",
      () => ({ relay: once(isBlowOn("b"), () => {}) }),
    ],
    ["stops drawing", 1, "never shown", () => ({ isFrozen: (view) => view.time > 500 })],
    [
      "shows a unit alive at 0 HP",
      2,
      "alive with 0 HP",
      () => ({ afterFrame: ({ units }) => units.get("a") && (units.get("a").alive = true) }),
    ],
    [
      "shows a lethal blow before an earlier one",
      2,
      "after the lethal blow",
      () => ({ relay: once(isBlowOn("a"), (event, emit, _view, later) => later(() => emit(event))) }),
    ],
    [
      "shows the wrong amount, in its event and its HP alike",
      3,
      "71 HP while nothing was waiting, and the server has 70",
      () => ({
        relay: once(
          isBlowOn("b"),
          (event, emit, { units }) => ((units.get("b").hp = 71), emit({ ...event, amount: 29 })),
        ),
      }),
    ],
    [
      "shows a flushed hit apart from the death",
      4,
      "not in the frame of its death",
      () => ({
        relay: once(
          ({ type }) => type === "death",
          (event, emit) => setTimeout(emit, 30, event),
        ),
      }),
    ],
    [
      "resets to a stale picture",
      5,
      "a reset showed c with 100 HP, and the server has 95",
      () => {
        const { resets, relay } = leaving();
        return { relay, afterFrame: ({ units }) => resets.length > 1 && (units.get("c").hp = 100) };
      },
    ],
    [
      "resets with stale effects",
      5,
      "a reset came with the damage of 5",
      () => ({
        relay: once(
          ({ type, at }) => type === "reset" && at > 5000,
          (event, emit) => (
            emit(event),
            emit({ type: "damage", seq: 99, at: 6500, impactAt: 6500, target: "c", amount: 5, hp: 95 })
          ),
        ),
      }),
    ],
  ])("%s, by guarantee %i", async (_, guarantee, words, breakage) => {
    const [headline, , head] = (await verdict(breakage())).split("\n");
    expect(headline).toMatch(
      new RegExp(`^The view of player1 broke guarantee ${guarantee} at \\d+ ms: .*${words}`),
    );
    expect(head).toMatch(/ms \| server +\| player1/);
  });
});
