import type { AttackResult, CombatView, UnitView } from "colyseus-combat/client";
import { isHeld } from "../../../rooms/skirmish/attacks.ts";
import type { Aim } from "./aim.ts";
import type { Controls, Press } from "./controls.ts";
import type { Attacks } from "../draw/picture.ts";

/** The longest that a press waits for another swing to end. Any later, it would be a surprise. */
const PATIENCE_MS = 1000;
/** Of the buttons that are held down, the first whose cooldown is this near its end is used. */
const NEARLY_READY_MS = 100;

/** The other refusals, such as that of a lost connection, say nothing about the fighter. */
const EXPLANATIONS: Record<string, string> = {
  dead: "You fell",
  stunned: "Staggered",
  rooted: "Snared",
  "no-ammo": "Reloading",
  busy: "Your ATTACK is not ready",
  cooldown: "Your ATTACK is not ready",
};

export type Order = Aim & { readonly attack: string; readonly interrupt: boolean };

export interface OrdersSetup {
  readonly attacks: Attacks;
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
  #holding: string | undefined;

  constructor(setup: OrdersSetup) {
    this.#setup = setup;
  }

  /** Call it once a frame. */
  give(view: CombatView, me: UnitView, aimFor: (attack: string) => Aim): void {
    const { attacks, controls, send } = this.#setup;
    const held = controls.heldAttacks;
    if (this.#holding && held.includes(this.#holding)) void view.aim(aimFor(this.#holding));
    else if (this.#holding) {
      void view.release(aimFor(this.#holding));
      this.#holding = undefined;
    }

    const fresh = controls.takePress();
    const press = fresh ?? this.#waiting;
    this.#waiting = undefined;
    if (press?.action === "reload") return reloadAll(view, me);
    const isDue = (name: string) =>
      name !== this.#holding && (me.cooldowns.get(name)?.readyAt ?? 0) < view.time + NEARLY_READY_MS;
    const attack = press?.action ?? held.find(isDue);
    if (!attack) return;

    if (isHeld(attacks[attack]!)) this.#holding = attack;
    // A roll or a parry gets a fighter out of its own windup.
    const interrupt = attacks[attack]!.targets === "self";
    void send({ attack, ...aimFor(attack), interrupt }, fresh?.time).then((result) => {
      if (!result.ok) this.#refused(attack, result.reason, press);
    });
  }

  #refused(attack: string, reason: string, press: Press | undefined): void {
    if (this.#holding === attack) this.#holding = undefined;
    if (!press) return;
    if (reason === "busy" && performance.now() < press.time + PATIENCE_MS) this.#waiting ??= press;
    else if (reason in EXPLANATIONS) this.#setup.explain(EXPLANATIONS[reason]!.replace("ATTACK", attack));
  }
}

function reloadAll(view: CombatView, { cooldowns }: UnitView): void {
  for (const [attack, { ammo }] of cooldowns) if (ammo !== undefined) void view.reload(attack);
}
