import type { Kill } from "../../../rooms/skirmish/state.ts";
import { teamColour } from "../draw/body-art.ts";
import { el, setText } from "./dom.ts";
import "./scoreboard.css";

const FEED_LINES = 5;

/** The score and the kill feed of a match or a replay. */
export class Scoreboard {
  readonly score: HTMLElement;
  readonly feed = el("ol", "kill-feed");
  /** A line under the score. */
  readonly caption = el("small");
  readonly #blue = coloured({ name: "0", team: "blue" });
  readonly #red = coloured({ name: "0", team: "red" });

  constructor() {
    this.score = el("div", "score panel", el("span", "totals", this.#blue, " : ", this.#red), this.caption);
  }

  /** Changes the score and the feed in the same frame. */
  report({ victim, killer, score }: Kill): void {
    this.setScore(score);
    if (killer) this.addLine(coloured(killer), " defeated ", coloured(victim));
    else this.addLine(coloured(victim), " fell");
  }

  setScore({ blue, red }: Kill["score"]): void {
    setText(this.#blue, `${blue}`);
    setText(this.#red, `${red}`);
  }

  addLine(...words: (Node | string)[]): void {
    const line = el("li", { onanimationend: () => line.remove() }, ...words);
    this.feed.append(line);
    if (this.feed.children.length > FEED_LINES) this.feed.firstChild!.remove();
  }
}

function coloured({ name, team }: Kill["victim"]): HTMLElement {
  const element = el("b", {}, name);
  element.style.color = teamColour(team);
  return element;
}
