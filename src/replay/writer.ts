import type { CombatEvent } from "../protocol/events.ts";
import { roundFlight } from "../protocol/precision.ts";
import { sameTraits, traitsOf, type StateShape, type Snapshot } from "../protocol/snapshot.ts";
import { NO_FIELDS, changedFields, type Fields } from "../shared/fields.ts";
import { FORMAT, VERSION, type Line } from "./format.ts";
import { padded } from "./limits.ts";
import { Roster, move, toSteps } from "./roster.ts";

const KEYFRAME_MS = 10_000;
/** About as often as patches bring positions to a live view. */
const SAMPLE_MS = 50;

/** What a writer needs besides the state. */
export interface WriterOptions {
  /** The names of the game's own unit fields to record. */
  readonly fields: readonly string[];
  /** Gives the whole fight, of which the state may hold only a part. */
  readonly snapshot: () => Snapshot;
}

/** Turns a fight into the text of a replay. */
export class ReplayWriter {
  #text = `${JSON.stringify({ format: FORMAT, version: VERSION })}\n`;
  #roster: Roster | undefined;
  #sampledAt = 0;
  #keyframeAt = 0;
  /** The `seq` of the latest event, and that as of the latest sample. */
  #seq = 0;
  #sampledSeq = 0;
  readonly #options: WriterOptions;

  constructor(state: StateShape, options: WriterOptions) {
    this.#options = options;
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

  receive(event: CombatEvent): void {
    this.#roster!.receive(event);
    this.#seq = event.seq;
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
    const fields = this.#changedFields(units);
    if (fields) this.#line({ at, since: this.#sampledAt, sinceSeq: this.#sampledSeq, fields });
    this.#sampledAt = at;
    this.#sampledSeq = this.#seq;
  }

  #changedFields(units: StateShape["units"]): [string, Fields][] | undefined {
    const names = this.#options.fields;
    if (names.length === 0) return undefined;
    const changed: [string, Fields][] = [];
    for (const member of this.#roster!.byId.values()) {
      const unit = units.get(member.id);
      if (!unit) continue;
      const fields = changedFields(unit, names, member.fields ?? NO_FIELDS);
      // A reader takes a unit's first recorded fields for those that it spawned with, so they are written even if they
      // are empty.
      if (fields || !member.fields) changed.push([member.id, (member.fields = fields ?? NO_FIELDS)]);
    }
    return changed.length > 0 ? changed : undefined;
  }

  #keyframe(state: StateShape, reset?: true): void {
    const snapshot = this.#options.snapshot();
    // Units stand where the moves have put them, and flights are as their events gave them, so that seeking
    // and playing agree to the last digit.
    const units = snapshot.units.map((unit) => {
      const { x, y } = this.#roster?.byId.get(unit.id) ?? unit;
      return { ...unit, x, y };
    });
    const keyframe = { ...snapshot, units, projectiles: snapshot.projectiles.map(roundFlight) };
    this.#roster = new Roster(keyframe);
    this.#line({ at: state.now, keyframe, reset, fields: this.#changedFields(state.units) });
    this.#sampledAt = this.#keyframeAt = state.now;
    this.#sampledSeq = this.#seq = state.seq;
  }

  #line(line: Line): void {
    const json = JSON.stringify(line);
    const hasGameData = "data" in line || ("fields" in line && line.fields !== undefined);
    this.#text += `${hasGameData ? padded(json) : json}\n`;
  }
}
