import type { AttackInfo } from "../../protocol/notices.ts";
import type { Surroundings } from "../../shared/fighter/moment.ts";
import { withFollowUps } from "../../shared/fighter/rules.ts";
import type { Aim } from "../../shared/fighter/state.ts";
import type { Disc, Point } from "../../shared/geometry.ts";
import type { Scene } from "../scene/scene.ts";
import type { SceneUnit } from "../scene/unit.ts";
import type { OwnFighter, SentCommand } from "./own-fighter.ts";
import type { Rules } from "./rules.ts";

/** One of this client's units, with all that the view knows around it. */
export interface Subject {
  readonly own: OwnFighter;
  readonly unit: SceneUnit;
  readonly scene: Scene;
  readonly rules: Rules;
}

/** Answers a fighter's questions from the picture. Where the view lacks one of the server's hooks, it expects a yes. */
export class SceneSurroundings implements Surroundings {
  readonly id: string;
  readonly radius: number;
  readonly #subject: Subject;
  readonly #sent: SentCommand | undefined;

  /** With `sent`, the unit stands where its player saw it on giving that command, whatever it has done since. */
  constructor(subject: Subject, sent?: SentCommand) {
    this.id = subject.own.id;
    this.radius = subject.unit.received.traits.radius;
    this.#subject = subject;
    this.#sent = sent;
  }

  attack(name: string): AttackInfo | undefined {
    return this.#subject.rules.attackOf(this.id, name);
  }

  attacks(): AttackInfo[] {
    const { rules } = this.#subject;
    return withFollowUps(rules.attacksOf(this.id), rules.attacks);
  }

  /** The numbers of the attack's latest swing are the best guess for its next. */
  withStats(attack: AttackInfo): AttackInfo {
    const stats = this.#subject.own.cooldowns.stats.get(attack.name);
    return stats ? { ...attack, ...stats } : attack;
  }

  veto({ name, data }: AttackInfo, aim: Aim): string | undefined {
    const { own, unit, scene, rules } = this.#subject;
    const target = scene.units.get(aim.target)?.drawn;
    const { point, angle } = aim;
    const reason = rules.hooks.canAttack?.({ unit: unit.drawn, attack: name, data, target, point, angle });
    return reason ?? own.expectedRefusal(name, scene.clock);
  }

  origin(time: number): Point {
    const { unit } = this.#subject;
    return this.#sent ? (this.#sent.origin ?? unit.path.positionAt(time)) : unit.seenAt(time);
  }

  isBlocked(from: Point, to: Point, time: number): boolean {
    return this.#subject.rules.wallsAt(time)(from, to) < 1;
  }

  isAlive(aim: Aim): boolean {
    return (this.#subject.scene.units.get(aim.target)?.received.hp ?? 0) > 0;
  }

  canStrike({ targets }: AttackInfo, aim: Aim): boolean {
    const { unit, rules } = this.#subject;
    const target = this.#targetOf(aim);
    return (target !== unit && rules.lacks("hostile")) || rules.canStrike(targets, unit.drawn, target.drawn);
  }

  targetAt(aim: Aim, time: number): Required<Disc> {
    const { path, traits } = this.#targetOf(aim).received;
    return { ...path.positionAt(time), radius: traits.radius };
  }

  visibleFrom(aim: Aim, time: number): number {
    return Math.max(this.#targetOf(aim).received.placedAt, time);
  }

  /** A unit that fog has hidden has left the scene. */
  wasHiddenSince(): boolean {
    return false;
  }

  #targetOf({ target }: Aim): SceneUnit {
    return this.#subject.scene.units.get(target)!;
  }
}
