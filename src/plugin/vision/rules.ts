import type { Client } from "@colyseus/core";
import type { ObservedBody } from "../../engine/model/host.ts";
import type { Observer } from "../../engine/observer.ts";
import { badAnswer, isPromise, textOf } from "../../shared/callbacks.ts";
import { CombatError } from "../../shared/combat-error.ts";
import type { Point } from "../../shared/geometry.ts";
import { isRadius, type VisionOptions } from "./options.ts";

/** Asks the game's `vision` options. It never throws: where they fail, nothing is seen. */
export class SightRules {
  readonly isSharedByTeam: boolean;
  readonly #options: VisionOptions;
  readonly #observer: Observer;
  #error: Error | undefined;

  constructor(options: VisionOptions, observer: Observer) {
    this.isSharedByTeam = options.sharedBy === "team";
    this.#options = options;
    this.#observer = observer;
  }

  /** The first error since the last call. A broken option fails for every unit alike. */
  takeError(): Error | undefined {
    const error = this.#error;
    this.#error = undefined;
    return error;
  }

  radiusOf({ unit }: ObservedBody): number {
    const { radius } = this.#options;
    if (typeof radius === "number") return radius;
    try {
      const answer: unknown = radius(unit);
      if (isRadius(answer)) return answer;
      this.#note(badAnswer("vision.radius", answer, `a number of 0 or more for "${unit.id}"`));
    } catch (cause) {
      this.#fail("radius", cause);
    }
    return 0;
  }

  isClear(from: Point, to: Point): boolean {
    return this.#options.throughWalls === true || !this.#observer.isBlocked(from, to);
  }

  /** For a target that is in range. Walls are judged with the target at `point`. */
  canSee(viewer: ObservedBody, target: ObservedBody, point: Point = target): boolean {
    if (!this.isClear(viewer, point)) return false;
    const { canSee } = this.#options;
    try {
      return !canSee || this.#isYes("canSee", canSee(viewer.unit, target.unit));
    } catch (cause) {
      return this.#fail("canSee", cause);
    }
  }

  seesAll(client: Client): boolean {
    try {
      return this.#isYes("seesAll", this.#options.seesAll?.(client));
    } catch (cause) {
      return this.#fail("seesAll", cause);
    }
  }

  /** An async function's promise must not pass for a yes. */
  #isYes(name: string, answer: unknown): boolean {
    if (!isPromise(answer)) return Boolean(answer);
    this.#note(badAnswer(`vision.${name}`, answer, "a boolean"));
    return false;
  }

  #fail(name: string, cause: unknown): false {
    this.#note(new CombatError(`vision.${name}() threw: ${textOf(cause)}`, { cause }));
    return false;
  }

  #note(error: Error): void {
    this.#error ??= error;
  }
}
