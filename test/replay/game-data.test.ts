import { expect, it } from "@jest/globals";
import { WITH_ABILITIES } from "../support/abilities.ts";
import { openReplay } from "../support/replays.ts";
import { watchedFight } from "../support/watched-fight.ts";
import { memorySink } from "../support/wild-fight.ts";

const fight = () => watchedFight(WITH_ABILITIES, { a: 0, b: { x: 2, hp: 5 } }, { warmUpMs: 0 });

it("a replay has the recorded fields, a score with its kill, and the timer of an earlier status", async () => {
  const f = await fight();
  f.combat.on("death", () => f.combat.unit("a").score++);
  f.combat.applyStatus({ target: "a", status: "rolling" });
  await f.run(100);
  const sink = memorySink();
  const recording = f.combat.record(sink, { fields: ["score", "mana"] });
  f.combat.attack({ unit: "a", attack: "shove", target: "b" });
  await f.run(400);
  await recording.stop();

  const { frames, frameOf } = (await openReplay(sink.text())).play(5);
  expect(frames[0].units.a.fields).toEqual({ score: 0, mana: 100 });
  expect(frames[0].units.a.statuses.rolling.since).toBe(f.of("status")[0].at);
  expect(frames.find(({ units }) => units.a.fields.score === 1)).toBe(frameOf("death"));
  expect((await openReplay(sink.text(), { fields: ["mana"] })).next().units.a.fields).toEqual({ mana: 100 });
  expect(() => f.combat.record(memorySink(), { fields: "mana" })).toThrow("record.fields: expected an array");
});

it("a replay has plain copies of a list that changes in place, and of a bigint", async () => {
  const f = await fight();
  const unit = Object.assign(f.combat.unit("a"), { items: ["axe"], gold: 5n });
  const sink = memorySink();
  const recording = f.combat.record(sink, { fields: ["items", "gold"] });
  await f.run(100);
  unit.items.push("bow");
  await f.run(100);
  await recording.stop();
  const { frames } = (await openReplay(sink.text())).play();
  expect([frames[0], frames.at(-1)].map(({ units }) => units.a.fields)).toEqual([
    { items: ["axe"], gold: "5" },
    { items: ["axe", "bow"], gold: "5" },
  ]);
});

it("a replay opens however dense the data of its announcements is", async () => {
  const f = await fight();
  const sink = memorySink();
  const recording = f.combat.record(sink);
  const data = Array.from({ length: 1300 }, () => []);
  for (let i = 0; i < 140; i++) f.combat.announce({ name: "dense", data });
  await recording.stop();
  const shown = (await openReplay(sink.text())).play().shown("custom");
  expect([shown.length, shown[0].data]).toEqual([140, data]);
});
