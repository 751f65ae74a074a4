import { beforeAll, describe, expect, it } from "@jest/globals";
import { CombatState } from "colyseus-combat";
import { shot, slash } from "../support/fight.ts";
import { bySeq, openReplay, recordedFight } from "../support/replays.ts";
import { watchedFight } from "../support/watched-fight.ts";
import { memorySink } from "../support/wild-fight.ts";

describe("a replay of a laggy fight with every kind of attack", () => {
  let fight;
  let replay;
  beforeAll(async () => {
    fight = await recordedFight(1, 40_000);
    replay = await openReplay(fight.text);
    replay.play(16);
  });
  const hits = () => fight.log.filter(({ type }) => type === "damage" || type === "heal");

  it("has the server's events, from the middle of the fight on", () => {
    expect(bySeq(replay.shown())).toEqual(fight.log);
    expect(new Set(fight.log.map(({ type }) => type)).size).toBe(14);
    expect(hits().filter(({ at, impactAt }) => impactAt < at - 100).length).toBeGreaterThan(5);
    expect([replay.view.startAt > 2000, replay.view.truncated, replay.view.time]).toEqual([
      true,
      false,
      fight.combat.now,
    ]);
  });

  it("shows each hit in the frame of its `impactAt`, unless the ledger holds a kill for an earlier hit or swing", () => {
    const frameAt = (time) => replay.frames.find((frame) => frame.time >= time);
    const waitsUntil = (hit) =>
      Math.max(
        ...hits()
          .filter(({ target, seq }) => target === hit.target && seq <= hit.seq)
          .map(({ impactAt }) => impactAt),
        ...fight.log
          .filter(({ type, unit, seq }) => type === "swing" && unit === hit.target && seq < hit.seq)
          .map(({ at, startAt = at }) => startAt),
      );
    for (const hit of hits().filter(
      ({ impactAt, lifesteal }) => impactAt >= replay.view.startAt && !lifesteal,
    )) {
      expect(replay.frameOf(hit.type, { seq: hit.seq }).time).toBe(
        frameAt(hit.hp === 0 ? waitsUntil(hit) : hit.impactAt).time,
      );
    }
  });

  it("has the server's HP and deaths at every event that no claim has overtaken", async () => {
    const { view, play } = await openReplay(fight.text);
    const mismatches = [];
    const overtaken = (hit) =>
      hits().some(
        (other) =>
          other.target === hit.target &&
          other !== hit &&
          other.impactAt < other.at &&
          other.impactAt <= hit.at + 17 &&
          hit.impactAt <= other.at + 17,
      );
    let checked = 0;
    view.on("*", (event) => {
      const isHit = event.type === "damage" || event.type === "heal";
      if (isHit && (event.impactAt < event.at || overtaken(fight.log.find(({ seq }) => seq === event.seq))))
        return;
      const unit = view.units.get(event.target ?? event.unit);
      if (isHit && (checked++, unit.hp !== event.hp || unit.alive !== event.hp > 0)) mismatches.push(event);
      if (event.type === "death" && unit.alive) mismatches.push(event);
    });
    play();
    expect([mismatches, checked > hits().length / 2]).toEqual([[], true]);
    for (const { id, hp, alive, x, radius } of fight.combat.state.units.values()) {
      expect(view.units.get(id)).toMatchObject({ hp, alive, radius, x: expect.closeTo(x, 2) });
    }
  });

  it("gives the same events and HP after seeking back to 0 with shots in flight", async () => {
    const again = await openReplay(fight.text);
    again.play(16, 5000);
    while (again.view.projectiles.size === 0) again.next(16);
    again.view.seek(0);
    again.frames.length = 0;
    again.play(16);
    expect(again.shown()).toEqual(replay.shown());
    expect(again.frames.at(-1).units).toEqual(replay.frames.at(-1).units);
  });

  it("seeks in the next update, with one `reset` and no flood, and clamps the time", async () => {
    const { view, next } = await openReplay(fight.text);
    next();
    view.seek(25_000.5);
    expect(view.time).toBe(view.startAt);
    expect(next().events).toEqual([{ type: "reset", at: view.startAt + 25_000.5 }]);
    view.seek(Infinity);
    expect(next().time).toBe(view.startAt + view.duration);
    expect(() => view.seek(NaN)).toThrow("seek.ms");
  });

  it("plays at its `speed`, and jumps over the time that a tab was hidden", async () => {
    const { view, next } = await openReplay(fight.text);
    next();
    const advances = [0, 0.25, 4].map((speed) => {
      view.speed = speed;
      const before = view.time;
      return next(100).time - before;
    });
    expect(advances).toEqual([0, 25, 400]);
    expect(next(5000.01).events.map(({ type }) => type)).toEqual(["reset"]);
    expect(() => (view.speed = -1)).toThrow("speed");
  });
});

it("a replay follows the server's positions, and resets where its state was replaced", async () => {
  const { combat, room, hooks, run } = await watchedFight(
    { attacks: { bolt: shot("homing") } },
    { a: 0, b: 25 },
  );
  const sink = memorySink();
  const recording = combat.record(sink);
  const positions = new Map();
  hooks.beforeStep = () => {
    const unit = combat.unit("a");
    positions.set(combat.now, unit.y);
    unit.y = 3 * Math.sin(combat.now / 200);
  };
  combat.attack({ unit: "a", attack: "bolt", target: "b" });
  await run(500);
  room.state.combat = room.state.combat.clone();
  const replacedAt = combat.now;
  await run(1500);
  await recording.stop();

  const { frames, shown } = (await openReplay(sink.text())).play(1);
  expect(shown("reset").at(-1).at).toBe(replacedAt);
  expect(frames.findLast(({ projectiles }) => projectiles[2]).time).toBe(replacedAt - 1);
  // Every second step is stored, and those between are interpolated.
  const errors = [...positions].map(([time, y]) =>
    Math.abs(frames.find((frame) => frame.time === time).units.a.y - y),
  );
  expect(errors.filter((error) => error < 6e-4).length).toBeGreaterThanOrEqual(errors.length / 2);
  expect(Math.max(...errors.slice(2))).toBeLessThan(0.05);
});

it("a recording carries on into a new match", async () => {
  const { room, combat, spawn, run, log } = await watchedFight({ attacks: { slash } }, { a: 0, b: 2 });
  const sink = memorySink();
  const recording = combat.record(sink);
  combat.attack({ unit: "a", attack: "slash", target: "b" });
  await run(600);
  room.state.combat = new CombatState();
  await run(300);
  spawn("b", 5);
  combat.damage({ target: "b", amount: 10 });
  await run(300);
  await recording.stop();

  const { view, frames, shown } = (await openReplay(sink.text())).play();
  expect(bySeq(shown())).toEqual(log);
  expect(frames.some(({ units }) => units.b?.hp === 70)).toBe(true);
  expect([...view.units.values()]).toMatchObject([{ id: "b", hp: 90, x: 5 }]);
});
