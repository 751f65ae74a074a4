import { badAnswer, clearShare, isPromise, reasonOf } from "../../shared/callbacks.ts";
import type { Aim } from "../../shared/fighter/state.ts";
import type { Point } from "../../shared/geometry.ts";
import { isAmong, teamsHostile, type Targets } from "../../shared/sides.ts";
import { NO_WALLS, type Clearance } from "../../shared/walls.ts";
import type { Attack } from "../config/attack.ts";
import type { CombatOptions } from "../config/options.ts";
import { overrideStats } from "../config/stats.ts";
import type { Body } from "../model/body.ts";
import type { Attacker, Hit, Source } from "../model/hit.ts";
import { sourceOf, unitAsItWas } from "./sources.ts";

/** The game's hooks, with their defaults. Whatever a hook does, each method here returns a usable value. */
export class Hooks {
  /** The name of the hook that is running. */
  running: string | undefined;
  readonly #options: CombatOptions;
  readonly #random: () => number;
  readonly #report: (error: unknown) => void;

  constructor(options: CombatOptions, random: () => number, report: (error: unknown) => void) {
    this.#random = random;
    this.#options = options;
    this.#report = report;
  }

  stats(body: Body, attack: Attack): Attack {
    if (!this.#options.stats) return attack;
    return this.#guard("stats", attack, () => {
      const answer: unknown = this.#options.stats!({
        unit: body.unit,
        attack: attack.name,
        random: this.#random,
        ...dataOf(attack),
      });
      if (isPromise(answer)) throw badAnswer("stats", answer, "the stats to change, or `undefined`");
      return overrideStats(attack, answer);
    });
  }

  /** The game's reason to refuse a swing, if it has one. */
  refusal(body: Body, attack: Attack, { point, angle }: Aim, target: Body | undefined): string | undefined {
    if (!this.#options.canAttack) return undefined;
    return this.#guard("canAttack", "refused", () => {
      const answer: unknown = this.#options.canAttack!({
        unit: body.unit,
        attack: attack.name,
        target: target?.unit,
        point,
        ...(angle !== undefined && { angle }),
        ...dataOf(attack),
      });
      return reasonOf(answer);
    });
  }

  /** An amount, or the reason for a miss. */
  formula(hit: Hit, target: Body, damageType: string, amount: number, crit: boolean): number | string {
    if (!this.#options.formula) return amount;
    const { attack, status, projectile } = hit.cause;
    return this.#guard<number | string>("formula", amount, () => {
      const answer = this.#options.formula!({
        source: hit.source?.body?.unit,
        target: target.unit,
        attack,
        status,
        hit: hit.frame,
        projectile,
        damageType,
        amount,
        crit,
        random: this.#random,
        ...dataOf(hit.attack ?? hit),
      });
      if (typeof answer === "number" && Number.isFinite(answer)) return answer;
      if (typeof answer === "object" && typeof answer?.miss === "string") return answer.miss;
      throw badAnswer("formula", answer, "a finite amount or `{ miss: reason }`");
    });
  }

  /** Undefined if the game has no `hostile` hook. */
  enemyTest(body: Body): ((other: Body) => boolean) | undefined {
    if (!this.#options.hostile) return undefined;
    const source = sourceOf(body);
    return (other) => this.#hostile(source, other);
  }

  /** Whether `target` is among those that an attack from `source` strikes. */
  canStrike(targets: Targets | "self", source: Source | undefined, target: Body): boolean {
    if (targets === "self") return target === source?.body;
    // What no unit dealt is on nobody's side.
    return targets === "all" || isAmong(targets, !source?.body || this.#hostile(source as Attacker, target));
  }

  #hostile(source: Attacker, target: Body): boolean {
    const { body: attacker, team } = source;
    if (attacker === target) return false;
    const byTeam = teamsHostile(team, target.team);
    if (!this.#options.hostile) return byTeam;
    return this.#guard("hostile", byTeam, () => {
      const answer: unknown = this.#options.hostile!(unitAsItWas(source), target.unit);
      if (Number.isNaN(answer) || isPromise(answer)) throw badAnswer("hostile", answer, "a boolean");
      return Boolean(answer);
    });
  }

  /** The game's walls as they stood at `time`. */
  wallsAt(time: number): Clearance {
    const { raycast } = this.#options;
    if (!raycast) return NO_WALLS;
    return (from, to) =>
      this.#guard("raycast", 1, () =>
        clearShare(raycast({ x: from.x, y: from.y }, { x: to.x, y: to.y }, time)),
      );
  }

  isBlocked(from: Point, to: Point, time: number): boolean {
    return this.wallsAt(time)(from, to) < 1;
  }

  /** Runs one of the game's functions, which may query the fight but not act on it. */
  run<T>(name: string, hook: () => T): T {
    const outer = this.running;
    this.running = name;
    try {
      return hook();
    } finally {
      this.running = outer;
    }
  }

  #guard<T>(name: string, fallback: T, hook: () => T): T {
    try {
      return this.run(name, hook);
    } catch (error) {
      this.#report(error);
      return fallback;
    }
  }
}

function dataOf({ data }: { readonly data?: unknown }): { data?: unknown } {
  return data === undefined ? {} : { data };
}
