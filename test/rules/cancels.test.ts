import { describe, expect, it } from "@jest/globals";
import { fight, slash } from "../support/fight.ts";

const combo = { ...slash, damage: 1, windupMs: [150, 450], recoveryMs: 400, cooldownMs: 0 };
const jab = { ...slash, damage: 1, windupMs: 10, cooldownMs: 0 };

function duel(attacks) {
  const statuses = { stun: { durationMs: 1, stun: true } };
  const f = fight({ attacks, statuses }, { a: 0, b: 1 });
  return { ...f, order: (attack, fields) => f.combat.attack({ unit: "a", attack, target: "b", ...fields }) };
}

describe("once a swing has struck, its attack comes round no sooner than if it had finished", () => {
  it.each(
    Object.entries({
      "a stop": ({ combat }) => combat.stop("a"),
      "a short stun": ({ combat }) => combat.applyStatus({ target: "a", status: "stun" }),
      "another attack": ({ order }) => order("jab", { interrupt: true }),
      "a death and a revive": ({ kill, combat }) => kill("a") && combat.revive("a"),
      "an order to interrupt itself": ({ order }) => order("combo", { interrupt: true }),
    }),
  )("after %s", (_, cut) => {
    const f = duel({ combo, jab });
    f.order("combo");
    f.until(150);
    cut(f);
    f.order("combo", { repeat: true });
    f.until(900);
    expect(f.of("swing").flatMap(({ attack, at }) => (attack === "combo" ? at : []))).toEqual([0, 850]);
  });

  it("but another attack may start at once", () => {
    const f = duel({ combo, jab });
    f.order("combo");
    f.until(150);
    f.combat.stop("a");
    expect([f.order("combo").reason, f.order("jab").ok]).toEqual(["cooldown", true]);
  });

  it("and a feint, which has not struck, costs only its cooldown", () => {
    const f = duel({ combo });
    f.order("combo");
    f.until(149);
    f.combat.stop("a");
    expect(f.order("combo").ok).toBe(true);
  });
});

describe("a repeat that waits for its cooldown", () => {
  const waiting = (fields) => {
    const f = duel({ kick: { ...jab, cooldownMs: 1000 }, slam: { ...slash, windupMs: 5000 } });
    f.order("kick");
    f.until(500);
    f.order("slam");
    f.order("kick", { repeat: true, ...fields });
    return f;
  };

  it("keeps its `interrupt`, for its first swing only", () => {
    const f = waiting({ interrupt: true });
    f.until(1500);
    f.order("slam");
    f.until(3000);
    expect(f.lines("swing", "cancel").slice(2)).toEqual([
      "1000 cancel a interrupted",
      "1000 swing a",
      "1500 swing a",
    ]);
  });

  it.each([
    ["set", (unit) => unit.readyAt.set("kick", 0)],
    ["deleted", (unit) => unit.readyAt.delete("kick")],
    ["cleared", (unit) => unit.readyAt.clear()],
    ["replaced", (unit) => (unit.readyAt = undefined)],
  ])("starts as soon as `readyAt` is %s", (_, reset) => {
    const f = waiting({ interrupt: true });
    f.until(600);
    reset(f.combat.unit("a"));
    f.until(700);
    expect(f.lines("swing").at(-1)).toBe("600 swing a");
  });
});
