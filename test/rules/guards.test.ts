import { describe, expect, it } from "@jest/globals";
import { blow, hitscan, spell, trial } from "../support/trial.ts";

const guard = { arcDegrees: 90, parryMs: 200, reduction: 0.5, punishes: ["stun"] };

/** "b" faces `angle`, and raises its guard at 1000. "a" is at the angle π from it. */
function guarded(attack, angle = Math.PI, fields = guard) {
  const statuses = { guard: { durationMs: 1000, guard: fields } };
  const f = trial(attack, { b: 2 }, { statuses, maxBackdateMs: 300 });
  f.combat.aim("b", { angle });
  f.until(1000);
  f.apply("b", "guard");
  return { ...f, outcomes: () => f.lines("damage", "miss") };
}

describe("a guard", () => {
  it.each([
    [1199, "1199 miss b parried"],
    [1200, "1200 damage b 10"],
    [2001, "2001 damage b 20"],
  ])("meets a shot at %i as %s, and does not punish the shooter", (time, outcome) => {
    const { order, until, outcomes, of } = guarded(hitscan());
    until(time);
    order();
    expect([outcomes(), of("status").filter(({ unit }) => unit === "a")]).toEqual([[outcome], []]);
  });

  it.each([
    [0.7, "1000 miss b parried"],
    [0.9, "1000 damage b 20"],
  ])("that is turned aside by %d gives %s", (turn, outcome) => {
    const { order, outcomes } = guarded(hitscan(), Math.PI + turn);
    order();
    expect(outcomes()).toEqual([outcome]);
  });

  it("by default takes all of the damage from every side, and the statuses too", () => {
    const { order, of, lines } = guarded(hitscan({}, { applies: ["stun"] }), 0, {});
    order();
    expect(of("damage")).toMatchObject([{ amount: 0, guarded: true }]);
    expect(lines("status").at(-1)).toBe("1000 status b guard 1");
  });

  it.each([
    ["a blow", { ...blow }],
    ["a hook with no amount", hitscan({}, { damage: undefined })],
  ])("that blocks %s wholly lets nothing of it apply, and one that weakens it does", (_, attack) => {
    const zone = { radius: 1, durationMs: 500, everyMs: 500, follows: true };
    const effects = { applies: ["stun"], knockback: { distance: -1, durationMs: 100 }, zone };
    const applied = [1, 0.9].map((reduction) => {
      const { order, until, of } = guarded({ ...attack, ...effects }, Math.PI, { reduction });
      order();
      until(1200);
      return of("status", "push", "zone").flatMap(({ type, causedBy }) => (causedBy ? type : []));
    });
    expect(applied).toEqual([[], ["status", "push", "zone"]]);
  });

  it.each([120, 100, 90])(
    "that a channel renews every 100 for %i parries only when it is raised",
    (durationMs) => {
      const hold = {
        ...spell,
        targets: "self",
        windupMs: 0,
        applies: ["up"],
        channel: { everyMs: 100, durationMs: 9000 },
      };
      const statuses = { up: { durationMs, guard: { parryMs: 150 } } };
      const { combat, order, until } = trial(hold, {}, { statuses });
      const strikeAt = (time) => (until(time), combat.damage({ target: "a", amount: 5 }).reason ?? "blocked");
      order({});
      const held = [140, 160, 510].map(strikeAt);
      combat.release("a");
      until(1000);
      order({});
      expect([...held, strikeAt(1010)]).toEqual(["parried", "blocked", "blocked", "parried"]);
    },
  );

  it("parries a blow's knockback too, and punishes its attacker", () => {
    const { order, until, lines } = guarded({ ...blow, knockback: { distance: 1, durationMs: 1 } });
    order();
    until(1200);
    expect(lines().slice(-2)).toEqual(["1100 miss b parried", "1100 status a stun 1"]);
  });

  it("lets a zone's ticks pass", () => {
    const zone = { radius: 3, durationMs: 50, everyMs: 50, damage: 5 };
    const { order, until, outcomes } = guarded({ ...spell, zone }, Math.PI, { parryMs: 900 });
    order({ point: { x: 1, y: 0 } });
    until(1200);
    expect(outcomes()).toEqual(["1150 damage b 5"]);
  });

  it.each([
    ["before it was raised", 1100, 950, "1100 damage b 20"],
    ["in its parry", 1400, 1150, "1400 miss b parried"],
    ["before it ended", 2100, 1900, "2100 damage b 10"],
  ])("is judged in the past, for a shot from %s", (_, now, at, outcome) => {
    const { order, until, outcomes } = guarded(hitscan());
    until(now);
    order({ angle: 0, at });
    expect(outcomes()).toEqual([outcome]);
  });

  it("faces, for a backdated shot, the way that it faced then", () => {
    const { combat, order, until, outcomes } = guarded(hitscan());
    until(1500);
    combat.aim("b", { angle: 0 });
    until(1600);
    order({ angle: 0, at: 1400 });
    expect(outcomes()).toEqual(["1600 damage b 10"]);
  });
});

describe("a status", () => {
  const withStatus = (attack, fields, units = { b: 2 }) =>
    trial(attack, units, { statuses: { it: { durationMs: 1000, ...fields } } });

  it.each([
    [{ intangible: true }, ["0 damage c 20"]],
    [{ invulnerable: true }, ["0 miss b invulnerable"]],
  ])("with %j, in the way of a shot, gives %j", (fields, outcomes) => {
    const { apply, order, lines } = withStatus(hitscan(), fields, { b: 2, c: 5 });
    apply("b", "it");
    order({ angle: 0 });
    expect(lines("damage", "miss")).toEqual(outcomes);
  });

  it("that is intangible does not stop a blow", () => {
    const { apply, order, until, amounts } = withStatus(blow, { intangible: true });
    apply("b", "it");
    order();
    until(200);
    expect(amounts()).toEqual([10]);
  });

  it("resists on top of the unit, with each stack", () => {
    const fields = { resist: { fire: 0.5 }, stacking: "stack" };
    const { combat, apply, amounts } = withStatus(blow, fields, { b: { x: 2, resist: { fire: 0.5 } } });
    apply("b", "it");
    apply("b", "it");
    for (const damageType of ["fire", "ice"]) combat.damage({ target: "b", amount: 40, damageType });
    expect(amounts()).toEqual([5, 40]);
  });

  it("multiplies the damage of the attacks that start while it lasts", () => {
    const { apply, order, until, amounts } = withStatus(blow, { damageDealt: 2.5 });
    apply("a", "it", { durationMs: 50 });
    order({ target: "b", repeat: true });
    until(700);
    expect(amounts()).toEqual([25, 10]);
  });

  it("of Infinity lasts, with its immunity, until it is cleared", () => {
    const { combat, apply } = withStatus(blow, { durationMs: Infinity, immuneTo: ["stun"] });
    apply("b", "it");
    combat.step(1e11);
    expect(apply("b", "stun")).toBe(false);
    combat.clearStatus({ target: "b", status: "it" });
    expect(apply("b", "stun")).toBe(true);
  });
});
