import type { Room } from "@colyseus/sdk";
import type { CombatView, UnitView } from "colyseus-combat/client";
import { FIGHTERS, type FighterKind } from "../../../rooms/skirmish/fighters.ts";
import type { SkirmishState } from "../../../rooms/skirmish/state.ts";
import { el, setText } from "../ui/dom.ts";
import { AttackButton } from "./attack-button.ts";
import type { Controls } from "./controls.ts";
import { Scoreboard } from "./scoreboard.ts";
import { UnitFrame } from "./unit-frame.ts";

const NOTICE_MS = 900;

/** All that is laid over the ground. It comes from the view, so it is in step with the picture. */
export class Hud {
  readonly element: HTMLElement;
  readonly #view: CombatView;
  readonly #myId: string;
  readonly #scoreboard: Scoreboard;
  readonly #buttons: AttackButton[];
  readonly #mine = new UnitFrame("mine");
  readonly #target = new UnitFrame("target");
  readonly #notice = el("div", "notice");
  #targetId = "";
  #explanation = { words: "", until: 0 };

  constructor(
    view: CombatView,
    room: Room<unknown, SkirmishState>,
    fighter: FighterKind,
    controls: Controls,
  ) {
    this.#view = view;
    this.#myId = room.sessionId;
    this.#scoreboard = new Scoreboard(view, room);
    this.#buttons = FIGHTERS[fighter].attacks.map((attack, slot) => new AttackButton(attack, slot));
    this.#buttons.forEach(({ element }, slot) => controls.bindButton(element, slot));
    this.element = el(
      "div",
      "hud",
      ...this.#scoreboard.elements,
      this.#notice,
      this.#mine.element,
      this.#target.element,
      controls.stick.element,
      el("div", "attacks", ...this.#buttons.map(({ element }) => element)),
    );

    view.on("revive", ({ unit }) => unit === this.#myId && this.explain(""));
    view.on("damage", ({ source, target, status, zone }) => {
      if (source === this.#myId && !status && !zone) this.#targetId = target;
    });
  }

  explain(words: string): void {
    this.#explanation = { words, until: this.#view.time + NOTICE_MS };
  }

  draw(): void {
    const { units, time } = this.#view;
    const me = units.get(this.#myId);
    this.#mine.draw(me);
    this.#target.draw(units.get(this.#targetId));
    if (!me) return;
    this.#scoreboard.draw(me);
    for (const button of this.#buttons) button.draw(me, time);
    const { words, until } = this.#explanation;
    setText(this.#notice, me.alive ? (time < until ? words : "") : countdown(me, time));
  }
}

/** It goes by a field and not by the `death` event, which a view never shows if its tab was hidden at the time. */
function countdown({ fields }: UnitView, time: number): string {
  const seconds = Math.ceil((Number(fields.backAt) - time) / 1000);
  return seconds > 0 ? `You fell. Back in ${seconds}…` : "You fell.";
}
