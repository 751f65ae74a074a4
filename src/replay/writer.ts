import type { CombatEvent } from "../protocol/events.ts";
import { roundFlight } from "../protocol/precision.ts";
import { sameTraits, snapshotOf, traitsOf, type StateShape } from "../protocol/snapshot.ts";
import { FORMAT, VERSION, type Line } from "./format.ts";
import { Roster, move, toSteps } from "./roster.ts";

const KEYFRAME_MS = 10_000;
/** About as often as patches bring positions to a live view. */
const SAMPLE_MS = 50;

/** Turns a fight into the text of a replay. */
export class ReplayWriter {
  #text = `${JSON.stringify({ format: FORMAT, version: VERSION })}\n`;
  #roster: Roster | undefined;
  #sampledAt = 0;
  #keyframeAt = 0;

  constructor(state: StateShape) {
    this.#keyframe(state);
  }

  /** The number of characters that `take` would return. */
  get waiting(): number {
    return this.#text.length;
  }

  /** The whole lines that have been written since the last call. */
  take(): string {
    const text = this.#text;
    this.#text = "";
    return text;
  }

  hear(event: CombatEvent): void {
    this.#roster!.hear(event);
    this.#line(event);
  }

  /** Call it after each step. */
  sample(state: StateShape): void {
    if (state.now - this.#sampledAt < SAMPLE_MS) return;
    this.#changes(state);
    if (state.now - this.#keyframeAt >= KEYFRAME_MS) this.#keyframe(state);
  }

  /** The fight carries on in another state. */
  reset(state: StateShape): void {
    this.#roster = undefined;
    this.#keyframe(state, true);
  }

  end(state: StateShape): void {
    this.#changes(state);
    this.#line({ at: state.now, end: true });
  }

  #changes({ now: at, units }: StateShape): void {
    const moves = [];
    const { members, byId } = this.#roster!;
    let passed = -1;
    for (const member of members) {
      const { id } = member;
      const unit = units.get(id);
      passed++;
      if (!unit || byId.get(id) !== member) continue;
      const stepsX = toSteps(unit.x) - toSteps(member.x);
      const stepsY = toSteps(unit.y) - toSteps(member.y);
      if (stepsX !== 0 || stepsY !== 0) {
        const [changeX, changeY] = [stepsX - member.stepsX, stepsY - member.stepsY];
        moves.push(passed, changeX, changeY);
        move(member, changeX, changeY);
        passed = -1;
      }
      if (!sameTraits(member.traits, unit))
        this.#line({ at, unit: id, traits: (member.traits = traitsOf(unit)) });
    }
    if (moves.length > 0) this.#line({ at, since: this.#sampledAt, moves });
    this.#sampledAt = at;
  }

  #keyframe(state: StateShape, reset?: true): void {
    const snapshot = snapshotOf(state);
    // Units stand where the moves have put them, and flights are as their events gave them, so that seeking
    // and playing agree to the last digit.
    const units = snapshot.units.map((unit) => {
      const { x, y } = this.#roster?.byId.get(unit.id) ?? unit;
      return { ...unit, x, y };
    });
    const keyframe = { ...snapshot, units, projectiles: snapshot.projectiles.map(roundFlight) };
    this.#line({ at: state.now, keyframe, reset });
    this.#roster = new Roster(keyframe);
    this.#sampledAt = this.#keyframeAt = state.now;
  }

  #line(line: Line): void {
    this.#text += `${JSON.stringify(line)}\n`;
  }
}
