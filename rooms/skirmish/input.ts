import { schema, t, type Schema, type SchemaType } from "@colyseus/schema";
import type { Point } from "colyseus-combat";
import { attacks, isAimedAtGround, type AttackName } from "./attacks.ts";
import { HEIGHT, WIDTH } from "./map.ts";

/** Input fields are primitives, so a frame names its command and its attack by their places in these lists. */
export const COMMANDS = ["none", "attack", "aim", "release", "reload"] as const;
export const ATTACK_NAMES = Object.keys(attacks) as AttackName[];

export type Command = (typeof COMMANDS)[number];

/** What a player does in one tick: a step, and at most one command. */
export const Frame = schema(
  {
    moveX: t.float32().default(0),
    moveY: t.float32().default(0),
    command: t.uint8().default(0),
    attack: t.uint8().default(0),
    angle: t.float32().default(0),
    pointX: t.float32().default(0),
    pointY: t.float32().default(0),
    /** These two come from the view. An `at` of 0 asks for no backdating. */
    key: t.uint32().default(0),
    at: t.uint32().default(0),
  },
  "Frame",
);
export type Frame = Omit<SchemaType<typeof Frame>, keyof Schema>;
export type Aim = Pick<Frame, "angle" | "pointX" | "pointY">;

/** Every float is clamped, which also does away with NaN. */
export const FRAME_LIMITS = {
  moveX: [-1, 1],
  moveY: [-1, 1],
  angle: [-Math.PI, Math.PI],
  pointX: [0, WIDTH],
  pointY: [0, HEIGHT],
} satisfies Partial<Record<keyof Frame, [number, number]>>;

export function headingOf({ moveX, moveY }: Frame): Point {
  return { x: moveX, y: moveY };
}

/** The order of an "attack" frame. The client predicts exactly what the server is asked. */
export function orderOf(attack: AttackName, aim: Aim) {
  // A roll gets a fighter out of its own windup.
  return { attack, ...aimOf(attack, aim), interrupt: attack === "roll" };
}

/** Of the two aims in a frame, the one that this attack goes by. */
export function aimOf(
  attack: AttackName,
  { angle, pointX, pointY }: Aim,
): { angle: number } | { point: Point } {
  return isAimedAtGround(attack) ? { point: { x: pointX, y: pointY } } : { angle };
}
