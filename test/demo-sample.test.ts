import { readFileSync } from "node:fs";
import { expect, it } from "@jest/globals";
import { ReplayView } from "colyseus-combat/client";
import { attacks } from "../rooms/skirmish/attacks.ts";
import { BOTS } from "../rooms/skirmish/bot.ts";

it("has a sample replay that shows every attack of the skirmish, and its fighters' names", async () => {
  const replay = await ReplayView.load(readFileSync("demo/public/sample.jsonl.gz"));
  const used = new Set<string>();
  const seen = new Set<string>();
  replay.on("swing", ({ attack }) => used.add(attack));
  replay.on("launch", ({ jump }) => jump && seen.add("chain"));
  replay.on("damage", ({ attack }) => attack === "trap" && seen.add("sprung trap"));
  replay.on("launch", ({ continues }) => continues && seen.add("reflection"));
  replay.on("*", ({ type }) => seen.add(type));
  for (let now = 0; now <= replay.duration; now += 100) replay.update(now);

  expect([...used].sort()).toEqual(Object.keys(attacks).sort());
  expect([...seen]).toEqual(
    expect.arrayContaining(["chain", "zone", "push", "release", "death", "sprung trap", "reflection"]),
  );
  expect([...replay.units.values()].map(({ fields }) => fields.name)).toEqual(BOTS.map(({ name }) => name));
});
