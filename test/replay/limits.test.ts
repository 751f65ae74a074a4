import { gzipSync } from "node:zlib";
import { describe, expect, it } from "@jest/globals";
import { CombatError, ReplayView } from "colyseus-combat/client";
import { Replay } from "../../src/replay/reader.ts";

const MIB = 2 ** 20;
const unit = (id) => ({
  id,
  kind: "",
  team: "",
  owner: "",
  radius: 0,
  x: 0,
  y: 0,
  hp: 1,
  maxHp: 1,
  alive: true,
});
const start = (units = [unit("a")]) =>
  `{"format":"colyseus-combat-replay","version":1}\n${JSON.stringify({
    at: 0,
    keyframe: { now: 0, seq: 0, units, projectiles: [] },
  })}\n`;

/** With a wrong checksum, which is the error of any reader that gets as far as the end. */
function unfinishable(text) {
  const gzip = gzipSync(text, { level: 1 });
  gzip[gzip.length - 6] ^= 0xff;
  return gzip;
}

async function expectRefusal(file, message) {
  const error = await ReplayView.load(file).catch((error) => error);
  expect(error).toBeInstanceOf(CombatError);
  expect(error.message).toMatch(message);
}

describe.each([
  ["blank lines", "\n".repeat(MIB)],
  ["lines of a space", " \r\n".repeat(MIB)],
  ["tiny lines of an unknown kind", '{"a":1}\n'.repeat(MIB / 4)],
  ["deep nesting", `{"a":${"[".repeat(MIB)}${"]".repeat(MIB)}}\n`],
  ["empty objects on one line", `{"a":[${"{},".repeat(MIB)}{}]}\n`],
  ["empty arrays, a thousand to the line", `{"a":[${"[],".repeat(999)}[]]}\n`.repeat(500)],
  ["blank lines after much padding", " ".repeat(4 * MIB) + "\n".repeat(MIB / 4)],
])("a flood of %s is refused", (_, flood) => {
  const message = /too many lines, objects or arrays by line \d+/;
  const text = start() + flood;

  it("as text and as bytes", async () => {
    await expectRefusal(text, message);
    await expectRefusal(Buffer.from(text), message);
  });

  it("as gzip, before the end is inflated", () => expectRefusal(unfinishable(text), message));
});

it.each(['{"type":"parry","seq":7}', '{"type":"remove","seq":1,"at":0,"unit":"a"}'])(
  "refuses %s over and over",
  (line) => expectRefusal(start() + `${line}\n`.repeat(110_000), "over 100000 lines in a row"),
);

it("refuses a line of more than 64 MiB, unless `maxBytes` is over four times as much", async () => {
  const text = `${start()}${" ".repeat(64 * MIB + 1)}\n`;
  await expectRefusal(text, "Line 3 of the replay is longer than 67108864 characters");
  await expect(ReplayView.load(text, { maxBytes: 257 * MIB })).resolves.toBeInstanceOf(ReplayView);
});

describe("the densest that a recorder writes still opens", () => {
  it("one move to the line, even with a blank line after each", async () => {
    const moves = Array.from(
      { length: 110_000 },
      (_, at) => `{"at":${at},"since":0,"moves":[0,0,0]}\n\n`,
    ).join("");
    await expect(ReplayView.load(start() + moves)).resolves.toBeInstanceOf(ReplayView);
  });

  it("any number of events within one ms", async () => {
    const miss = (_, i) => `{"type":"miss","seq":${i + 1},"at":0,"reason":"limit"}\n`;
    const file = start() + Array.from({ length: 110_000 }, miss).join("");
    await expect(ReplayView.load(file)).resolves.toBeInstanceOf(ReplayView);
  });

  it("a keyframe of 20,000 units with statuses", async () => {
    const statuses = [..."abcd"].map((name) => [name, { stacks: 1, until: 1, shield: 0 }]);
    const units = Array.from({ length: 20_000 }, (_, i) => ({ ...unit(`${i}`), statuses }));
    const view = await ReplayView.load(start(units));
    view.update(0);
    expect(view.units.size).toBe(20_000);
  });

  it("an id made of brackets, quotes and backslashes", async () => {
    const id = '\\"[{[{[{[{'.repeat(100_000);
    const view = await ReplayView.load(gzipSync(start([unit(id)])));
    view.update(0);
    expect(view.units.has(id)).toBe(true);
  });
});

it.each([
  '{"at":1e9,"since":0,"moves":[0,1,1]}',
  '{"type":"miss","seq":1,"at":1e9,"reason":"dodged","impactAt":0}',
])("reads at most a minute ahead, for all that %s speaks of the distant past", (line) => {
  expect(new Replay(start() + line).lookaheadMs).toBe(60_000);
});
