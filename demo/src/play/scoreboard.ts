import type { Room } from "@colyseus/sdk";
import type { CombatView, UnitView } from "colyseus-combat/client";
import type { Kill, SkirmishState } from "../../../rooms/skirmish/state.ts";
import { teamColour } from "../draw/body-art.ts";
import { el, setText } from "../ui/dom.ts";

const FEED_LINES = 5;

/** The score and the kill feed. One announcement carries both, so they change in the same frame. */
export class Scoreboard {
  readonly elements: readonly HTMLElement[];
  readonly #feed = el("ol", "kill-feed");
  readonly #blue = coloured({ name: "0", team: "blue" });
  readonly #red = coloured({ name: "0", team: "red" });
  readonly #myKills = el("small");

  constructor(view: CombatView, room: Room<unknown, SkirmishState>) {
    const totals = el("span", "totals", this.#blue, " : ", this.#red);
    this.elements = [el("div", "score panel", totals, this.#myKills), this.#feed];
    view.on("custom", ({ name, data }) => name === "kill" && this.#report(data as Kill));
    // After a join or a hidden tab, the view starts from state and skips the announcements before it. So does this.
    view.on("reset", () => this.#setScore(room.state.score));
  }

  draw({ fields }: UnitView): void {
    setText(this.#myKills, `Your kills: ${Number(fields.kills)}`);
  }

  #report({ victim, killer, score }: Kill): void {
    this.#setScore(score);
    const words = killer ? [coloured(killer), " defeated ", coloured(victim)] : [coloured(victim), " fell"];
    const line = el("li", { onanimationend: () => line.remove() }, ...words);
    this.#feed.append(line);
    if (this.#feed.children.length > FEED_LINES) this.#feed.firstChild!.remove();
  }

  #setScore({ blue, red }: Kill["score"]): void {
    setText(this.#blue, `${blue}`);
    setText(this.#red, `${red}`);
  }
}

function coloured({ name, team }: Kill["victim"]): HTMLElement {
  const element = el("b", {}, name);
  element.style.color = teamColour(team);
  return element;
}
