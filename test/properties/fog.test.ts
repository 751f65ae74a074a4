import { StateView } from "@colyseus/schema";
import { afterEach, expect, it, jest } from "@jest/globals";
import fc from "fast-check";
import { Eyes } from "../../src/plugin/vision/eyes.ts";
import { KnownUnits } from "../../src/plugin/vision/known-units.ts";
import { SightRules } from "../../src/plugin/vision/rules.ts";
import { SightKnowledge } from "../../src/plugin/vision/sight-knowledge.ts";
import { auditFoggedFight } from "../support/fogged-fight.ts";
import { LINKS } from "../support/links.ts";
import { check } from "../support/property.ts";

afterEach(() => jest.restoreAllMocks());

it("sends each client all that it can see, and no byte about anything else", async () => {
  // The schema's decoder only logs what it cannot read.
  const complaints = [jest.spyOn(console, "error"), jest.spyOn(console, "warn")];
  const seen = {};
  const setup = fc.record({
    seed: fc.nat(),
    sharedBy: fc.constantFrom("owner", "team"),
    link: fc.constantFrom(LINKS.lan, LINKS.broadband, LINKS.mobile),
    hasOwnViews: fc.constantFrom(false, false, true),
  });
  await check(
    fc.asyncProperty(fc.noShrink(setup), (given) => auditFoggedFight(given, seen)),
    4,
  );

  expect(complaints.flatMap(({ mock }) => mock.calls)).toEqual([]);
  const sightings = ["enter", "leave", "launch", "land", "zone", "zoneEnd"].map(
    (type) => `sighting: ${type}`,
  );
  expect(Object.keys(seen)).toEqual(
    expect.arrayContaining([...sightings, "from the fog", "spawn", "teleport", "death", "push", "custom"]),
  );
}, 600_000);

const tellUnmasked = function (event) {
  this.audience.receive(event);
  return event;
};

it.each([
  ["events keep their hidden sources", SightKnowledge, "tell", tellUnmasked, /leak/],
  ["stealth and walls hide nobody", SightRules, "canSee", () => true, /leak/],
  ["a unit that is lost stays known", KnownUnits, "hasExpired", () => false, /leak/],
  ["all of the ground is in sight", Eyes, "seeGround", () => true, /leak/],
  ["the state keeps a unit that has left", StateView, "remove", () => {}, /leak|wrong/],
  ["nobody else is ever seen", Eyes, "scan", () => {}, /missing/],
])("fails if %s", async (_fault, owner, method, broken, complaint) => {
  jest.spyOn(owner.prototype, method).mockImplementation(broken);
  await expect(auditFoggedFight({ seed: 1, sharedBy: "owner", link: LINKS.lan })).rejects.toThrow(complaint);
});
