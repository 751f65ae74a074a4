import { SHAPE_BY_TYPE, TRAITS } from "../protocol/event-shapes.ts";
import { BOOLEAN, DATA, NUMBER, TEXT, TIME, copyAs, struct } from "../protocol/shape.ts";
import { SNAPSHOT } from "../protocol/snapshot.ts";
import type { Line } from "./format.ts";

const STAMP = struct({ type: TEXT, seq: NUMBER, at: TIME });

/** The lines that are not events, by the key that tells them apart. */
const OTHERS = Object.entries({
  moves: struct({ at: TIME, since: TIME, moves: [NUMBER] }),
  keyframe: struct({ at: TIME, keyframe: SNAPSHOT }, { reset: BOOLEAN, fields: [[TEXT, DATA]] }),
  fields: struct({ at: TIME, since: TIME, sinceSeq: NUMBER, fields: [[TEXT, DATA]] }),
  traits: struct({ at: TIME, unit: TEXT, traits: struct(TRAITS) }),
  end: struct({ at: TIME, end: BOOLEAN }),
});

function fail(name: string, expected: string): never {
  throw new Error(`${name} must be ${expected}`);
}

/** Undefined for a blank line, or one of a kind that a later release has added. Throws if it is damaged. */
export function parseLine(source: string): Line | undefined {
  if (source.trim() === "") return undefined;
  const line = JSON.parse(source) as { type: string };
  if (!source.trim().startsWith("{")) fail("it", "an object");
  const isEvent = "type" in line;
  const shape = isEvent ? SHAPE_BY_TYPE.get(line.type) : OTHERS.find(([key]) => key in line)?.[1];
  return (
    shape && Object.assign(isEvent ? copyAs<object>(STAMP, line, fail) : {}, copyAs<Line>(shape, line, fail))
  );
}
