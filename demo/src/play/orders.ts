import type { AttackResult, CombatView, UnitView } from "colyseus-combat/client";
import { isHeld, type AttackName } from "../../../rooms/skirmish/attacks.ts";
import type { Aim } from "./aim.ts";
import type { Controls, Press } from "./controls.ts";

/** The longest that a press waits for another swing to end. Any later, it would be a surprise. */
const PATIENCE_MS = 1000;
/** Of the buttons that are held down, the first whose cooldown is this near its end is used. */
const NEARLY_READY_MS = 100;

export type Order = Aim & { readonly attack: AttackName; readonly interrupt: boolean };

export interface OrdersSetup {
  readonly view: CombatView;
  readonly controls: Controls;
  /** `pressedAt` is when its button went down, unless that was in an earlier frame. */
  readonly send: (order: Order, pressedAt: number | undefined) => Promise<AttackResult>;
  /** It is told why a press comes to nothing. */
  readonly explain: (words: string) => void;
}

/** Turns taps and held buttons into attacks, aims, releases and reloads. */
export class Orders {
  readonly #setup: OrdersSetup;
  /** A press that came during another swing waits here for its turn. */
  #waiting: Press | undefined;
  /** The charge or beam whose button is still down. */
  #holding: AttackName | undefined;

  constructor(setup: OrdersSetup) {
    this.#setup = setup;
  }

  /** Call it once a frame. */
  give(me: UnitView, aimFor: (attack: AttackName) => Aim): void {
    const { view, controls, send } = this.#setup;
    const held = controls.heldAttacks;
    if (this.#holding && held.includes(this.#holding)) void view.aim(aimFor(this.#holding));
    else if (this.#holding) {
      void view.release(aimFor(this.#holding));
      this.#holding = undefined;
    }

    const fresh = controls.takePress();
    const press = fresh ?? this.#waiting;
    this.#waiting = undefined;
    if (press?.action === "reload") return this.#reload(me);
    const isDue = (name: AttackName) =>
      name !== this.#holding && (me.cooldowns.get(name)?.readyAt ?? 0) < view.time + NEARLY_READY_MS;
    const attack = press?.action ?? held.find(isDue);
    if (!attack) return;

    if (isHeld(attack)) this.#holding = attack;
    // A roll gets a fighter out of its own windup.
    void send({ attack, ...aimFor(attack), interrupt: attack === "roll" }, fresh?.time).then((result) => {
      if (!result.ok) this.#refused(attack, result.reason, press);
    });
  }

  #reload({ cooldowns }: UnitView): void {
    for (const [attack, { ammo }] of cooldowns) if (ammo !== undefined) void this.#setup.view.reload(attack);
  }

  #refused(attack: AttackName, reason: string, press: Press | undefined): void {
    if (this.#holding === attack) this.#holding = undefined;
    if (!press) return;
    if (reason === "busy" && performance.now() < press.time + PATIENCE_MS) this.#waiting ??= press;
    else this.#setup.explain(inWords(attack, reason));
  }
}

function inWords(attack: AttackName, reason: string): string {
  if (reason === "dead") return "You fell";
  if (reason === "stunned") return "Staggered";
  return reason === "no-ammo" ? "Reloading" : `Your ${attack} is not ready`;
}
