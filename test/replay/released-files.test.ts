import { readFileSync } from "node:fs";
import { describe, expect, it } from "@jest/globals";
import { bySeq, openReplay } from "../support/replays.ts";

// Earlier releases recorded these files, and every later one must open them. Never write them again.

const read = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
const linesOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const eventsOf = (text) => linesOf(text).filter(({ type }) => type);
const unitsOf = (view) => [...view.units.values()].map(({ id, hp, x, y }) => [id, hp, x, y]).sort();

/** The picture at a combat time, after a seek. */
async function pictureAt(text, time) {
  const { view, next } = await openReplay(text);
  view.seek(time - view.startAt);
  return next();
}

describe("a replay of release 0.1", () => {
  const text = read("replay-v1.jsonl");

  it("opens, whole", async () => {
    const { view, shown } = (await openReplay(text)).play();
    expect(bySeq(shown())).toEqual(eventsOf(text));
    expect([view.startAt, view.duration, view.truncated]).toEqual([2533, 10_367, false]);
    expect(unitsOf(view)).toEqual([
      ["u0", 73, 3.451, 1.7],
      ["u1", 77, 1.054, 5.975],
      ["u2", 54, -0.474, 1.74],
      ["u3", 0, 5.569, 3.434],
      ["u4", 91, 7.31, 4.447],
      ["u5", 100, 4.177, 5.155],
    ]);
  });

  it("is given the cause of each death and lifesteal, which it does not state", async () => {
    const events = bySeq((await openReplay(text)).play().shown());
    const causeOf = ({ causedBy }) => events.find(({ seq }) => seq === causedBy);
    const deaths = events.filter(({ type }) => type === "death");
    const thefts = events.filter(({ lifesteal }) => lifesteal);
    expect(Math.min(deaths.length, thefts.length)).toBeGreaterThan(0);
    for (const death of deaths) expect(causeOf(death)).toMatchObject({ target: death.unit, hp: 0 });
    for (const heal of thefts) expect(causeOf(heal)).toMatchObject({ type: "damage", source: heal.target });
  });
});

describe("a replay of release 0.2", () => {
  const text = read("replay-v1-abilities.jsonl");

  it("opens, whole", async () => {
    const { view, shown } = (await openReplay(text)).play();
    expect(bySeq(shown())).toEqual(eventsOf(text));
    expect([view.startAt, view.duration, view.truncated]).toEqual([1533, 14_867, false]);
    expect(shown("reset").map(({ at }) => Math.floor(at / 100) * 100)).toEqual([1500, 12_800]);
    expect(unitsOf(view)).toEqual([
      ["ann", 31, 0, 0],
      ["bob", 20, 5, 2],
      ["cat", 55, 9, 3],
    ]);
    expect(view.units.get("cat")).toMatchObject({ team: "red", maxHp: 80, alive: true });
  });

  it("shows a kill, its announcement and its score in the frame of the blow", async () => {
    const { frames, frameOf } = (await openReplay(text)).play();
    const kill = frameOf("damage", { target: "cat", hp: 0 });
    expect(frameOf("death")).toBe(kill);
    expect(frameOf("custom", { name: "kill" })).toBe(kill);
    expect(frames.find(({ units }) => units.ann.fields.score === 1)).toBe(kill);
  });

  it.each([
    ["the game's fields", 1533, { units: { bob: { hp: 100, fields: { name: "Bjørn", score: 0 } } } }],
    ["a backdated swing, before the server had it", 1665, { units: { ann: { swing: { attack: "dart" } } } }],
    ["a claimed shot in flight", 2230, { projectiles: { 2: { x: 5, y: 0 } }, units: { bob: { hp: 100 } } }],
    ["the claimed hit, before the server had it", 2280, { units: { bob: { hp: 83 } } }],
    ["a fire on the ground", 4100, { zones: { 5: { x: 7, y: 1, radius: 2 } }, units: { cat: { hp: 35 } } }],
    ["a lunge half done", 4300, { units: { bob: { x: expect.closeTo(4.5, 1) } } }],
    [
      "an aura on a unit that is being pulled",
      5525,
      { units: { bob: { x: expect.closeTo(2, 1) } }, zones: { 8: { x: expect.closeTo(2, 1) } } },
    ],
    [
      "a parry",
      6100,
      { units: { ann: { statuses: { parrying: { angle: 0 } } }, bob: { statuses: { staggered: {} } } } },
    ],
    ["a backdated shot that has hit", 9433, { units: { bob: { hp: 60 } } }],
    ["a shield half used", 11_150, { units: { ann: { hp: 72, statuses: { bubble: { shield: 6 } } } } }],
    [
      "a beam that began before a keyframe",
      11_700,
      { units: { ann: { hp: 46 }, cat: { swing: { attack: "beam" } } } },
    ],
    ["the state that replaced the first", 13_000, { units: { ann: { hp: 31, fields: { name: "Ann" } } } }],
    ["a death", 14_000, { units: { cat: { hp: 0, alive: false }, ann: { fields: { score: 1 } } } }],
    [
      "a unit that came late",
      15_200,
      { units: { dan: { x: expect.closeTo(3.27, 1), fields: { name: "Dan" } } } },
    ],
  ])("a seek shows %s", async (_, time, picture) => {
    expect(await pictureAt(text, time)).toMatchObject(picture);
  });
});

describe("causes", () => {
  // Under the `immediate` policy, Bob's bite steals life and poisons Ann at 7233, and is seen to land at 7633.
  const stated = read("replay-v1-abilities.jsonl");
  const unstated = stated.replace(/,"causedBy":\d+/g, "");

  it.each([
    ["stated", stated],
    ["worked out", unstated],
  ])("that are %s hold a hit's consequences back until it is seen, also after a seek", async (_, text) => {
    const { view, next, play } = await openReplay(text);
    const summary = ({ units: { ann, bob } }) => [bob.hp, "poison" in ann.statuses];
    const { frameOf } = play();
    expect(frameOf("status", { status: "poison" })).toBe(frameOf("damage", { attack: "bite" }));
    view.speed = 0;
    for (const [time, expected] of [
      [7633, [84, true]],
      [7400, [73, false]],
    ]) {
      view.seek(time - view.startAt);
      expect(summary(next())).toEqual(expected);
    }
  });

  it("are not invented in a file that states others, even if only later", async () => {
    const text = stated.replace(/,"causedBy":(\d+)/g, (field, seq) => (seq > 41 ? field : ""));
    const { frameOf, shown } = (await openReplay(text)).play();
    expect(frameOf("status", { status: "poison" })).toBe(frameOf("swing", { attack: "bite" }));
    expect(bySeq(shown()).map(({ causedBy }) => causedBy)).toEqual(
      eventsOf(text).map(({ causedBy }) => causedBy),
    );
  });
});
