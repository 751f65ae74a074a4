import { describe, expect, it, jest } from "@jest/globals";
import { fight, shot, slash, wallAt } from "../support/fight.ts";

const attacks = {
  slash,
  jab: { ...slash, damage: 5, windupMs: 100, recoveryMs: 50, cooldownMs: 200 },
  bolt: shot("homing"),
};
const statuses = { stun: { durationMs: 500, stun: true } };

function duel(options = {}, units = {}) {
  const f = fight({ attacks, statuses, ...options }, { a: { team: "a" }, b: { x: 2, hp: 10_000 }, ...units });
  return {
    ...f,
    order: (fields = {}) => f.combat.attack({ unit: "a", attack: "slash", target: "b", ...fields }),
  };
}

describe("an order", () => {
  it.each([
    ["unknown-unit", () => ({ unit: "nobody" })],
    ["unknown-attack", () => ({ attack: "toString" })],
    ["unknown-attack", ({ combat }) => void combat.unit("a").assign({ attacks: ["jab"] })],
    ["dead", ({ kill }) => void kill("a")],
    ["stunned", ({ combat }) => void combat.applyStatus({ target: "a", status: "stun" })],
    ["busy", ({ order, until }) => (order({ attack: "jab" }), until(149))],
    ["cooldown", ({ order, until }) => (order(), until(999))],
    ["invalid-target", () => ({ target: "nobody" })],
    ["invalid-target", () => ({ target: "a" })],
    ["invalid-target", ({ kill }) => void kill("b")],
    ["invalid-target", ({ combat }) => void (combat.unit("b").team = "a")],
    ["invalid-target", () => ({ target: undefined, point: { x: 1, y: 0 } })],
    ["invalid-target", () => ({ attack: "bolt", target: undefined, point: { x: 1, y: 0 } })],
    ["out-of-range", ({ combat }) => void (combat.unit("b").x = 3.001)],
    ["blocked", ({ combat }) => void (combat.unit("b").x = -2)],
  ])("is refused as %s, and changes nothing (%#)", (reason, prepare) => {
    const f = duel({ raycast: wallAt(-1) });
    const fields = prepare(f);
    const before = f.combat.state.toJSON();
    expect(f.order(fields)).toEqual({ ok: false, reason });
    expect(f.combat.state.toJSON()).toEqual(before);
  });

  it("measures range from edge to edge", () => {
    expect(duel({}, { b: { x: 7.5, radius: 5 } }).order().ok).toBe(true);
  });

  it("keeps a unit busy for at least 1 ms", () => {
    const { order, combat } = duel({ attacks: { slash: { ...slash, windupMs: 0, cooldownMs: 0 } } });
    expect([order().ok, order().reason]).toEqual([true, "busy"]);
    combat.step(1);
    expect(order().ok).toBe(true);
  });

  it("asks `canAttack` last, and gives its reason", () => {
    const canAttack = jest.fn(() => "no-mana");
    const { combat, order } = duel({ canAttack }, { far: 9 });
    expect(order({ target: "far" }).reason).toBe("out-of-range");
    expect(canAttack).not.toHaveBeenCalled();
    expect(order().reason).toBe("no-mana");
    const [[input]] = canAttack.mock.calls;
    expect([input.unit === combat.unit("a"), input.attack, input.target === combat.unit("b")]).toEqual([
      true,
      "slash",
      true,
    ]);
  });

  it("keeps what `stats` gave for the swing and its shots", () => {
    let level = 2;
    const stats = () => ({ damage: level * 10, range: 50, windupMs: 100, cooldownMs: 150 });
    const { combat, order, until, lines } = duel({ stats }, { b: 40.5 });
    order({ attack: "bolt" });
    level = 9;
    until(5000);
    expect(lines("launch", "damage")).toEqual(["100 launch", "4100 damage b 20"]);
    expect(combat.unit("a").readyAt.get("bolt")).toBe(150);
  });

  it("follows the `hostile` hook, which never makes a unit its own enemy", () => {
    const { order } = duel(
      { hostile: (_, b) => b.kind !== "pet" },
      { b: { x: 2, team: "a" }, pet: { x: 1, kind: "pet" } },
    );
    expect([order({ target: "pet" }).reason, order({ target: "a" }).reason, order().ok]).toEqual([
      "invalid-target",
      "invalid-target",
      true,
    ]);
  });
});

describe("stop", () => {
  it("cancels the hits not yet dealt and frees the unit, but refunds no cooldown", () => {
    const { combat, order, until, lines } = duel({
      attacks: { ...attacks, slash: { ...slash, windupMs: [100, 400] } },
    });
    order();
    until(200);
    combat.stop("a");
    expect([order().reason, order({ attack: "jab" }).ok]).toEqual(["cooldown", true]);
    until(1000);
    expect(lines("damage", "cancel")).toEqual(["100 damage b 30", "200 cancel a stopped", "300 damage b 5"]);
  });

  it.each([
    ["a recovery", {}, 120],
    ["an immediate swing", { meleePolicy: "immediate" }, 10],
  ])("does not cut %s short", (_, options, at) => {
    const { combat, order, until, lines } = duel(options);
    order({ attack: "jab" });
    until(at);
    combat.stop("a");
    expect(order().reason).toBe("busy");
    expect(lines("cancel")).toEqual([]);
  });
});

describe("a repeat", () => {
  const swings = ({ of }) => of("swing").map(({ at, attack }) => `${at} ${attack}`);

  it.each([20, 30, 60])("loses nothing to ticks at %i Hz", (hz) => {
    const f = duel({ attacks: { slash: { ...slash, windupMs: 50, cooldownMs: 130 } } });
    f.order({ repeat: true });
    for (let i = 0; i < 13 * hz; i++) f.combat.step(1000 / hz);
    expect(f.of("damage").map(({ at }) => at)).toEqual(Array.from({ length: 100 }, (_, i) => 50 + 130 * i));
  });

  it("banks nothing while it waits for range", () => {
    const f = duel({}, { b: { x: 9, hp: 1000 } });
    expect(f.order({ repeat: true })).toEqual({ ok: true, queued: true });
    f.until(5000);
    f.combat.teleport("b", { x: 2, y: 0 });
    f.until(6500);
    expect(swings(f)).toEqual(["5050 slash", "6050 slash"]);
  });

  it("waits out a stun, and the game's own refusals", () => {
    let mana = 2;
    const f = duel({ canAttack: () => mana > 0 || "no-mana" });
    f.combat.on("swing", () => mana--);
    f.order({ repeat: true });
    f.until(777);
    f.combat.applyStatus({ target: "a", status: "stun" });
    f.until(4000);
    mana++;
    f.until(4500);
    expect(swings(f)).toEqual(["0 slash", "1277 slash", "4027 slash"]);
  });

  it("yields to a one-off order, and then resumes", () => {
    const f = duel();
    f.order({ repeat: true });
    f.until(950);
    f.order({ attack: "jab" });
    f.until(1500);
    expect(swings(f)).toEqual(["0 slash", "950 jab", "1100 slash"]);
  });

  it("is interrupted only by an order that passes every other check, and then resumes", () => {
    const f = duel({}, { far: 9 });
    f.order({ repeat: true });
    f.until(200);
    expect(f.order({ attack: "jab", target: "far", interrupt: true }).reason).toBe("out-of-range");
    expect(f.lines("cancel")).toEqual([]);
    f.order({ attack: "jab", interrupt: true });
    f.until(1000);
    expect(f.lines("cancel")).toEqual(["200 cancel a interrupted"]);
    expect(swings(f)).toEqual(["0 slash", "200 jab", "1000 slash"]);
  });

  it.each([
    ["stop", ({ combat }) => combat.stop("a")],
    ["another repeat", ({ order }) => order({ attack: "jab", repeat: true })],
    ["the target's death", ({ combat, kill }) => kill("b") && combat.revive("b")],
    ["its own death", ({ combat, kill }) => kill("a") && combat.revive("a")],
    ["the target's removal", ({ combat, spawn }) => combat.remove("b") && spawn("b", 2)],
  ])("ends on %s", (_, end) => {
    const f = duel();
    f.order({ repeat: true });
    f.until(500);
    end(f);
    f.until(3000);
    expect(swings(f).filter((swing) => swing.endsWith("slash"))).toEqual(["0 slash"]);
  });
});
