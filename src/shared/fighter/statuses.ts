import { clamp } from "../geometry.ts";
import { FOREVER } from "../limits.ts";
import { sumEffects } from "./effects.ts";
import { addSpeedChange, endFrameDashes, endSpeedChange } from "./frame-effects.ts";
import type { Moment } from "./moment.ts";
import { hasAnyTag, type StatusRules } from "./rules.ts";
import type { Status, Swing } from "./state.ts";
import { cancelSwing } from "./swing.ts";

/** How one application of a status differs from the usual. */
interface Application {
  /** Default: now. A backdated swing gives its own unit a status as of its hit frame. */
  readonly since?: number;
  readonly durationMs?: number;
  /**
   * The application has numbers of its own, so its end time replaces that of a running status, even if it is earlier.
   */
  readonly replaces?: boolean;
  /** The unit's own swing, if that gives the status. */
  readonly swing?: Swing;
  /** The room's `maxBackdateMs`. It applies to turning a guard that no swing of the unit's own has raised. */
  readonly maxBackdateMs?: number;
}

/** Returns the status as it now is. Undefined if the unit is immune, or has it already and it ignores a second application. */
export function addStatus(moment: Moment, rule: StatusRules, application: Application): Status | undefined {
  const { fighter, now, outputs } = moment;
  const { since = now, durationMs = rule.durationMs, replaces, swing, maxBackdateMs = 0 } = application;
  const { statuses } = fighter;
  const old = statuses.find((status) => status.rule.name === rule.name);
  if (old && rule.stacking === "ignore") return undefined;
  if (statuses.some((status) => hasAnyTag(rule, status.rule.immuneTo))) return undefined;

  const stacks = Math.min(
    (old?.stacks ?? 0) + 1,
    rule.stacking === "stack" ? (rule.maxStacks ?? Infinity) : 1,
  );
  if (rule.guard) fighter.guardBackdateMs = swing?.attack.maxBackdateMs ?? maxBackdateMs;
  const until = clamp(since + durationMs, old && !replaces ? old.until : 0, FOREVER);
  const timed = { rule, stacks, since, until };
  const status = addSpeedChange(fighter, timed, old, swing) ? { ...timed, isByFrames: true } : timed;
  fighter.statuses = old ? statuses.map((other) => (other === old ? status : other)) : [...statuses, status];
  outputs.push({ type: "status", status, swing });
  const swung = fighter.swing?.attack;
  if (rule.stun && !swung?.whileStunned) cancelSwing(moment, "stunned", since);
  else if (swung && hasAnyTag(swung, rule.blocks)) cancelSwing(moment, "disabled", since);
  // A roll may lock walking without ending its own dash.
  if (rule.stun || rule.moveSpeed === 0) halt(moment, swing, since);
  sumEffects(moment);
  return status;
}

/** Ends a status as of `time`, but not before it was applied or after its own end. Returns when that is. */
export function removeStatus(moment: Moment, status: Status, time = moment.now): number {
  const { fighter, now } = moment;
  fighter.statuses = fighter.statuses.filter((other) => other !== status);
  if (status.until > now) endSpeedChange(fighter, status);
  const at = clamp(time, status.since, Math.min(status.until, now));
  sumEffects(moment, at);
  return at;
}

/** Call it after `baseMoveSpeed` has changed. */
export function applyBaseSpeed(moment: Moment): void {
  if (moment.fighter.baseMoveSpeed === 0) halt(moment, undefined, moment.now);
  sumEffects(moment);
}

/** Ends the unit's dashes. If its own swing is the cause, as of `time`, that swing's dash goes on. */
function halt({ fighter, outputs }: Moment, swing: Swing | undefined, time: number): void {
  endFrameDashes(fighter, swing, time);
  outputs.push({ type: "halted", spared: swing });
}
