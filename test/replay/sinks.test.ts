import { Writable } from "node:stream";
import { describe, expect, it } from "@jest/globals";
import { slash } from "../support/fight.ts";
import { useServer } from "../support/sockets.ts";
import { bySeq, openReplay } from "../support/replays.ts";
import { memorySink } from "../support/wild-fight.ts";

const { open } = useServer();

async function brawl(limits) {
  const errors = [];
  const f = await open(
    { attacks: { slash }, limits, onError: ({ message }) => errors.push(message) },
    { a: 0, b: { x: 2, hp: 1e6 } },
  );
  f.combat.attack({ unit: "a", attack: "slash", target: "b", repeat: true });
  return { ...f, errors };
}

const failing = (write) => () => new Writable({ write });

describe("a recording", () => {
  it.each([
    ["its sink failed: disk full", failing((_chunk, _encoding, done) => done(new Error("disk full")))],
    [
      "its sink threw: Error: boom",
      failing(() => {
        throw new Error("boom");
      }),
    ],
    ["its sink failed", () => memorySink().destroy()],
    ["its sink failed: write after end", () => memorySink().end()],
    ["limits.replayBacklogBytes", failing(() => {})],
  ])("stops with one error, and the fight goes on: %s", async (message, makeSink) => {
    const { combat, until, errors, of } = await brawl({ replayBacklogBytes: 5000 });
    const sink = makeSink();
    const recording = combat.record(sink);
    for (let second = 1; second <= 100; second++) {
      until(second * 1000);
      await new Promise(setImmediate);
    }
    await expect(recording.stop()).rejects.toThrow(message);
    expect([errors, of("damage").length]).toEqual([[expect.stringContaining(message)], 100]);
    expect(sink.writableLength).toBeLessThan(6000);
  });

  it("waits for a slow sink to take everything", async () => {
    const { combat, until, log } = await brawl();
    let text = "";
    const sink = new Writable({
      highWaterMark: 1,
      write: (chunk, _encoding, done) => setTimeout(() => ((text += chunk), done()), 5),
    });
    log.length = 0;
    const recording = combat.record(sink);
    until(5000);
    await Promise.all([recording.stop(), recording.stop()]);
    const recorded = [...log];
    until(9000);
    expect(bySeq((await openReplay(text)).play().shown())).toEqual(recorded);
  });

  it("does not keep a room from being disposed when its sink is stuck", async () => {
    const { combat, room, errors } = await brawl();
    combat.record(new Writable({ write() {} }));
    await room.onDispose();
    expect(errors).toEqual([expect.stringContaining("took nothing for 3000 ms")]);
  });

  it("runs beside another, and can be started and stopped from a handler", async () => {
    const { combat, until, room } = await brawl();
    const [whole, part] = [memorySink(), memorySink()];
    combat.record(whole);
    let recording;
    combat.on("damage", ({ at }) =>
      at === 1400 ? (recording = combat.record(part)) : at === 3400 && recording.stop(),
    );
    until(5000);
    await room.onDispose();
    const hitsIn = async (sink) =>
      (await openReplay(sink.text()))
        .play()
        .shown("damage")
        .map(({ at }) => at);
    expect([await hitsIn(whole), await hitsIn(part)]).toEqual([
      [400, 1400, 2400, 3400, 4400],
      [2400, 3400],
    ]);
  });

  it("refuses what is no stream", async () => {
    const { combat } = await brawl();
    expect(() => combat.record("replay.jsonl")).toThrow("record.writable");
  });
});
