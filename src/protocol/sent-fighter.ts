import { firstIndex } from "../shared/arrays.ts";
import { aimOf } from "../shared/fighter/aim.ts";
import type { AttackRules, StatusRules } from "../shared/fighter/rules.ts";
import {
  UNKNOWN_FRAMES,
  type Aim,
  type Fighter,
  type Order,
  type Status,
  type Swing,
} from "../shared/fighter/state.ts";
import { roundAngle } from "./precision.ts";

// A fighter as it travels to its owner's view. Definitions go by their names, and cooldowns in notices of their own.

type Named<T> = Omit<T, "attack"> & { readonly attack: string };
type Turning = "aim" | "angle" | "turned";

export interface SentFighter extends Omit<
  Fighter,
  "cooldowns" | "frames" | "swing" | "held" | "repeat" | "statuses"
> {
  /** A swing comes in two fields, so that a turn does not send all of its hit frames again. */
  readonly swing: Named<Omit<Swing, Turning | "nextHit" | "dealtAt">> | null;
  readonly turning: Pick<Swing, Turning> | null;
  readonly held: Named<Order> | null;
  readonly repeat: Named<Order> | null;
  /** Each status has its `moveSpeed`, because the game may have applied it with another than its definition's. */
  readonly statuses: readonly (Omit<Status, "rule"> & Pick<StatusRules, "name" | "moveSpeed">)[];
}

/** `isKnown` says whether the client may be told of a unit that is aimed at. */
export function toSent(fighter: Fighter, isKnown: (id: string) => boolean): SentFighter {
  const { swing } = fighter;
  const sentAim = (aim: Aim) => (aim.target === undefined || isKnown(aim.target) ? aimOf(aim) : {});
  const sentOrder = (order: Order | undefined) =>
    order ? { ...order, attack: order.attack.name, aim: sentAim(order.aim) } : null;
  // The fields are listed because this runs after every command, and V8 is many times slower at `...rest`.
  return {
    isAlive: fighter.isAlive,
    placedAt: fighter.placedAt,
    freeSince: fighter.freeSince,
    commandAt: fighter.commandAt,
    facing: roundAngle(fighter.facing),
    guardBackdateMs: fighter.guardBackdateMs,
    busyUntil: fighter.busyUntil,
    retryAt: fighter.retryAt,
    attackSpeed: fighter.attackSpeed,
    baseMoveSpeed: fighter.baseMoveSpeed,
    stunnedUntil: fighter.stunnedUntil,
    rootedUntil: fighter.rootedUntil,
    blockedUntil: fighter.blockedUntil,
    sharedReadyAt: fighter.sharedReadyAt,
    followUps: fighter.followUps,
    haste: fighter.haste,
    moveFactor: fighter.moveFactor,
    swing: swing ? sentSwing(swing) : null,
    turning: swing ? { aim: sentAim(swing.aim), angle: roundAngle(swing.angle), turned: swing.turned } : null,
    driving: fighter.driving,
    held: sentOrder(fighter.held),
    repeat: sentOrder(fighter.repeat),
    statuses: fighter.statuses.map(({ rule, ...status }) => ({
      ...status,
      name: rule.name,
      moveSpeed: rule.moveSpeed,
    })),
  };
}

function sentSwing(swing: Swing): SentFighter["swing"] {
  return {
    id: swing.id,
    key: swing.key,
    attack: swing.attack.name,
    aheadMs: swing.aheadMs,
    frame: swing.frame,
    startAt: swing.startAt,
    hitAt: swing.hitAt,
    recoversAt: swing.recoversAt,
    endAt: swing.endAt,
    charge: swing.charge,
    isReleased: swing.isReleased,
    endHit: swing.endHit,
    isCommitted: swing.isCommitted,
  };
}

/** Finds the definitions that a `SentFighter` names. */
interface Definitions {
  attack(name: string): AttackRules | undefined;
  status(name: string): StatusRules;
}

/** The fighter at `now`, given that the server has told of every change up to then. */
export function fromSent(
  sent: SentFighter,
  cooldowns: Fighter["cooldowns"],
  now: number,
  definitions: Definitions,
): Fighter {
  const { swing, turning, held, repeat, statuses, retryAt, ...rest } = sent;
  const orderOf = (order: Named<Order> | null) => {
    const attack = order && definitions.attack(order.attack);
    return attack ? { ...order, attack } : undefined;
  };
  const attack = swing && definitions.attack(swing.attack);
  // No notice is sent for a hit frame that is dealt on schedule, or for a repeat that is refused again.
  const nextHit = swing
    ? Math.min(
        firstIndex(swing.hitAt, (at) => at > now),
        swing.endHit,
      )
    : 0;
  return {
    ...rest,
    cooldowns: new Map(cooldowns),
    frames: UNKNOWN_FRAMES,
    swing: attack ? { ...swing, ...turning!, attack, nextHit, dealtAt: -1 } : undefined,
    held: orderOf(held),
    repeat: orderOf(repeat),
    retryAt: Math.max(retryAt, now),
    statuses: statuses.map(({ name, moveSpeed, ...status }) => {
      const rule = definitions.status(name);
      return { ...status, rule: rule.moveSpeed === moveSpeed ? rule : { ...rule, moveSpeed } };
    }),
  };
}
