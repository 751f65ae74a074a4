import type { Answer, HostedFight } from "../../engine/hosting.ts";
import type { Claim, HitResult } from "../../protocol/messages.ts";
import { clamp } from "../../shared/geometry.ts";
import type { Vision } from "./vision.ts";

/** An order that was waiting may start just after its target is lost. A swing that starts later is the game's own. */
const LATE_START_MS = 250;

interface Order {
  readonly unit?: string;
  readonly target?: string;
  readonly attack?: string;
  readonly at?: number;
}

/**
 * Keeps a client's orders and claims from probing the fog. An id that it could not see is swapped for one that no unit
 * has, so the engine itself answers, exactly as it does for a unit that is not there.
 */
export class Screening {
  readonly #fight: HostedFight;
  readonly #vision: Vision;
  readonly #maxRewindMs: number;

  constructor(fight: HostedFight, vision: Vision, maxRewindMs: number) {
    this.#fight = fight;
    this.#vision = vision;
    this.#maxRewindMs = maxRewindMs;
  }

  sees(sessionId: string, id: string, time = this.#fight.now): boolean {
    const body = this.#fight.observer.bodies.get(id);
    return body !== undefined && this.#vision.couldSee(sessionId, body, time);
  }

  order<Given extends Order>(sessionId: string, order: Given): Given {
    const { observer } = this.#fight;
    const { unit, target, attack, at } = order;
    if (unit !== undefined && !this.sees(sessionId, unit)) return { ...order, unit: this.#absentId() };
    if (target === undefined) return order;
    const [body] = unit === undefined ? observer.bodiesOf(sessionId) : [observer.bodies.get(unit)];
    const isSeen = this.sees(sessionId, target, observer.timeOf(body, attack, at));
    return isSeen ? order : { ...order, target: this.#absentId() };
  }

  /** The target may have gone out of sight since the hit, and then its HP is not told. */
  confirm(sessionId: string, claim: Claim): Answer<Partial<HitResult>> {
    const { now } = this.#fight;
    const isSeen = this.sees(sessionId, claim.target, clamp(claim.at ?? now, now - this.#maxRewindMs, now));
    const isSeenNow = this.sees(sessionId, claim.target);
    const answer = this.#fight.confirm(sessionId, isSeen ? claim : { ...claim, target: this.#absentId() });
    return typeof answer === "string" || isSeenNow ? answer : { seq: answer.seq };
  }

  /** A repeat would go on turning towards its target, and so track it through the fog. */
  dropBlindRepeats(sessionId: string): void {
    const viewpoint = this.#vision.viewpointOf(sessionId);
    if (viewpoint) this.#fight.dropRepeats(sessionId, (target) => !viewpoint.sees(target));
  }

  /** So would a swing: a held charge or a beam would find its target, and a lob would mark where it is. */
  turnBlindSwings(sessionId: string): void {
    const viewpoint = this.#vision.viewpointOf(sessionId);
    this.#fight.turnSwings(sessionId, (target, startAt) => {
      const loss = viewpoint?.lossOf(target);
      return loss && startAt <= loss.at + LATE_START_MS ? loss.point : undefined;
    });
  }

  #absentId(): string {
    let id = "\0";
    while (this.#fight.observer.bodies.has(id)) id += "\0";
    return id;
  }
}
