import { fromSent } from "../../protocol/sent-fighter.ts";
import {
  momentOf,
  type Moment,
  type Output,
  type OutputOf,
  type Started,
} from "../../shared/fighter/moment.ts";
import { replay } from "../../shared/fighter/replay.ts";
import type { Swing } from "../../shared/fighter/state.ts";
import type { Scene } from "../scene/scene.ts";
import { SceneSurroundings, type Subject } from "./surroundings.ts";

// Reconciliation: the view replays its unanswered commands on the fighter that the server last sent. It cannot know
// exactly when they will arrive, and that can decide a race, as between a stop and a blow. So it replays them three
// times: with the usual lead, a short one and a long one. It draws only what all three agree on.

export type LeadName = "usual" | "short" | "long";
export const LEADS: readonly LeadName[] = ["usual", "short", "long"];

/** What the server will make of the commands, if they take one lead to arrive. */
export interface Replayed extends Moment {
  /** The swing that the server has reported, followed by the swings that start in the replay. */
  readonly swings: readonly Swing[];
}

/** One replay for each of `LEADS`, or only the first if there are no commands. */
export type Forecast = readonly [usual: Replayed, ...others: Replayed[]];

export function forecastOf(subject: Subject): Forecast {
  const [usual, ...others] = subject.own.unanswered.length > 0 ? LEADS : LEADS.slice(0, 1);
  const run = (lead: LeadName) => replayCommands(subject, lead, Math.floor(subject.scene.time));
  return [run(usual!), ...others.map(run)];
}

/** When the server gets a command that left at `sentAt`, given that it has not answered yet. */
export function arrivalTime({ time, latestServerTime }: Scene, sentAt: number, leadMs: number): number {
  // An unanswered command is taken to arrive after the time being drawn. So if a windup is longer than `maxBackdateMs`,
  // its predicted blow is delayed until the server confirms it.
  return Math.ceil(Math.max(sentAt + leadMs, latestServerTime, time + 1));
}

/** Runs the unit's fighter through its unanswered commands, and on to the time `to`. */
export function replayCommands(subject: Subject, lead: LeadName, to: number): Replayed {
  const { own, scene, rules } = subject;
  const around = new SceneSurroundings(subject);
  const now = Math.floor(scene.latestServerTime);
  const status = (name: string) => rules.statuses.get(name)!;
  const attack = (name: string) =>
    rules.attacks.has(name) ? around.withStats(rules.attacks.get(name)!) : undefined;
  const fighter = fromSent(own.sent!, own.cooldowns.received, now, { attack, status });
  const swings = fighter.swing ? [fighter.swing] : [];

  const arrivals = own.unanswered.map((sent) => ({
    command: sent.command,
    at: arrivalTime(scene, sent.sentAt, sent.lead[lead]),
    around: new SceneSurroundings(subject, sent),
  }));
  const end = replay(momentOf(fighter, now), arrivals, to, around, status);
  for (const output of end.outputs) if (output.type === "started") swings.push(output.swing);
  return { ...end, swings };
}

export function outputsOf<Type extends Output["type"]>({ outputs }: Moment, type: Type): OutputOf<Type>[] {
  return outputs.filter((output): output is OutputOf<Type> => output.type === type);
}

/** Whether two swings, from two replays, are the same one. The swings that a repeat is expected to start match nothing. */
export function isSameSwing(a: Pick<Swing, "id" | "key">, b: Pick<Swing, "id" | "key">): boolean {
  return a.id > 0 ? a.id === b.id : a.key !== undefined && a.key === b.key;
}

/**
 * Whether every replay starts the swing. The replays must also agree on its times, unless the server may not compensate
 * for all of the player's lag. In that case the swing's start depends on when its order arrives, and the drawn windup
 * is stretched to meet the server's.
 */
export function isCertain(forecast: Forecast, { swing, times }: Started): boolean {
  const starts = forecast.map((replayed) =>
    outputsOf(replayed, "started").find((other) => isSameSwing(swing, other.swing)),
  );
  const isGranted = starts.every((other) => other?.wantedAt === other?.swing.startAt);
  return starts.every(
    (other) =>
      other && (!isGranted || (other.times.hitAt[0] === times.hitAt[0] && other.times.endAt === times.endAt)),
  );
}
