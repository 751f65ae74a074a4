import { describe, expect, it } from "@jest/globals";
import { CombatError, CombatView } from "colyseus-combat/client";
import { RESTART } from "../../src/protocol/packing/format.ts";
import { Packer } from "../../src/protocol/packing/pack.ts";
import { shot, slash } from "../support/fight.ts";
import { film, pictureOf, watchedFight } from "../support/watched-fight.ts";

const options = {
  attacks: { slash, jab: { ...slash, damage: 1, windupMs: 50, cooldownMs: 120 }, bolt: shot("homing") },
  statuses: { ward: { durationMs: 9000, shield: 5 } },
};
const units = { a: { owner: "me" }, b: { x: 2, hp: 1000 }, c: 20.5 };

function packed(batch) {
  if (!Array.isArray(batch.events)) return batch;
  const packer = new Packer();
  packer.restart();
  batch.events.forEach((event) => packer.write(event));
  return { ...batch, events: packer.batchFrom(0) };
}

/** Passes each batch through `tamper`, as plain events, on its way to the view. Returning nothing drops it. */
async function tampered(tamper) {
  const f = await watchedFight(options, units);
  const { room } = f.connection;
  const [hear] = room.onMessageHandlers.events["combat:events"];
  room.send("combat:subscribe");
  await f.run(200);
  room.onMessageHandlers.events["combat:events"] = [
    (batch) => [tamper(batch) ?? []].flat().map(packed).forEach(hear),
  ];
  return { ...f, hear };
}

describe("a view resets to the true state, with no stale effects", () => {
  it("when it is built before the first state has arrived", async () => {
    const { run, frames, frameOf } = await watchedFight(options, units, { warmUpMs: 0 });
    await run(500);
    expect([frames[0].units, frames[0].time]).toEqual([{}, 0]);
    expect(Object.keys(frameOf("reset").units)).toEqual(["a", "b", "c"]);
  });

  it("when it is built in mid-fight, and then shows the rest of each swing and flight", async () => {
    const { combat, run, join } = await watchedFight(options, units);
    combat.damage({ target: "b", amount: 100 });
    combat.applyStatus({ target: "c", status: "ward" });
    combat.attack({ unit: "c", attack: "bolt", target: "b" });
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    await run(100);
    const late = film(new CombatView((await join("late", { oneWayMs: 5, jitterMs: 0 })).room));
    setInterval(() => late.shoot(performance.now()), 16);
    await run(3000);
    expect(late.frameOf("reset")).toMatchObject({
      units: { a: { swing: { attack: "slash" } }, b: { hp: 900 }, c: { statuses: { ward: { shield: 5 } } } },
      projectiles: { 2: { attack: "bolt" } },
    });
    expect(
      late
        .shown()
        .map(({ type }) => type)
        .join(" "),
    ).toBe("reset impact damage impact damage land");
    expect(late.view.units.get("b").hp).toBe(850);
  });

  it("after a minute in a hidden tab, while 500 hits arrived", async () => {
    const { combat, run, hooks, frames, hp, of } = await watchedFight(options, units);
    hooks.isHidden = true;
    combat.attack({ unit: "a", attack: "jab", target: "b", repeat: true });
    await run(60_000);
    combat.stop("a");
    await run(200);
    hooks.isHidden = false;
    await run(500);
    expect(of("damage").length).toBeGreaterThanOrEqual(500);
    expect([frames[0].units.b.hp, frames.flatMap(({ events }) => events.map(({ type }) => type))]).toEqual([
      hp("b"),
      ["reset"],
    ]);
  });

  it("dropping events that arrive after the state that includes them", async () => {
    const held = [];
    let isHeld = false;
    const { combat, run, hooks, hear, shoot, shown, frames } = await tampered((batch) =>
      isHeld ? void held.push(batch) : batch,
    );
    hooks.isHidden = true;
    await run(1500);
    isHeld = true;
    combat.damage({ target: "b", amount: 100 });
    await run(400);
    frames.length = 0;
    held.forEach(hear);
    expect(shoot(performance.now()).units.b.hp).toBe(900);
    expect(shown().map(({ type }) => type)).toEqual(["reset"]);
  });

  it("when a stall leaves it more than a second behind, but not after a shorter one", async () => {
    const { run, connection, shown, combat, view } = await watchedFight(options, units);
    connection.stall(900);
    await run(10_000);
    expect(shown("reset")).toEqual([]);
    connection.stall(3000);
    await run(5000);
    expect([shown("reset").length > 0, combat.now - view.time < 200]).toEqual([true, true]);
  });

  it("after a gap in the stream, dropping what it held", async () => {
    let isDropping = false;
    const { combat, run, kill, view, shown } = await tampered((batch) => (isDropping ? undefined : batch));
    combat.attack({ unit: "c", attack: "bolt", target: "b" });
    await run(300);
    isDropping = true;
    kill("b");
    await run(200);
    isDropping = false;
    await run(2000);
    expect([view.units.get("b").alive, view.projectiles.size]).toEqual([false, 0]);
    expect(shown().map(({ type }) => type)).toEqual(["swing", "launch", "reset"]);
  });

  it("after a batch that it cannot read, which `update` reports", async () => {
    const { combat, run, view, hooks } = await tampered((batch) =>
      batch.events.length ? { ...batch, events: Uint8Array.of(RESTART, 9) } : batch,
    );
    hooks.isHidden = true;
    combat.damage({ target: "b", amount: 1 });
    await run(200);
    expect(() => view.update(performance.now())).toThrow("Cannot read the packed events");
    expect(view.units.get("b").hp).toBe(999);
  });
});

describe("a view does not reset, and ends up true", () => {
  it("when state runs ahead of the stream", async () => {
    const held = [];
    const { combat, run, shown, frames, frameOf } = await tampered((batch) =>
      held.push(batch) > 1 ? held.shift() : undefined,
    );
    combat.damage({ target: "b", amount: 1 });
    combat.teleport("b", { x: 50, y: 0 });
    await run(1000);
    expect(shown().map(({ type }) => type)).toEqual(["damage", "teleport"]);
    expect(frames.find(({ units }) => units.b.hp === 999)).toBe(frameOf("damage"));
    expect(frames.at(-1).units.b.x).toBe(50);
  });

  it("when events are omitted, and units come and go unannounced", async () => {
    const { combat, run, spawn, kill, view, shown, sim } = await tampered((batch) => ({
      ...batch,
      events: [],
    }));
    // With no events, HP cannot change with its `damage`, which is the first guarantee.
    sim.check = () => {};
    spawn("new", 7);
    combat.remove("a");
    combat.damage({ target: "b", amount: 1 });
    combat.applyStatus({ target: "b", status: "ward" });
    kill("c");
    await run(500);
    expect(
      [...view.units.values()].map(({ id, hp, alive, statuses }) => [id, hp, alive, statuses.size]),
    ).toEqual([
      ["b", 999, true, 1],
      ["c", 0, false, 0],
      ["new", 100, true, 0],
    ]);
    expect(shown()).toEqual([]);
  });

  it("when only outcomes are sent, from units that it does not know", async () => {
    const disguise = (event) =>
      event.type === "damage" ? { ...event, source: "unseen" } : { ...event, unit: "unseen" };
    const { combat, run, view, shown } = await tampered((batch) => ({
      ...batch,
      events: batch.events.filter(({ type }) => type === "damage" || type === "swing").map(disguise),
    }));
    combat.attack({ unit: "a", attack: "slash", target: "b" });
    combat.attack({ unit: "c", attack: "bolt", target: "b" });
    await run(3000);
    expect(
      shown()
        .map(({ type }) => type)
        .join(" "),
    ).toBe("swing swing impact damage impact damage");
    expect(view.units.get("b").hp).toBe(950);
  });
});

describe("a view", () => {
  it("changes only in `update`", async () => {
    const { combat, run, hooks, view, spawn, shown } = await watchedFight(options, units);
    hooks.isHidden = true;
    const before = pictureOf(view);
    spawn("new", 0);
    combat.unit("b").assign({ x: 3, hp: 5, team: "red" });
    await run(3000);
    expect([pictureOf(view), shown()]).toEqual([before, []]);
  });

  it("gives orders, and answers with the swing's id or the refusal", async () => {
    const { view, run } = await watchedFight(options, units, { view: { predict: false } });
    const answers = Promise.all([
      view.attack({ attack: "slash", target: "b" }),
      view.attack({ attack: "slash", target: "b" }),
      view.stop(),
      view.stop("b"),
    ]);
    await run(200);
    expect(await answers).toEqual([
      { ok: true, id: 1 },
      { ok: false, reason: "busy" },
      { ok: true },
      { ok: false, reason: "not-owner" },
    ]);
  });

  it("finishes its frame before it throws a handler's error", async () => {
    const { run, hooks, view, kill } = await watchedFight(options, units);
    view.on("damage", () => {
      throw new Error("boom");
    });
    hooks.isHidden = true;
    kill("b");
    kill("c");
    await run(300);
    expect(() => view.update(performance.now())).toThrow("boom");
    expect([view.units.get("b").alive, view.units.get("c").alive]).toEqual([false, false]);
  });

  it.each([
    ["delayMs", { delayMs: -1 }],
    ["maxDelayMs", { maxDelayMs: 5000 }],
    ["cues", { cues: "auto" }],
    ["maxHoldMs", { maxHoldMs: NaN }],
    ["sprites.bolt.anchor", { sprites: { bolt: { length: 1, anchor: "centre" } } }],
    ["delay", { delay: 100 }],
  ])("refuses a bad %s", (path, bad) => {
    expect(() => new CombatView({}, bad)).toThrow(CombatError);
    expect(() => new CombatView({}, bad)).toThrow(`${path}: expected`);
  });
});

it("draws nothing once the room has taken its state away", async () => {
  let isOver = false;
  const state = () => (isOver ? undefined : f?.connection.room.state.combat);
  let f = undefined;
  f = await watchedFight({ attacks: {} }, { a: 0 }, { view: { state } });
  await f.run(300);
  expect(f.view.units.size).toBe(1);
  isOver = true;
  f.frames.length = 0;
  await f.run(300);
  expect(f.shown()).toMatchObject([{ type: "reset" }]);
  expect(f.view.units.size).toBe(0);
});

it("is sent no batches while nothing happens, and keeps time by the patches", async () => {
  const { connection, view, combat, run, shown } = await watchedFight({ attacks: {} }, { a: 0 });
  let batches = 0;
  connection.room.onMessage("combat:events", () => batches++);
  await run(3000);
  expect([batches, shown("reset"), combat.now - view.time < 150]).toEqual([0, [], true]);
  combat.damage({ target: "a", amount: 1 });
  await run(300);
  expect([batches, view.units.get("a").hp]).toEqual([1, 99]);
});
