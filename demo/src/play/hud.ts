import type { CombatView, ViewEvents } from "colyseus-combat/client";
import type { CombatState } from "colyseus-combat/schema";
import { RESPAWN_MS, attacks, type AttackName, type Fighter } from "../../../rooms/arena-rules.ts";
import { teamColour } from "../draw/body-art.ts";
import { el, setText } from "../ui/dom.ts";
import { BINDINGS } from "./bindings.ts";
import { UnitFrame } from "./unit-frame.ts";
import { weaponIcon } from "./weapon-icon.ts";

const FEED_LINES = 5;
const NOTICE_MS = 900;

/** The other refusals, such as `cooldown` and `dead`, are plain to see already. */
const REFUSALS = new Map([
  ["out-of-range", "Out of range"],
  ["invalid-target", "No enemy to aim at"],
]);

/** All that is laid over the arena. HP and deaths come from the view, so they are in step with the picture. */
export class Hud {
  readonly element: HTMLElement;
  readonly #view: CombatView;
  readonly #myId: string;
  readonly #state: () => CombatState;
  readonly #mine = new UnitFrame("mine");
  readonly #target = new UnitFrame("target");
  readonly #feed = el("ol", "kill-feed");
  readonly #score = el("div", "score panel");
  readonly #notice = el("div", "notice");
  readonly #slots = BINDINGS.map(({ attack, hint }) => {
    const icon = el("div", "icon panel", weaponIcon(attack));
    return { attack, icon, element: el("div", { className: "attack", title: attack }, icon, hint) };
  });
  #targetId = "";
  #diedAt = -Infinity;
  #refusal = { text: "", until: 0 };

  constructor(view: CombatView, myId: string, state: () => CombatState) {
    this.#view = view;
    this.#myId = myId;
    this.#state = state;
    const bar = el("div", "attacks", ...this.#slots.map(({ element }) => element));
    this.element = el(
      "div",
      "hud",
      this.#score,
      this.#feed,
      this.#notice,
      this.#mine.element,
      bar,
      this.#target.element,
    );

    view.on("damage", ({ source, target, status }) => {
      if (source === myId && !status) this.#targetId = target;
    });
    view.on("death", (death) => this.#report(death));
    for (const type of ["reset", "death", "remove"] as const) view.on(type, () => this.#drawScore());
  }

  /** In ms. It goes by the state's time, not the view's, because that is what an order is checked against. */
  cooldownOf(attack: AttackName): number {
    const readyAt = this.#fighter(this.#myId)?.readyAt?.get(attack);
    return readyAt === undefined ? 0 : Math.max(0, readyAt - this.#state().now);
  }

  explain(reason: string): void {
    const text = REFUSALS.get(reason);
    if (text) this.#refusal = { text, until: performance.now() + NOTICE_MS };
  }

  draw(): void {
    const { units, time } = this.#view;
    const me = units.get(this.#myId);
    this.#mine.draw(me, this.#nameOf(this.#myId));
    this.#target.draw(units.get(this.#targetId), this.#nameOf(this.#targetId));
    for (const { attack, icon } of this.#slots)
      icon.style.setProperty("--cooling", `${this.cooldownOf(attack) / attacks[attack].cooldownMs}turn`);

    const seconds = Math.max(1, Math.ceil((this.#diedAt + RESPAWN_MS - time) / 1000));
    const refusal = performance.now() < this.#refusal.until ? this.#refusal.text : "";
    setText(this.#notice, me?.alive === false ? `You fell. Back in ${seconds}…` : refusal);
  }

  #report({ unit, killer, at }: ViewEvents["death"]): void {
    if (unit === this.#myId) this.#diedAt = at;
    const words =
      killer === undefined ? [this.#tag(unit), " fell"] : [this.#tag(killer), " defeated ", this.#tag(unit)];
    const line = el("li", { onanimationend: () => line.remove() }, ...words);
    line.classList.toggle("mine", unit === this.#myId || killer === this.#myId);
    this.#feed.append(line);
    if (this.#feed.children.length > FEED_LINES) this.#feed.firstChild!.remove();
  }

  #drawScore(): void {
    const fighters = [...this.#state().units.values()] as Fighter[];
    const total = (team: string) => {
      const kills = fighters.reduce((sum, fighter) => sum + (fighter.team === team ? fighter.kills : 0), 0);
      return coloured(`${kills}`, team);
    };
    const mine = el("small", {}, `Your kills: ${this.#fighter(this.#myId)?.kills ?? 0}`);
    this.#score.replaceChildren(total("blue"), " : ", total("red"), mine);
  }

  #tag(id: string): HTMLElement {
    return coloured(this.#nameOf(id), this.#view.units.get(id)?.team ?? "");
  }

  #nameOf(id: string): string {
    return this.#fighter(id)?.name ?? "Someone";
  }

  #fighter(id: string): Fighter | undefined {
    // The view has no units until the first state has arrived.
    return this.#view.units.has(id) ? (this.#state().units.get(id) as Fighter | undefined) : undefined;
  }
}

function coloured(text: string, team: string): HTMLElement {
  const element = el("b", {}, text);
  element.style.color = teamColour(team);
  return element;
}
