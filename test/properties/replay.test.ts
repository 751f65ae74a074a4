import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, it } from "@jest/globals";
import fc from "fast-check";
import { CombatError } from "colyseus-combat/client";
import { mutated } from "../support/mutated.ts";
import { check } from "../support/property.ts";
import { bySeq, openReplay, recordedFight } from "../support/replays.ts";
import { BACKDATING, EVERY_ABILITY } from "../support/wild-fight.ts";

/** A hit is shown in the first frame from its `impactAt` on, unless it must wait for an earlier event of its unit. */
function checkHitsAreOnTime(frames, log) {
  for (const [i, { events, time }] of frames.entries()) {
    for (const { type, seq, target, impactAt, hp, status } of events) {
      if (type !== "damage" || i === 0) continue;
      expect(time).toBeGreaterThanOrEqual(impactAt);
      const mayWait = log.some(
        (earlier) =>
          earlier.seq < seq &&
          (earlier.type === "swing" && hp === 0 ? earlier.unit : (earlier.target ?? earlier.unit)) ===
            target &&
          (hp === 0 || earlier.type !== "damage") &&
          Math.max(earlier.at, earlier.impactAt ?? 0) > frames[i - 1].time,
      );
      // A hit on a new life follows the start of that life, and a kill follows all that happened to its victim. Those
      // may themselves have waited for another unit.
      const isQueued = events.some(
        (other) =>
          other.seq < seq &&
          (other.target ?? other.unit) === target &&
          (hp === 0 || ["revive", "spawn"].includes(other.type)),
      );
      if (!mayWait && !isQueued && !status) expect(frames[i - 1].time).toBeLessThan(impactAt);
    }
  }
}

const picture = ({ time, units, projectiles, zones }) => ({ time, units, projectiles, zones });

it.each([
  ["plain", {}],
  ["backdated", BACKDATING],
  ["many-sided", EVERY_ABILITY],
])("plays back a %s fight, and seeks to the picture that playing gives", async (_, rules) => {
  const policy = fc.constantFrom("flush", "immediate", "delayed");
  await check(
    fc.asyncProperty(
      fc.noShrink(fc.tuple(fc.nat(), policy, fc.constantFrom(7, 1000 / 60, 33))),
      async ([seed, meleePolicy, frameMs]) => {
        const { text, log } = await recordedFight(seed, 11_500, { ...rules, meleePolicy });
        const { frames, shown } = (await openReplay(text)).play(frameMs);
        expect(bySeq(shown())).toEqual(log);
        checkHitsAreOnTime(frames, log);

        const seeker = await openReplay(text);
        // Many of them just after the second keyframe, where hits from before it are still to land.
        const stops = frames.filter(
          ({ time }, i) => i % 61 === 0 || (i % 2 === 0 && Math.abs(time - frames[0].time - 10_150) < 200),
        );
        for (const frame of stops.reverse()) {
          seeker.view.seek(frame.time - seeker.view.startAt);
          expect(rounded(picture(seeker.next()))).toEqual(rounded(picture(frame)));
        }
      },
    ),
    3,
  );
});

/** `startAt + (time - startAt)` may differ from `time` in its last bit. */
const rounded = (value) =>
  JSON.parse(
    JSON.stringify(value, (_, item) => (typeof item === "number" ? Math.round(item * 1e6 + 0.123) : item)),
  );

it("plays a mutated file to its end, or refuses it with its own error", async () => {
  const file = readFileSync(new URL("../fixtures/replay-v1.jsonl", import.meta.url));
  const outcomes = new Set();
  await check(
    fc.asyncProperty(fc.constantFrom(file, gzipSync(file)), mutated, async (bytes, mutate) => {
      const replay = await openReplay(mutate(bytes)).catch(
        (error) => void expect(error).toBeInstanceOf(CombatError),
      );
      outcomes.add(replay ? "played" : "refused");
      replay?.play(Math.max(100, replay.view.duration / 200));
    }),
    150,
  );
  expect(outcomes.size).toBe(2);
});
