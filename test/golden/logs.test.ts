import { expect, it } from "@jest/globals";
import { readLog } from "./files.ts";
import { RELEASED_TYPES, logLine } from "./log-line.ts";
import { attacks, confirmedAttacks, statuses } from "./rules.ts";
import { SCENES } from "./scenes.ts";

// A commit that corrects a wrong result runs `npm run fixtures:logs`, reads the diff, and says why it is right.
it.each(Object.keys(SCENES))(
  "the fight of logs/%s.log gives the events that are stored there",
  async (name) => {
    const events = await SCENES[name]();
    expect(events.map(logLine)).toEqual(readLog(name));
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, i) => i + 1));
  },
);

it("the logs hold every type of event, an outcome of every attack, and every status", () => {
  const lines = Object.keys(SCENES).flatMap((name) => readLog(name));
  const wanted = [
    ...RELEASED_TYPES.map((type) => `^\\d+ ${type} `),
    ...Object.keys({ ...attacks, ...confirmedAttacks }).map((name) => ` (damage|heal) .* attack=${name} `),
    ...Object.keys(statuses).map((name) => ` status=${name} stacks=1`),
    ...["stopped", "interrupted", "stunned", "dead", "removed"].map((why) => ` cancel .* reason=${why}`),
    ...["hit", "arrived", "blocked", "out-of-range", "expired", "target-lost", "unconfirmed"].map(
      (why) => ` land .* reason=${why}`,
    ),
    ...["reason=dodged", "reason=invulnerable", "flushed=true", "crit=true", "lifesteal=true", "splash=true"],
  ];
  expect(wanted.filter((pattern) => !lines.some((line) => line.match(pattern)))).toEqual([]);
});
