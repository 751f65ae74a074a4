import { z } from "zod";
import type { CombatOptions, Limits } from "../engine/config/options.ts";
import { callback, parse, size } from "../engine/config/validate.ts";
import { MAX_REWIND_MS } from "../protocol/claims.ts";
import type { CombatState, Unit } from "../schema/index.ts";
import { CombatError } from "../shared/combat-error.ts";
import { checkedMovement, type AnyMovement } from "../shared/movement/movement.ts";
import type { OrderRefusal } from "./client-metrics.ts";
import { visionFormat, type VisionOptions } from "./vision/options.ts";

/** The rules of a fight, and how its room treats clients. */
export interface CombatPluginOptions<
  A extends string = string,
  S extends string = string,
  U extends Unit = Unit,
  D = unknown,
> extends CombatOptions<A, S, U, D> {
  /** Returns the room's `CombatState`. It is called on every use. Default: `room.state.combat`. */
  readonly state?: () => CombatState;
  /**
   * Keeps swings, cooldowns, projectiles and zones out of the state: they travel in the stream alone. A view draws
   * the same picture from fewer bytes. Default: false.
   */
  readonly lean?: boolean;
  /** Fog of war: each client gets only what it can see. It needs a `FoggedCombatState`, and makes the room lean. */
  readonly vision?: VisionOptions<U>;
  /**
   * The game's rule for moving a unit by one step. The plugin runs it for each of a client's input frames, and for
   * pushes.
   */
  readonly movement?: AnyMovement;
  /** Whether clients may send orders: `combat:attack`, `stop`, `aim`, `release` and `reload`. Default: true. */
  readonly clientOrders?: boolean;
  /** What becomes of a client's units once it has left and can no longer reconnect. Default: "remove". */
  readonly onOwnerLeave?: "remove" | "keep";
  /** If a client's order arrives at most this many ms early, it is held until the unit is ready. Default: 150. */
  readonly orderBufferMs?: number;
  /**
   * The oldest hit that a client may claim, in real ms whatever the rate of combat time. Default: 1,000. At most
   * 30,000.
   */
  readonly maxRewindMs?: number;
  /** Called whenever a client's order, command or claim is refused. Use it for logs, and for spotting cheats. */
  readonly onRefusal?: (refusal: OrderRefusal) => unknown;
  readonly limits?: Limits & {
    /**
     * The most combat messages that a client may send in a second. Each unit that it owns adds a tenth. Default: 200.
     */
    readonly messagesPerSecond?: number;
    /** How many bytes may wait in a client's socket before its batches are dropped. Default: 1 MiB. */
    readonly streamBacklogBytes?: number;
    /** How many bytes may wait in a replay's `Writable` before the recording stops. Default: 8 MiB. */
    readonly replayBacklogBytes?: number;
  };
}

const bytes = z.int().min(1);
const MIB = 2 ** 20;

const format = z.looseObject({
  state: callback.optional(),
  onRefusal: callback.optional(),
  lean: z.boolean().optional(),
  vision: visionFormat.optional(),
  clientOrders: z.boolean().default(true),
  onOwnerLeave: z.enum(["remove", "keep"]).default("remove"),
  orderBufferMs: size.default(150).transform(Math.round),
  maxRewindMs: z.number().min(0).max(MAX_REWIND_MS).default(1000),
  limits: z
    .looseObject({
      messagesPerSecond: z.number().min(1).default(200),
      streamBacklogBytes: bytes.default(MIB),
      replayBacklogBytes: bytes.default(8 * MIB),
    })
    .prefault({}),
});

export type Settings = ReturnType<typeof splitOptions>["settings"];

/** Validates the plugin's own options. The rest are left for the engine, which refuses unknown ones. */
export function splitOptions(options: unknown) {
  const { state, lean, vision, clientOrders, onOwnerLeave, orderBufferMs, maxRewindMs, onRefusal, ...rest } =
    parse(format, options, "");
  const { movement, ...rules } = rest;
  const { messagesPerSecond, streamBacklogBytes, replayBacklogBytes, ...limits } = rest.limits;
  if (vision && lean === false) throw new CombatError("lean: a room with `vision` is always lean; remove it");
  if (movement !== undefined && rules.pushes === "game")
    throw new CombatError('pushes: with `movement`, pushes go through its `step`; remove `pushes: "game"`');
  const callbacks = { state, vision, onRefusal } as Pick<
    CombatPluginOptions,
    "state" | "vision" | "onRefusal"
  >;
  const settings = {
    ...callbacks,
    movement: movement === undefined ? undefined : checkedMovement(movement),
    isLean: lean ?? vision !== undefined,
    clientOrders,
    onOwnerLeave,
    orderBufferMs,
  };
  return {
    settings: { ...settings, maxRewindMs, messagesPerSecond, streamBacklogBytes, replayBacklogBytes },
    rules: { ...rules, limits } as unknown as CombatOptions,
  };
}
