import type { UnitView } from "colyseus-combat/client";
import { nameOf } from "../draw/battlefield.ts";
import { teamColour } from "../draw/body-art.ts";
import { el, setText } from "../ui/dom.ts";

/** A unit's name, HP and statuses, in the HUD. */
export class UnitFrame {
  readonly element: HTMLElement;
  readonly #name = el("b", "name");
  readonly #hp = el("span", "hp");
  readonly #fill = el("i");
  readonly #pending = el("i", "pending");
  readonly #statuses = el("span", "statuses");

  constructor(role: "mine" | "target") {
    const bar = el("div", "bar", this.#fill, this.#pending);
    this.element = el("div", `unit-frame panel ${role}`, this.#name, this.#hp, bar, this.#statuses);
    this.element.hidden = true;
  }

  draw(unit: UnitView | undefined): void {
    this.element.hidden = !unit;
    if (!unit) return;
    setText(this.#name, nameOf(unit));
    setText(this.#hp, `${unit.hp} / ${unit.maxHp}`);
    const atStake = Math.min(unit.pendingDamage, unit.hp);
    this.#fill.style.width = `${((unit.hp - atStake) / unit.maxHp) * 100}%`;
    this.#pending.style.width = `${(atStake / unit.maxHp) * 100}%`;
    this.#name.style.color = teamColour(unit.team);
    const statuses = [...unit.statuses].map(([status, { stacks }]) =>
      stacks > 1 ? `${status} ×${stacks}` : status,
    );
    setText(this.#statuses, statuses.join(" · "));
  }
}
