import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { constants, gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, it, jest } from "@jest/globals";
import { CombatError, ReplayView } from "colyseus-combat/client";
import { bySeq, openReplay } from "../support/replays.ts";

const text = readFileSync(new URL("../fixtures/replay-v1.jsonl", import.meta.url), "utf8");
const lines = text.trimEnd().split("\n");
const eventsIn = (lines) => lines.map((line) => JSON.parse(line)).filter(({ type }) => type);
const withLine = (index, line) => lines.with(index, line).join("\n");
const firstWith = (word) => lines.findIndex((line) => line.includes(word));

async function played(file) {
  const { view, shown } = (await openReplay(file)).play(100);
  return { truncated: view.truncated, events: bySeq(shown()) };
}

describe("a replay opens the same", () => {
  const bytes = new TextEncoder().encode(text);

  it.each([
    ["as bytes", bytes],
    ["as an ArrayBuffer", bytes.buffer],
    ["as part of a larger buffer", Buffer.from(`junk${text}`).subarray(4)],
    ["as gzip", gzipSync(text)],
    ["with a byte order mark", `\ufeff${text}`],
    ["with a byte order mark, as gzip", gzipSync(`\ufeff${text}`)],
    ["as UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["with CRLF", text.replaceAll("\n", "\r\n")],
    ["with blank lines", `\n \n${text.replaceAll("\n", "\n\n")}`],
    ["with no final newline", text.trimEnd()],
    ["with unknown fields", text.replaceAll("}\n", ',"colour":[1]}\n')],
    [
      "with unknown events and lines",
      lines.toSpliced(5, 0, '{"type":"parry","seq":7}', '{"camera":1}').join("\n"),
    ],
  ])("%s", async (_, file) => {
    expect(await played(file)).toEqual({ truncated: false, events: eventsIn(lines) });
  });
});

describe("a file that was cut off opens up to its last whole line, and says so", () => {
  const wholeLines = (part) =>
    part
      .toString()
      .split("\n")
      .filter((line, i) => line === lines[i]);

  it.each([0.3, 0.6, 0.999])("plain, at %s of its length", async (share) => {
    const part = text.slice(0, text.length * share);
    expect(await played(part)).toEqual({ truncated: true, events: eventsIn(wholeLines(part)) });
  });

  it.each([0.3, 0.6, 0.9])("gzip, at %s of its length", async (share) => {
    const gzip = gzipSync(text);
    const part = gzip.subarray(0, gzip.length * share);
    const held = gunzipSync(part, { finishFlush: constants.Z_SYNC_FLUSH });
    expect(await played(part)).toEqual({ truncated: true, events: eventsIn(wholeLines(held)) });
  });

  it("gzip, of many pieces, when inflating is slower than any timer", async () => {
    const noise = (i) => `{"noise":"${createHash("sha512").update(`${i}`).digest("base64")}"}`;
    const padded = [
      ...lines.slice(0, 2),
      ...Array.from({ length: 2000 }, (_, i) => noise(i)),
      ...lines.slice(2, -1),
      "",
    ];
    const part = gzipSync(padded.join("\n"), { finishFlush: constants.Z_SYNC_FLUSH });
    const timer = jest.spyOn(globalThis, "setTimeout").mockImplementation((run) => run());
    const result = await played(part).finally(() => timer.mockRestore());
    expect(result).toEqual({ truncated: true, events: eventsIn(lines) });
  });

  it("gzip, with megabytes in its last few bytes", async () => {
    const padded = [...lines.slice(0, 2), " ".repeat(5e6), ...lines.slice(2, -1), ""].join("\n");
    const part = gzipSync(padded, { finishFlush: constants.Z_SYNC_FLUSH });
    expect(await played(part)).toEqual({ truncated: true, events: eventsIn(lines) });
  });
});

describe("a bad file is refused, with the cause", () => {
  const damage = firstWith('"damage"');
  const moves = firstWith('"moves"');
  const flipped = (bytes, at) =>
    Uint8Array.from(bytes, (byte, i) => (i === (at + bytes.length) % bytes.length ? ~byte : byte));

  it.each([
    ["This is not a replay", ""],
    ["This is not a replay", "<!doctype html>"],
    ["This is not a replay", '{"name":"package"}\n'],
    ["This is not a replay", Uint8Array.of(137, 80, 78, 71, 0, 255)],
    ["This is not a replay", gzipSync("hello")],
    ["format version 2", text.replace('"version":1', '"version":2')],
    ["cut off before its first keyframe", text.slice(0, 100)],
    ["Line 6 of the replay is damaged", withLine(5, lines[5].slice(0, 20))],
    ["Line 8 of the replay is damaged", `\r\n\r\n${withLine(5, "null")}`],
    [
      `Line ${damage + 1} of the replay is damaged: hp must be a number`,
      withLine(damage, lines[damage].replace('"hp"', '"hq"')),
    ],
    [
      `Line ${damage + 1} of the replay is damaged: its time goes back`,
      withLine(damage, lines[damage].replace(/"at":\d+/, '"at":1')),
    ],
    [
      `Line ${moves + 1} of the replay is damaged: moves`,
      withLine(moves, lines[moves].replace("[", "[99,1,1,")),
    ],
    ["Line 2 of the replay is damaged: a keyframe must come first", lines.toSpliced(1, 1).join("\n")],
    ["it comes after the end", text + text],
    ["gzip data is damaged", flipped(gzipSync(text), -6)],
    ["its bytes or its text", undefined],
  ])("%s (%#)", async (message, file) => {
    await expect(ReplayView.load(file)).rejects.toThrow(CombatError);
    await expect(ReplayView.load(file)).rejects.toThrow(message);
  });

  it.each([
    ["text", text],
    ["bytes", Buffer.from(text)],
    ["gzip", gzipSync(text)],
  ])("past `maxBytes`, as %s", async (_, file) => {
    await expect(ReplayView.load(file, { maxBytes: text.length - 1 })).rejects.toThrow(
      `larger than ${text.length - 1} bytes`,
    );
    await expect(ReplayView.load(file, { maxBytes: text.length })).resolves.toBeInstanceOf(ReplayView);
  });

  it("without inflating a gzip bomb to its end", async () => {
    const bomb = flipped(gzipSync(Buffer.alloc(64e6)), -6);
    await expect(ReplayView.load(bomb, { maxBytes: 1e6 })).rejects.toThrow("larger than");
  });
});
