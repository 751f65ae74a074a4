import { readFileSync } from "node:fs";
import { describe, expect, it } from "@jest/globals";
import { EVENT_SHAPES } from "../../src/protocol/event-shapes.ts";
import * as abilityRules from "./ability-rules.ts";
import { cookbook } from "./cookbook.ts";
import { readLog, textOf } from "./files.ts";
import * as rules from "./rules.ts";
import { SCENES } from "./scenes.ts";

// A commit that corrects a wrong result runs `npm run fixtures:logs`, reads the diff, and says why it is right.
it.each(Object.keys(SCENES))(
  "the fights of logs/%s.log give the events that are stored there",
  async (name) => {
    expect(textOf(await SCENES[name]())).toBe(readLog(name));
  },
);

describe("the logs cover", () => {
  const logs = Object.keys(SCENES).map(readLog).join("");
  const has = (type, field, value = "\\S+") =>
    new RegExp(`^\\d+ (${type})( .*)? ${field}=${value}( |$)`, "m").test(logs);
  const definitions = [
    rules,
    { attacks: { ...rules.confirmedAttacks, ...rules.turnableAttacks }, statuses: {} },
    abilityRules,
    cookbook,
  ];

  it("every field of every event", () => {
    const missing = EVENT_SHAPES.flatMap(([type, { fields }]) =>
      fields.filter(({ name }) => !has(type, name)).map(({ name }) => `${type}.${name}`),
    );
    // All outcomes and pushes share the fields of a cause, but a tick never pushes, and that of a status has an amount
    // and never waits.
    expect(missing).toEqual(["hit.status", "push.status", "push.zone", "pending.status"]);
  });

  it("every reason that the reference lists", () => {
    const reference = readFileSync("docs/reference/events.md", "utf8");
    const rows = [...reference.matchAll(/^\| Any `(\w+)` +\|(.*)/gm)];
    const reasons = Object.fromEntries(
      rows.map(([, type, list]) => [type, [...list.matchAll(/`([a-z-]+)`/g)].map(([, word]) => word)]),
    );
    expect(Object.keys(reasons)).toEqual(["cancel", "land", "miss", "zoneEnd"]);
    for (const [type, all] of Object.entries(reasons)) {
      expect(all).toContain("target-lost");
      expect([type, all.filter((reason) => !has(type, "reason", reason))]).toEqual([type, []]);
    }
  });

  it("an outcome of every attack and every status, the cookbook's too", () => {
    const names = (kind) => definitions.flatMap((group) => Object.keys(group[kind]));
    expect(names("attacks").filter((name) => !has("damage|heal|hit|miss", "attack", name))).toEqual([]);
    expect(names("statuses").filter((name) => !has("status", "status", name))).toEqual([]);
  });

  it("every function of the cookbook", () => {
    const scenes = readFileSync(new URL("cookbook.ts", import.meta.url), "utf8");
    expect(Object.keys(cookbook.functions).filter((name) => !scenes.includes(name))).toEqual([]);
  });

  it("every field that a definition can have", () => {
    const declared = readFileSync("src/engine/config/definitions.ts", "utf8").matchAll(/readonly (\w+)\??:/g);
    const used = JSON.stringify(definitions.map(({ attacks, statuses }) => [attacks, statuses]));
    expect([...declared].map(([, name]) => name).filter((name) => !used.includes(`"${name}":`))).toEqual([]);
  });
});
