import { describe, expect, it } from "@jest/globals";
import { shot, slash } from "../support/fight.ts";
import { watchedFight } from "../support/watched-fight.ts";

async function duel(attack = {}, options = {}, setup = {}) {
  const f = await watchedFight(
    { attacks: { slash: { ...slash, ...attack } }, ...options },
    { a: { hp: 50, maxHp: 100 }, b: 2 },
    setup,
  );
  const swing = (unit = "a", target = "b") => f.combat.attack({ unit, attack: "slash", target }).id;
  return { ...f, swing, hpOf: (id) => f.view.units.get(id).hp };
}

const firstWith = (frames, holds) => frames.findIndex(holds);
const reachesHitFrame = ({ units }) => units.a.swing?.elapsedMs >= units.a.swing?.hitMs[0];
const manual = { view: { cues: "manual" } };

describe("a melee blow", () => {
  it.each(["flush", "cancel", "delayed", "immediate"])(
    "under %s is drawn in the frame of its impact and its HP drop",
    async (meleePolicy) => {
      const { combat, swing, run, frames, frameOf, shown, log } = await duel({}, { meleePolicy });
      combat.unit("a").attackSpeed = 2;
      const id = swing();
      await run(1000);
      const blow = frames[firstWith(frames, reachesHitFrame)];
      expect(blow.units.a.swing).toMatchObject({ id, attack: "slash", hitMs: [200], target: "b" });
      expect(frames.find(({ units }) => units.b.hp < 100)).toBe(blow);
      expect(frameOf("damage")).toBe(blow);
      expect(blow.events).toEqual([
        {
          type: "impact",
          at: log[0].at + 200,
          x: 1.5,
          y: 0,
          flushed: false,
          source: "a",
          attack: "slash",
          swing: id,
          hit: 0,
          target: "b",
        },
        log[1],
      ]);
      expect([shown().length, frames.at(-1).units.a.swing]).toEqual([3, undefined]);
    },
  );

  it("that kills under `immediate` leaves its target alive until the hit frame", async () => {
    const { swing, run, frames, combat } = await duel({ damage: 100 }, { meleePolicy: "immediate" });
    combat.on("death", () => combat.remove("b"));
    swing();
    await run(1000);
    const blow = firstWith(frames, reachesHitFrame);
    expect(frames[blow - 1].units.b).toMatchObject({ hp: 100, alive: true });
    expect(frames[blow].events.map(({ type }) => type)).toEqual(["impact", "damage", "death", "remove"]);
  });

  it("that is flushed fires its impact in the frame of the attacker's death, and only then", async () => {
    const { swing, run, kill, frameOf, shown } = await duel();
    swing();
    await run(200);
    kill("a");
    await run(1000);
    expect(frameOf("death").events.map(({ type, flushed }) => [type, flushed])).toEqual([
      ["damage", false],
      ["death", undefined],
      ["impact", true],
      ["damage", true],
    ]);
    expect(shown("impact")).toHaveLength(1);
  });

  it("that is cancelled or misses has no impact", async () => {
    const { combat, swing, run, shown, frameOf } = await duel({}, { formula: () => ({ miss: "dodged" }) });
    swing("b", "a");
    swing();
    await run(200);
    combat.stop("a");
    await run(1000);
    expect(shown().map(({ type }) => type)).toEqual(["swing", "swing", "cancel", "miss"]);
    expect(frameOf("cancel").units.a.swing).toBeUndefined();
  });

  it("whose outcome is late fires its impact on time, once, and HP follows", async () => {
    const { swing, run, connection, frames, frameOf, shown } = await duel();
    swing();
    await run(350);
    connection.stall(400);
    await run(1500);
    expect(frameOf("impact")).toBe(frames[firstWith(frames, reachesHitFrame)]);
    expect([frameOf("impact").units.b.hp, frameOf("damage").units.b.hp]).toEqual([100, 70]);
    expect(shown("impact")).toMatchObject([{ target: "b", hit: 0 }]);
  });

  it("that `formula` turns to 0 never shows its target hurt, even when the outcome is late", async () => {
    const { combat, swing, run, connection, frames } = await duel({ damage: 25 }, { formula: () => 0 });
    combat.unit("b").hp = 20;
    swing();
    await run(350);
    frames.length = 0;
    connection.stall(400);
    await run(1500);
    expect(new Set(frames.map(({ units }) => `${units.b.hp} ${units.b.alive}`))).toEqual(
      new Set(["20 true"]),
    );
  });

  it("of an arc has an impact on each unit struck", async () => {
    const { spawn, swing, run, shown } = await duel({ arcDegrees: 180 });
    spawn("c", { x: 1, y: 1 });
    swing();
    await run(1000);
    expect(shown("impact").map(({ target }) => target)).toEqual(["c", "b"]);
  });
});

describe("what a held blow brings about waits for it", () => {
  const statuses = {
    poison: { durationMs: 900, everyMs: 100, damage: 1 },
    ward: { durationMs: 5000, shield: 40 },
  };

  it("its lifesteal, its status and that status's ticks", async () => {
    const { swing, run, frames, hpOf, hp } = await duel(
      { lifesteal: 0.5, applies: ["poison"] },
      { meleePolicy: "immediate", statuses },
    );
    swing();
    await run(2000);
    const blow = firstWith(frames, reachesHitFrame);
    expect(frames[blow - 1].units).toMatchObject({ a: { hp: 50 }, b: { hp: 100 } });
    expect(frames[blow - 1].units.b.statuses).toEqual({});
    expect(frames[blow].units).toMatchObject({
      a: { hp: 65 },
      b: { hp: 66, statuses: { poison: { stacks: 1 } } },
    });
    expect([hpOf("b"), frames.at(-1).units.b.statuses]).toEqual([hp("b"), {}]);
  });

  it("but not a status that only happens to follow it", async () => {
    const { combat, swing, run, frameOf } = await duel({}, { meleePolicy: "immediate", statuses });
    swing();
    combat.applyStatus({ target: "b", status: "ward", source: "a" });
    await run(1000);
    expect(frameOf("status")).toBe(frameOf("swing"));
  });

  it("the dent in a shield, and its breaking", async () => {
    const { combat, swing, run, frames } = await duel(
      { windupMs: [200, 400] },
      { meleePolicy: "immediate", statuses },
    );
    combat.applyStatus({ target: "b", status: "ward" });
    await run(200);
    frames.length = 0;
    swing();
    await run(1000);
    const looks = frames.map(({ units }) => `${units.b.statuses.ward?.shield} ${units.b.hp}`);
    expect([...new Set(looks)]).toEqual(["40 100", "10 100", "undefined 80"]);
    expect(looks.indexOf("10 100")).toBe(firstWith(frames, reachesHitFrame));
  });

  it("but dents no shield that the server renewed after the hit", async () => {
    const { combat, swing, run, view } = await duel({}, { meleePolicy: "immediate", statuses });
    combat.applyStatus({ target: "b", status: "ward" });
    swing();
    await run(100);
    combat.applyStatus({ target: "b", status: "ward" });
    await run(1000);
    expect(view.units.get("b").statuses.get("ward").shield).toBe(40);
  });

  it("a later lethal hit, with the death, the flush and the revive after that", async () => {
    const { combat, swing, run, kill, view, shown, frames, hpOf } = await duel(
      {},
      {},
      { view: { cues: "manual", maxHoldMs: 2000 } },
    );
    const id = swing();
    await run(450);
    swing("b", "a");
    kill("b");
    combat.revive("b", { x: 9, hp: 60 });
    await run(600);
    expect([shown("damage", "death", "revive"), view.units.get("b").x, hpOf("b"), hpOf("a")]).toEqual([
      [],
      2,
      100,
      50,
    ]);
    view.land(id);
    await run(17);
    expect(
      frames
        .find(({ units }) => units.b.hp !== 100)
        .events.map(({ type }) => type)
        .join(" "),
    ).toBe("impact damage damage death impact damage revive");
    expect([view.units.get("b").x, hpOf("b"), hpOf("a")]).toEqual([9, 60, 20]);
  });

  it("but not a change that has no blow, and shown HP stays within 1 and `maxHp`", async () => {
    const { combat, swing, run, view, hpOf } = await duel(
      {},
      {},
      { view: { cues: "manual", maxHoldMs: 2000 } },
    );
    const id = swing();
    await run(450);
    combat.heal({ target: "b", amount: 30 });
    await run(200);
    expect(hpOf("b")).toBe(100);
    combat.damage({ target: "b", amount: 50 });
    await run(200);
    expect(hpOf("b")).toBe(80);
    view.land(id);
    await run(20);
    expect(hpOf("b")).toBe(50);
  });

  it("and a held heal does not let a unit be shown alive at 0 HP", async () => {
    const { combat, swing, run, view } = await duel(
      { damage: undefined, heal: 50, targets: "all" },
      {},
      manual,
    );
    swing("b", "a");
    await run(450);
    combat.damage({ target: "a", amount: 80 });
    await run(200);
    expect(view.units.get("a")).toMatchObject({ hp: 1, alive: true });
    await run(500);
    expect(view.units.get("a").hp).toBe(20);
  });
});

describe("a manual cue", () => {
  it("releases one hit frame of a combo at a time", async () => {
    const { swing, run, view, hpOf } = await duel({ windupMs: [100, 150] }, {}, manual);
    const id = swing();
    await run(350);
    const seen = [hpOf("b")];
    for (let i = 0; i < 2; i++) {
      view.land(id);
      seen.push(hpOf("b"));
      await run(17);
      seen.push(hpOf("b"));
    }
    expect(seen).toEqual([100, 100, 70, 70, 40]);
  });

  it("that names a target releases only that unit's hit", async () => {
    const { spawn, swing, run, view, hpOf } = await duel({ arcDegrees: 180 }, {}, manual);
    spawn("c", 1);
    const id = swing();
    await run(550);
    view.land(id, "c");
    await run(17);
    expect([hpOf("b"), hpOf("c")]).toEqual([100, 70]);
  });

  it("that comes early shows nothing before the hit frame", async () => {
    const { swing, run, view, frames, frameOf } = await duel({}, {}, manual);
    view.on("swing", ({ id }) => view.land(id));
    swing();
    await run(1000);
    expect(frameOf("damage")).toBe(frames[firstWith(frames, reachesHitFrame)]);
  });

  it.each([1, 0])(
    "that never comes holds the hit for `maxHoldMs`, with the server at speed %i",
    async (speed) => {
      const { swing, run, pace, frames, frameOf } = await duel({}, {}, manual);
      swing();
      await run(450);
      pace.serverSpeed = speed;
      await run(1500);
      const heldMs = frameOf("damage").clock - frames[firstWith(frames, reachesHitFrame)].clock;
      expect(Math.abs(heldMs - 500)).toBeLessThan(35);
    },
  );

  it.each([0.25, 4])(
    "that never comes holds the hit for `maxHoldMs` of real time at rate %s",
    async (rate) => {
      const { swing, run, pace, frames, frameOf } = await duel({}, {}, manual);
      pace.timeScale = rate;
      await run(2000);
      swing();
      await run(3000);
      const heldMs = frameOf("damage").clock - frames[firstWith(frames, reachesHitFrame)].clock;
      expect(Math.abs(heldMs - 500)).toBeLessThan(35);
    },
  );

  it("holds a projectile on its target until it comes", async () => {
    const { combat, run, view } = await watchedFight(
      { attacks: { bolt: shot("homing") } },
      { a: 0, b: 2.5 },
      manual,
    );
    combat.attack({ unit: "a", attack: "bolt", target: "b" });
    await run(500);
    const [{ id, x, progress }] = view.projectiles.values();
    expect([Math.round(x * 100), progress, view.units.get("b").hp]).toEqual([200, 1, 100]);
    view.land(id, "b");
    await run(35);
    expect([view.projectiles.size, view.units.get("b").hp]).toEqual([0, 80]);
  });
});

it("shows a backdated kill with the blow that it flushes, although the victim swung after the shot", async () => {
  const rifle = shot("instant", { speed: undefined }, { damage: 100 });
  const f = await watchedFight({ attacks: { slash, rifle }, maxBackdateMs: 300 }, { a: 0, b: 1, sniper: 9 });
  f.combat.attack({ unit: "b", attack: "slash", target: "a" });
  f.combat.attack({ unit: "sniper", attack: "rifle", target: "b", at: f.combat.now - 300 });
  await f.run(1000);
  expect(f.frameOf("impact", { flushed: true })).toBe(f.frameOf("death"));
});
