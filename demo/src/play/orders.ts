import type { CombatView, UnitView } from "colyseus-combat/client";
import { attacks, isHeld, type AttackName } from "../../../rooms/skirmish/attacks.ts";
import { aimOf, orderOf, type Aim, type Command } from "../../../rooms/skirmish/input.ts";
import type { Controls, Press } from "./controls.ts";
import { busyMs, coolingMs, whyNot } from "./readiness.ts";

/** An order is given up to a frame early, so that frames cost no rate of fire. */
const FRAME_MS = 20;
/** An order that the view does not predict leaves no mark on its cooldowns for a while, and is not repeated meanwhile. */
const UNANSWERED_MS = 500;
/** The least turn of a beam or a bow that is worth a command, in radians. */
const LEAST_TURN = 0.02;

/** A command for the next input frame. The view has already drawn it. */
export interface Order {
  readonly command: Command;
  readonly attack: AttackName;
  readonly aim: Aim;
  readonly key: number;
  readonly at: number;
  /** When its button went down, if it was given at once. */
  readonly pressedAt?: number;
}

/** Turns presses and held buttons into orders, each at the moment when the view says that the fighter is ready. */
export class Orders {
  readonly #view: CombatView;
  readonly #controls: Controls;
  readonly #explain: (words: string) => void;
  readonly #repeatsAt = new Map<AttackName, number>();
  /** A press that came during another swing waits here for its turn. */
  #waiting: AttackName | undefined;
  /** The charge or beam whose button is still down. */
  #holding: { readonly attack: AttackName; angle: number } | undefined;

  /** `explain` is told why a press comes to nothing. */
  constructor(view: CombatView, controls: Controls, explain: (words: string) => void) {
    this.#view = view;
    this.#controls = controls;
    this.#explain = explain;
  }

  next(me: UnitView, aimFor: (attack: AttackName) => Aim): Order | undefined {
    const held = this.#controls.heldAttacks;
    const holding = this.#holding;
    if (holding && !held.includes(holding.attack)) {
      this.#holding = undefined;
      return this.#give("release", holding.attack, aimFor(holding.attack));
    }

    const press = this.#controls.takePress();
    if (press?.action === "reload") return this.#reload(me, aimFor);
    const attack = this.#choose(me, press?.action, held);
    if (attack) return this.#attack(attack, aimFor(attack), press?.action === attack ? press : undefined);

    if (!holding || me.swing?.attack !== holding.attack) return undefined;
    const aim = aimFor(holding.attack);
    if (Math.abs(aim.angle - holding.angle) < LEAST_TURN) return undefined;
    holding.angle = aim.angle;
    return this.#give("aim", holding.attack, aim);
  }

  /** The latest press comes before any button that is merely held. */
  #choose(me: UnitView, pressed: AttackName | undefined, held: AttackName[]): AttackName | undefined {
    const { time } = this.#view;
    this.#waiting = pressed ?? this.#waiting;
    const reason = this.#waiting && whyNot(me, this.#waiting, time);
    if (reason) {
      this.#explain(reason);
      this.#waiting = undefined;
    }
    const wanted = this.#waiting ? [this.#waiting] : held.filter((name) => name !== this.#holding?.attack);
    return wanted.find((attack) => {
      const unansweredMs = (this.#repeatsAt.get(attack) ?? 0) - time;
      const waitMs = Math.max(coolingMs(me, attack, time), busyMs(me, attack), unansweredMs);
      return waitMs <= FRAME_MS && !whyNot(me, attack, time);
    });
  }

  #attack(attack: AttackName, aim: Aim, press: Press | undefined): Order {
    this.#waiting = undefined;
    this.#repeatsAt.set(attack, this.#view.time + Math.min(attacks[attack].cooldownMs, UNANSWERED_MS));
    if (isHeld(attack)) this.#holding = { attack, angle: aim.angle };
    return { ...this.#give("attack", attack, aim), pressedAt: press?.time };
  }

  #reload({ cooldowns }: UnitView, aimFor: (attack: AttackName) => Aim): Order | undefined {
    const attack = ([...cooldowns.keys()] as AttackName[]).find((name) => attacks[name].ammo);
    return attack && this.#give("reload", attack, aimFor(attack));
  }

  #give(command: Exclude<Command, "none">, attack: AttackName, aim: Aim): Order {
    const { key, at } = this.#view.predict(
      command === "attack" ? orderOf(attack, aim) : { command, attack, ...aimOf(attack, aim) },
    );
    return { command, attack, aim, key, at };
  }
}
