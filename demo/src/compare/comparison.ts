import type { Room } from "@colyseus/sdk";
import { CombatView } from "colyseus-combat/client";
import { attacks } from "../../../rooms/demo/sparring-rules.ts";
import type { DemoState } from "../../../rooms/demo/state.ts";
import { MAX_DELAY_MS } from "../net/network-panel.ts";
import { setText } from "../ui/dom.ts";
import { LagMeter } from "./lag-meter.ts";
import { PlainClient } from "./plain-client.ts";
import type { Side } from "./side.ts";

/** No setting of the sliders keeps patches away for this long, so the server or the real link has failed. */
const OUTAGE_MS = MAX_DELAY_MS + 500;

/** Draws one room on both sides, and measures them on one link at a time. */
export class Comparison {
  readonly #room: Room<unknown, DemoState>;
  readonly #left: Side;
  readonly #right: Side;
  readonly #plain: PlainClient;
  #view: CombatView;
  /** A view remembers its link for many seconds, so a new link gets a new one. It takes over once it has a picture. */
  #nextView: CombatView | undefined;
  /** When the last message on the old link will have arrived. Undefined while it is measuring. */
  #oldLinkEndsAt: number | undefined;
  #lag = new LagMeter();
  #patchedAt = Infinity;

  constructor(room: Room<unknown, DemoState>, left: Side, right: Side) {
    this.#room = room;
    this.#left = left;
    this.#right = right;
    this.#forget();
    left.field.clear();
    this.#plain = new PlainClient({ attacks, emit: left.field.hear });
    room.onStateChange(({ combat }) => this.#plain.hear(combat, (this.#patchedAt = performance.now())));
    this.#view = new CombatView(room);
    this.#view.on("*", right.field.hear);
  }

  /** Starts the figures afresh. Nothing counts until all that the old link was holding has arrived. */
  changeLink(): void {
    this.#oldLinkEndsAt = performance.now() + MAX_DELAY_MS;
    this.#nextView?.dispose();
    this.#nextView = undefined;
    this.#forget();
  }

  /** `isCoarse` says that frames are too long for the figures to be trusted. */
  frame(now: number, isCoarse: boolean): void {
    if (now - this.#patchedAt > OUTAGE_MS) this.changeLink();
    if (now >= (this.#oldLinkEndsAt ?? Infinity)) this.#replaceView(now);
    const [plain, view] = [this.#plain, this.#view];
    plain.update(now);
    view.update(now);
    this.#left.field.draw(plain);
    this.#right.field.draw(view);
    if (this.#oldLinkEndsAt !== undefined) return;

    this.#left.measure(plain, now, isCoarse);
    this.#right.measure(view, now, isCoarse);
    this.#lag.look(plain, view, now);
    const { ms } = this.#lag;
    // In a stall the view runs on, while the plain client's next swing has yet to start.
    if (ms !== undefined)
      setText(this.#right.plot.cost, `drawn ${Math.abs(ms)} ms ${ms < 0 ? "sooner" : "later"}`);
  }

  dispose(): void {
    this.#view.dispose();
    this.#nextView?.dispose();
  }

  #forget(): void {
    this.#left.forget();
    this.#right.forget();
    this.#lag = new LagMeter();
  }

  #replaceView(now: number): void {
    const next = (this.#nextView ??= new CombatView(this.#room));
    next.update(now);
    if (next.units.size === 0) return;
    this.#view.dispose();
    this.#view = next;
    this.#right.field.clear();
    next.on("*", this.#right.field.hear);
    this.#nextView = this.#oldLinkEndsAt = undefined;
  }
}
