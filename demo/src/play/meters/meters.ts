import type { CombatView, UnitView, ViewMetrics } from "colyseus-combat/client";
import { el, setText } from "../../ui/dom.ts";
import type { Mode } from "../modes.ts";
import type { Order } from "../orders.ts";
import { DefenceMeter } from "./defences.ts";
import { ShotMeter } from "./shots.ts";
import { shareText } from "./tally.ts";

/** The delay is the median of this many presses. */
const PRESSES = 9;

/** By class name: each figure's label, and what it means. */
const FIGURES = {
  "defence-share": ["Timely defences that counted", "Rolls and parries that were in time on your screen"],
  "hit-share": ["Shots on target that hit", "Rifle and lightning shots that were on an enemy, as you saw it"],
  "swing-delay": ["From key press to swing", "How soon your own attack is drawn"],
  "same-frame": ["Blow and HP bar in one frame", "Hits that changed the HP bar in the frame of their blow"],
  lead: ["Round trip plus buffer", "How old your picture is when your order reaches the server"],
} as const;

type Figure = keyof typeof FIGURES;

/** What has been measured with one view, on one link. */
interface Readings {
  readonly view: CombatView;
  readonly mode: Mode;
  /** The view's counts only grow, so a new link is measured from here. */
  readonly start: ViewMetrics;
  readonly shots: ShotMeter;
  readonly defences: DefenceMeter;
  /** By attack. Without prediction a cooldown is shown late, so the meters keep their own. */
  readonly readyAt: Map<string, number>;
  delays: number[];
  press?: { readonly attack: string; readonly time: number };
}

/** Shows what prediction and lag compensation are for. Each figure has a fixed place, so a new value moves nothing. */
export class Meters {
  readonly element = el("div", "meters");
  readonly #values = new Map<Figure, HTMLElement>();
  #readings: Readings | undefined;

  constructor() {
    for (const [figure, [label, title]] of Object.entries(FIGURES)) {
      const value = el("b", figure, "–");
      this.#values.set(figure as Figure, value);
      this.element.append(el("div", { title }, value, el("small", {}, label)));
    }
  }

  watch(view: CombatView, myId: string, mode: Mode): void {
    this.#begin(view, mode);

    view.on("*", (event) => {
      const readings = this.#readings!;
      readings.shots.hear(event, myId);
      readings.defences.hear(event, myId);
      if (event.type !== "swing" || event.unit !== myId) return;
      if (readings.press?.attack === event.attack)
        readings.delays = [...readings.delays, performance.now() - readings.press.time].slice(-PRESSES);
      readings.press = undefined;
    });
  }

  /** Shows the figures that this game has, with no values yet. */
  prepare({ attacks }: Mode): void {
    const hasHitscan = Object.values(attacks).some(
      ({ kind, windupMs }) => kind === "ranged" && windupMs === 0,
    );
    this.#values.get("hit-share")!.parentElement!.hidden = !hasHitscan;
    for (const value of this.#values.values()) setText(value, "–");
  }

  /** Starts the figures afresh, for a new link. */
  clear(): void {
    if (this.#readings) this.#begin(this.#readings.view, this.#readings.mode);
  }

  /** Call it as the order is given, while the view still draws what the player aimed at. */
  note(order: Order, pressedAt: number | undefined, me: UnitView): void {
    const readings = this.#readings!;
    const { view, mode, readyAt } = readings;
    const { attack, interrupt } = order;
    readings.shots.note(order, view, me, mode);
    if (pressedAt === undefined) return;

    // A press that has to wait for its fighter says nothing about the network.
    const isFree =
      me.alive && (interrupt || !me.swing) && !me.statuses.has("staggered") && !me.statuses.has("snared");
    const isReady =
      isFree && view.time >= Math.max(me.cooldowns.get(attack)?.readyAt ?? 0, readyAt.get(attack) ?? 0);
    readings.press = isReady ? { attack, time: pressedAt } : undefined;
    if (!isReady) return;
    readyAt.set(attack, view.time + mode.attacks[attack]!.cooldownMs);
    readings.defences.note(order, view, me, mode.attacks);
  }

  draw(): void {
    const { view, start, shots, defences, delays } = this.#readings!;
    const { hits, sameFrameHits, leadMs } = view.metrics;
    shots.advance(view.time);
    defences.advance(view.time);
    const median = delays.toSorted((a, b) => a - b)[Math.floor(delays.length / 2)];
    const texts: Record<Figure, string> = {
      "defence-share": defences.tally.text,
      "hit-share": shots.tally.text,
      "swing-delay": median === undefined ? "–" : `${Math.round(median)} ms`,
      "same-frame": shareText(sameFrameHits - start.sameFrameHits, hits - start.hits),
      // Rounded, or it would never stand still.
      lead: `${Math.round(leadMs / 10) * 10} ms`,
    };
    for (const [figure, element] of this.#values) setText(element, texts[figure]);
  }

  #begin(view: CombatView, mode: Mode): void {
    const [shots, defences] = [new ShotMeter(), new DefenceMeter()];
    this.#readings = { view, mode, start: view.metrics, shots, defences, readyAt: new Map(), delays: [] };
  }
}
