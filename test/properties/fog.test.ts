import { StateView } from "@colyseus/schema";
import { afterEach, expect, it, jest } from "@jest/globals";
import fc from "fast-check";
import { Eyes } from "../../src/plugin/vision/eyes.ts";
import { KnownUnits } from "../../src/plugin/vision/known-units.ts";
import { Vision } from "../../src/plugin/vision/vision.ts";
import { SightRules } from "../../src/plugin/vision/rules.ts";
import { SightKnowledge } from "../../src/plugin/vision/sight-knowledge.ts";
import { auditFoggedFight } from "../support/fogged-fight.ts";
import { LINKS } from "../../src/testing/links.ts";
import { check } from "../support/property.ts";

afterEach(() => jest.restoreAllMocks());

it("sends each client all that it can see, and lets it learn of and aim at nothing else", async () => {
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
    expect.arrayContaining([
      ...sightings,
      "from the fog",
      "spawn",
      "teleport",
      "death",
      "push",
      "custom",
      "push cut short",
      "ray from the fog",
      "aim dated back to a lost unit",
      "turn to where a unit was last seen",
    ]),
  );
}, 600_000);

const tellUnmasked = function (event) {
  this.audience.receive(event);
  return event;
};

const { sightOf } = Vision.prototype;
const withSight = (changes) =>
  function (sessionId) {
    const sight = sightOf.call(this, sessionId);
    return { ...sight, ...changes(sight) };
  };
const seeAnything = withSight(() => ({ saw: () => true }));
const neverLose = withSight(({ saw, lastSeenAt }) => ({
  saw: (body, time) => saw(body, time) || lastSeenAt(body) !== undefined,
}));
const turnToTruePlace = withSight(() => ({ lastSeenAt: ({ x, y }) => ({ x, y }) }));
const wholeSpan = (_line, span) => [span];

it.each([
  ["a client may aim at any unit", Vision, "sightOf", seeAnything, /an aim at a hidden unit/],
  ["a client may aim at a unit that it has lost", Vision, "sightOf", neverLose, /a hidden unit/],
  ["a swing turns to where its hidden target is", Vision, "sightOf", turnToTruePlace, /was never seen/],
  ["a unit stays known however far it has gone", Eyes, "keepBody", () => true, /far beyond sight/],
  ["paths are not cut at the edge of sight", Eyes, "stretches", wholeSpan, /beyond sight/],
  ["any point may be sent", SightKnowledge, "knowsPoint", () => true, /beyond sight/],
  ["events keep their hidden sources", SightKnowledge, "tell", tellUnmasked, /leak/],
  ["stealth and walls hide nobody", SightRules, "canSee", () => true, /leak/],
  ["a unit that is lost stays known", KnownUnits, "hasExpired", () => false, /leak/],
  ["all of the ground is in sight", Eyes, "seeGround", () => true, /leak/],
  ["the state keeps a unit that has left", StateView, "remove", () => {}, /leak|wrong/],
  ["nobody else is ever seen", Eyes, "scan", () => {}, /missing/],
])(
  "fails if %s",
  async (_fault, owner, method, broken, complaint) => {
    jest.spyOn(owner.prototype, method).mockImplementation(broken);
    const auditSeveral = async () => {
      for (let seed = 1; seed <= 8; seed++)
        await auditFoggedFight({ seed, sharedBy: "owner", link: LINKS.lan });
    };
    await expect(auditSeveral()).rejects.toThrow(complaint);
  },
  120_000,
);
