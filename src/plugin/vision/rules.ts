import type { Client } from "@colyseus/core";
import type { ObservedBody } from "../../engine/model/host.ts";
import type { Observer } from "../../engine/observer.ts";
import type { Unit } from "../../schema/index.ts";
import { badAnswer, guarded, textOf } from "../../shared/callbacks.ts";
import { CombatError } from "../../shared/combat-error.ts";
import type { Point } from "../../shared/geometry.ts";
import { isRadius, type VisionOptions } from "./options.ts";

/** Asks the game's `vision` options. It never throws: where they fail, nothing is seen. */
export class SightRules {
  readonly isSharedByTeam: boolean;
  readonly radiusOf: (body: ObservedBody) => number;
  readonly isClear: (from: Point, to: Point) => boolean;
  readonly #canSee: ((viewer: Unit, target: Unit) => unknown) | undefined;
  readonly #seesAll: ((client: Client) => unknown) | undefined;
  #error: Error | undefined;

  constructor({ radius, sharedBy, canSee, throughWalls, seesAll }: VisionOptions, observer: Observer) {
    const askRadius = typeof radius === "number" ? () => radius : this.#guarded("radius", radius);
    this.isSharedByTeam = sharedBy === "team";
    this.isClear = (from, to) => throughWalls === true || !observer.isBlocked(from, to);
    this.#canSee = canSee && this.#guarded("canSee", canSee);
    this.#seesAll = seesAll && this.#guarded("seesAll", seesAll);
    this.radiusOf = ({ unit }) => {
      const answer = askRadius(unit);
      if (isRadius(answer)) return answer;
      this.#error ??= badAnswer("vision.radius", answer, `a number of 0 or more for "${unit.id}"`);
      return 0;
    };
  }

  /** The first error since the last call. A broken option fails for every unit alike. */
  takeError(): Error | undefined {
    const error = this.#error;
    this.#error = undefined;
    return error;
  }

  /** Call this only for a target that is in range. Walls are judged as if the target stood at `point`. */
  canSee(viewer: ObservedBody, target: ObservedBody, point: Point = target): boolean {
    return this.isClear(viewer, point) && (!this.#canSee || Boolean(this.#canSee(viewer.unit, target.unit)));
  }

  seesAll(client: Client): boolean {
    return Boolean(this.#seesAll?.(client));
  }

  #guarded<Args extends unknown[]>(name: string, option: (...args: Args) => unknown) {
    const describe = (cause: unknown) =>
      new CombatError(`vision.${name}() threw: ${textOf(cause)}`, { cause });
    return guarded(
      `vision.${name}`,
      option,
      (error) => (this.#error ??= error instanceof CombatError ? error : describe(error)),
    );
  }
}
