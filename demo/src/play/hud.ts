import type { Room } from "@colyseus/sdk";
import type { UnitView, View, ViewEvent } from "colyseus-combat/client";
import type { Kill, SkirmishState } from "../../../rooms/skirmish/state.ts";
import { el, setText } from "../ui/dom.ts";
import { Scoreboard } from "../ui/scoreboard.ts";
import { AttackButton } from "./attack-button.ts";
import type { Controls } from "./controls.ts";
import { UnitFrame } from "./unit-frame.ts";

const NOTICE_MS = 900;

/** All that stands around the ground. It comes from the view, so it is in step with the picture. */
export class Hud {
  readonly element: HTMLElement;
  readonly #room: Room<unknown, SkirmishState>;
  readonly #scoreboard = new Scoreboard();
  readonly #buttons: AttackButton[];
  readonly #mine = new UnitFrame("mine");
  readonly #target = new UnitFrame("target");
  readonly #notice = el("div", "notice");
  #targetId = "";
  #explanation = { words: "", until: 0 };

  constructor(room: Room<unknown, SkirmishState>, attacks: readonly string[], controls: Controls) {
    this.#room = room;
    this.#buttons = attacks.map((attack, slot) => new AttackButton(attack, slot));
    this.#buttons.forEach(({ element }, slot) => controls.bindButton(element, slot));
    this.element = el(
      "div",
      "hud",
      this.#scoreboard.score,
      this.#scoreboard.feed,
      this.#notice,
      this.#mine.element,
      this.#target.element,
      controls.stick.element,
      el("div", "attacks", ...this.#buttons.map(({ element }) => element)),
    );
  }

  /** Give it every event of the view. */
  hear(event: ViewEvent): void {
    const { sessionId, state } = this.#room;
    // One announcement carries the kill and the score, so both change in the frame of the death.
    if (event.type === "custom" && event.name === "kill") this.#scoreboard.report(event.data as Kill);
    // After a join or a hidden tab, the view starts from state and skips the announcements before it. So does this.
    // A duel also starts its score afresh for each new opponent.
    if (event.type === "reset" || event.type === "spawn") this.#scoreboard.setScore(state.score);
    if (event.type === "revive" && event.unit === sessionId) this.explain("");
    const isBlow = (event.type === "damage" || event.type === "pending") && !event.status && !event.zone;
    if (isBlow && event.source === sessionId) this.#targetId = event.target;
  }

  explain(words: string): void {
    this.#explanation = { words, until: performance.now() + NOTICE_MS };
  }

  draw({ units, time }: View, me: UnitView): void {
    this.#mine.draw(me);
    this.#target.draw(units.get(this.#targetId));
    setText(this.#scoreboard.caption, `Your kills: ${Number(me.fields.kills)}`);
    for (const button of this.#buttons) button.draw(me, time);
    const { words, until } = this.#explanation;
    setText(this.#notice, me.alive ? (performance.now() < until ? words : "") : countdown(me, time));
  }
}

/** It goes by a field and not by the `death` event, which a view never shows if its tab was hidden at the time. */
function countdown({ fields }: UnitView, time: number): string {
  const seconds = Math.ceil((Number(fields.backAt) - time) / 1000);
  return seconds > 0 ? `You fell. Back in ${seconds}…` : "You fell.";
}
