import { MAX_PAYLOAD_BYTES, sizeOf } from "../protocol/message-size.ts";
import type { Point } from "../shared/geometry.ts";

// What a game passes to `view.attack` and the other commands. Each check gives a copy of a value, or undefined.

type Check = (value: unknown) => unknown;

const text: Check = (value) => (typeof value === "string" ? value : undefined);
const number: Check = (value) => (Number.isFinite(value) ? value : undefined);
const flag: Check = (value) => (typeof value === "boolean" ? value : undefined);
const point: Check = (value) => {
  const { x, y } = value as Point;
  return Number.isFinite(x) && Number.isFinite(y) ? { x, y } : undefined;
};

const AIM = { unit: text, target: text, point, angle: number };
const FIELDS = {
  attack: { ...AIM, attack: text, repeat: flag, interrupt: flag, ahead: flag, at: number, key: number },
  aim: AIM,
  release: AIM,
  reload: { unit: text, attack: text },
  stop: { unit: text },
};

/**
 * A copy of the fields that a command has, so that the game may reuse its own objects while the command waits.
 * Undefined if a field is malformed, or if the message would be large enough to close the connection.
 */
export function checkedInput<Input>(
  command: keyof typeof FIELDS,
  given: Input,
  unit?: unknown,
): Input | undefined {
  if (typeof given !== "object" || given === null) return undefined;
  const fields: Record<string, Check> = FIELDS[command];
  const copy: Record<string, unknown> = {};
  for (const name of Object.keys(fields)) {
    const value = (name === "unit" ? unit : undefined) ?? (given as Record<string, unknown>)[name];
    if ((value === undefined || value === null) && name !== "attack") continue;
    copy[name] = fields[name]!(value);
    if (copy[name] === undefined) return undefined;
  }
  return sizeOf(copy) <= MAX_PAYLOAD_BYTES ? (copy as Input) : undefined;
}
