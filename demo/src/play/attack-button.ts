import type { UnitView } from "colyseus-combat/client";
import { el, setText } from "../ui/dom.ts";
import { attackIcon } from "./attack-icon.ts";
import { SLOTS } from "./bindings.ts";

/** One attack in the HUD, with its cooldown and its rounds. By touch, it is also the way to use it. */
export class AttackButton {
  readonly element: HTMLElement;
  readonly #attack: string;
  readonly #icon: HTMLElement;
  readonly #ammo = el("span", "ammo");

  constructor(attack: string, slot: number) {
    this.#attack = attack;
    this.#icon = el("div", "icon panel", attackIcon(attack), this.#ammo);
    const labels = [el("b", {}, attack), el("span", "hint", SLOTS[slot]!.hint)];
    this.element = el("div", { className: "attack", title: attack }, this.#icon, ...labels);
  }

  draw(me: UnitView, time: number): void {
    const cooldown = me.cooldowns.get(this.#attack);
    const share = Math.max(0, (cooldown?.readyAt ?? 0) - time) / (cooldown?.durationMs || 1);
    this.#icon.style.setProperty("--cooling", `${Math.min(1, share)}turn`);
    setText(this.#ammo, `${cooldown?.ammo ?? ""}`);
  }
}
