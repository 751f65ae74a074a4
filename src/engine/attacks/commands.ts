import type {
  AimOrder,
  AttackOrder,
  AttackResult,
  FogExempt,
  Placed,
  Timed,
} from "../../protocol/messages.ts";
import { aimOf } from "../../shared/fighter/aim.ts";
import { obey } from "../../shared/fighter/commands.ts";
import { momentOf, type Command, type Moment } from "../../shared/fighter/moment.ts";
import { retryOrder } from "../../shared/fighter/orders.ts";
import type { Aim } from "../../shared/fighter/state.ts";
import { settleKnownHits } from "../hits/apply-hit.ts";
import { defendPendingHits } from "../hits/waiting.ts";
import type { Body } from "../model/body.ts";
import { placeCommand } from "../movement/drivers.ts";
import { isFromClient } from "../world/attack-lists.ts";
import type { World } from "../world/world.ts";
import { applyOutputs, changeFighter } from "./outputs.ts";
import { BodySurroundings } from "./surroundings.ts";

// Every command is given to the unit's fighter, and the fighter's outputs become events and tasks.

/** Starts a swing, holds the order until the unit is ready, or says why not. */
export function order(world: World, body: Body, given: AttackOrder & Placed): AttackResult {
  const { attack, at, key, repeat, interrupt, ahead, bufferMs } = given;
  const aim = aimAt(world, given);
  const isFromPlayer = isFromClient(world, body, given);
  const moment = momentOf(body.fighter, world.now);
  const command = {
    type: "attack",
    attack,
    aim,
    at,
    key,
    isFromPlayer,
    repeat,
    interrupt,
    ahead,
    bufferMs,
    frame: placeCommand(world, body, at, given.frame),
  } as const;
  const reason = run(world, body, moment, command);
  for (const output of moment.outputs)
    if (output.type === "started") return { ok: true, id: output.swing.id };

  if (isFromPlayer && body.pendingHits)
    defendPendingHits(world, body, command, new BodySurroundings(world, body));
  if (reason !== undefined) return { ok: false, reason };
  if (!repeat) body.heldOrder = given;
  return { ok: true, queued: true };
}

/** Any command other than an order to attack. */
export type GivenCommand = Timed &
  Placed &
  (
    | (AimOrder & FogExempt & { readonly type: "aim" | "release" })
    | { readonly type: "reload"; readonly attack: string }
    | { readonly type: "stop" }
  );

/** Returns the reason if the command is refused. */
export function command(world: World, body: Body, given: GivenCommand): string | undefined {
  placeCommand(world, body, given.at, given.frame);
  const aimed =
    given.type === "reload" || given.type === "stop" ? given : { ...given, aim: aimAt(world, given) };
  const isFromPlayer = isFromClient(world, body, given);
  return run(world, body, momentOf(body.fighter, world.now), { ...aimed, isFromPlayer });
}

function run(world: World, body: Body, moment: Moment, given: Command): string | undefined {
  if (given.at !== undefined) world.expectBackdating();
  // First settle the pending hits that the player had already seen land when they gave this command.
  if (given.isFromPlayer) noteDrawn(world, body, given.at ?? world.now);
  const reason = obey(moment, given, new BodySurroundings(world, body));
  world.fighterNotices.noteChange(body, given.key);
  applyOutputs(world, body, moment.outputs);
  return reason;
}

/** A unit's player has drawn up to a combat time, so no defence of theirs from before that is still on its way. */
export function noteDrawn(world: World, body: Body, time: number): void {
  body.drawnTo = Math.max(body.drawnTo, Math.min(time, world.now));
  if (body.pendingHits) settleKnownHits(world, body);
}

/** Turns the aim of an order into an `Aim`. An aim at a unit is tied to that unit's present life. */
export function aimAt(world: World, given: AimOrder & FogExempt): Aim {
  const { target, ignoreFog: ignoresFog } = given;
  return target === undefined ? aimOf(given) : { target, life: world.bodies.get(target)?.life, ignoresFog };
}

/** Tries a unit's held order, or else its repeat. */
export function retry(world: World, body: Body): void {
  changeFighter(world, body, (moment) => retryOrder(moment, new BodySurroundings(world, body)));
}
