import type { CombatView } from "../client/combat-view.ts";
import type { UnitView, ViewEvent } from "../client/scene/picture.ts";
import type { HpEvent } from "../client/scene/presentation-queue.ts";
import { clamp } from "../shared/geometry.ts";
import { isHpChange, type HpRecord, type ServerLog } from "./server-log.ts";

/** A change that the client has received is overdue once the view has drawn this far past it, besides any wait for a cue. */
const GRACE_MS = 100;
/**
 * A change is also overdue once the client has had it for this long while drawing frames, even if the view's time
 * stands still.
 */
const STUCK_MS = 4000;
/** A longer gap between two frames is a hidden tab. */
const MAX_FRAME_GAP_MS = 1000;
/** A reset may start from a snapshot that is this much older than the client's latest state, in combat ms. */
const RESET_AGE_MS = 1100;

/** The first time that a view broke one of its five guarantees. */
interface Breach {
  readonly guarantee: 1 | 2 | 3 | 4 | 5;
  readonly text: string;
  /** On the simulation's clock. */
  readonly at: number;
}

/** How far the client's own copy of the state has got. */
interface Received {
  readonly seq: number;
  readonly now: number;
}

/** Checks each frame of one view against the server's log. It goes by what a game can see of the view. */
export class Guarantees {
  breach: Breach | undefined;
  readonly #view: CombatView;
  readonly #log: ServerLog;
  /**
   * By unit, the sum of the HP changes that were shown. It may be out of bounds while changes are shown out of order.
   */
  readonly #sums = new Map<string, number>();
  /** By unit, the `seq` of the latest lethal blow that was shown. */
  readonly #lethal = new Map<string, number>();
  readonly #shown = new Set<number>();
  /** The latest reset may stand for the events up to this `seq`. */
  #excusedSeq = Infinity;
  /** How many of the log's records are overdue, and the `seq` of the last of them. */
  #overdue = 0;
  #overdueSeq = 0;
  /** What the client had received at some earlier time. The client has drawn without a break since then. */
  #checkpoint: (Received & { readonly at: number }) | undefined;
  #at = 0;
  #hasStopped = false;

  constructor(view: CombatView, log: ServerLog) {
    this.#view = view;
    this.#log = log;
  }

  stop(): void {
    this.#hasStopped = true;
  }

  /** `events` are those of this frame, and `at` is the simulation's clock. */
  checkFrame(events: readonly ViewEvent[], at: number, isStalled: boolean): void {
    if (this.breach || this.#hasStopped) return;
    const isReset = events.some(({ type }) => type === "reset");
    if (isReset || isStalled || at - this.#at > MAX_FRAME_GAP_MS) this.#checkpoint = undefined;
    this.#at = at;
    const state = this.#view.findState();
    if (isReset) this.#checkReset(events, state);
    for (const event of events) this.#checkEvent(event, isReset ? undefined : events);
    if (isReset) this.#sums.clear();
    if (state) this.#findOverdue(state);
    for (const unit of this.#view.units.values()) this.#checkUnit(unit);
  }

  #checkReset(events: readonly ViewEvent[], state: Received | undefined): void {
    const since = (state?.now ?? 0) - RESET_AGE_MS;
    this.#excusedSeq = this.#log.seq;
    const changes = events.filter(isHpChange);
    const stale = changes.find(({ at }) => at < since);
    if (stale) this.#fail(5, `a reset came with ${nameOf(stale)}, from ${state!.now - stale.at} ms before`);
    for (const { id, hp } of this.#view.units.values()) {
      const records = this.#log.recordsOf(id);
      const recent = records.slice(
        Math.max(
          records.findLastIndex(({ event }) => event.at < since),
          0,
        ),
      );
      const isTrue = recent.length === 0 || recent.some((record) => record.hp === hp);
      if (!isTrue && !changes.some(({ target }) => target === id))
        this.#fail(5, `a reset showed ${id} with ${hp} HP, and the server has ${recent.at(-1)!.hp}`);
    }
  }

  /** `frame` is undefined at a reset, which may stand for some of the frame's events. */
  #checkEvent(event: ViewEvent, frame: readonly ViewEvent[] | undefined): void {
    if (isHpChange(event)) this.#checkHpChange(event);
    else if (event.type === "spawn" || event.type === "revive") this.#sums.set(event.unit, event.hp);
    else if (event.type === "enter" || event.type === "leave" || event.type === "remove")
      this.#sums.delete(event.unit);
    else if (event.type === "impact" && event.flushed && event.source !== undefined && frame) {
      const { source } = event;
      if (
        !frame.some((other) => (other.type === "death" || other.type === "remove") && other.unit === source)
      )
        this.#fail(4, `the impact of a flushed hit of ${source} was not in the frame of its death`);
    }
  }

  #checkHpChange(event: HpEvent): void {
    const { type, seq, target, amount, hp, impactAt } = event;
    const { time } = this.#view;
    if (this.#shown.has(seq)) this.#fail(1, `${nameOf(event)} was shown twice`);
    this.#shown.add(seq);
    if (time < impactAt)
      this.#fail(1, `${nameOf(event)} was shown ${Math.ceil(impactAt - time)} ms before its impact`);
    const sum = this.#sums.get(target);
    if (sum !== undefined) this.#sums.set(target, sum + (type === "heal" ? amount : -amount));
    if (type !== "damage") return;
    if (seq < (this.#lethal.get(target) ?? 0))
      this.#fail(2, `${nameOf(event)} was shown after the lethal blow that followed it`);
    if (hp === 0) this.#lethal.set(target, seq);
  }

  /** Under fog, a client is not told of every change. */
  #findOverdue({ seq, now }: Received): void {
    const view = this.#view;
    const { manualCues, maxHoldMs } = view["stage"].drawing;
    const holdMs = manualCues ? maxHoldMs : 0;
    const drawnTo = Math.min(view.time, now) - GRACE_MS - holdMs * Math.max(view["scene"]?.rate ?? 1, 1);
    const checkpoint = (this.#checkpoint ??= { seq, now, at: this.#at });
    const isStuck = this.#at - checkpoint.at > STUCK_MS + holdMs;
    if (isStuck) this.#checkpoint = undefined;
    const isOverdue = ({ event, dueAt }: HpRecord) =>
      (event.seq <= seq && dueAt < drawnTo && !view.isResetDue) ||
      (isStuck && event.seq <= checkpoint.seq && dueAt <= checkpoint.now);

    const { records, hasFog } = this.#log;
    for (; this.#overdue < records.length && isOverdue(records[this.#overdue]!); this.#overdue++) {
      const { event } = records[this.#overdue]!;
      this.#overdueSeq = event.seq;
      if (!hasFog && isHpChange(event) && event.seq > this.#excusedSeq && !this.#shown.has(event.seq))
        this.#fail(1, `${nameOf(event)} was never shown`);
    }
  }

  #checkUnit({ id, hp, maxHp, alive }: UnitView): void {
    if (alive === (hp === 0)) this.#fail(2, `${id} was shown ${alive ? "alive" : "dead"} with ${hp} HP`);
    const latest = this.#log.recordsOf(id).at(-1);
    if (latest && latest.event.seq <= this.#overdueSeq && latest.hp !== hp)
      this.#fail(
        3,
        `${id} was shown with ${hp} HP while nothing was waiting, and the server has ${latest.hp}`,
      );
    const sum = this.#sums.get(id);
    if (sum === undefined) this.#sums.set(id, hp);
    else if (hp !== (alive ? clamp(sum, 1, maxHp) : 0) || (!alive && sum !== 0))
      this.#fail(1, `${id} was shown with ${hp} HP, and the damage and healing that were shown leave ${sum}`);
  }

  #fail(guarantee: Breach["guarantee"], text: string): void {
    this.breach ??= { guarantee, text, at: this.#at };
  }
}

function nameOf({ type, amount, target, seq }: HpEvent): string {
  return `the ${type} of ${amount} to ${target} (seq ${seq})`;
}
