import type { ReplayView, UnitView, ViewEvents } from "colyseus-combat/client";
import { attacks as arenaAttacks } from "../../../rooms/arena-rules.ts";
import { attacks as skirmishAttacks } from "../../../rooms/skirmish/attacks.ts";
import { Battlefield, nameOf } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import { el } from "../ui/dom.ts";
import type { Survey } from "./survey.ts";
import { Transport } from "./transport.ts";
import { Scoreboard } from "../ui/scoreboard.ts";
import { showKills } from "./kills.ts";

/** They only choose the art, so a file from another game plays too. */
const attacks = { ...arenaAttacks, ...skirmishAttacks };
/** In a crowd, names only hide the fight. */
const MAX_NAMES = 40;
/** Text from a file may be of any length. */
const MAX_LETTERS = 24;
/** The camera shows this many of a followed unit's widths around it. */
const FOLLOW_REACH = 8;
/** Players come first in the list of units to follow. */
const MAX_TO_FOLLOW = 200;

/** One open replay: its picture, and the controls under it. */
export class Playback {
  readonly element: HTMLElement;
  /** The score and the feed, to lay over the picture. */
  readonly overlay: HTMLElement;
  readonly #scoreboard = new Scoreboard();
  readonly #replay: ReplayView;
  readonly #canvas: Canvas;
  readonly #survey: Survey;
  readonly #transport: Transport;
  /** By id. A file recorded without `fields` has no names, and a session id is no name to show. */
  readonly #playerNumbers = new Map<string, number>();
  /** Those of this frame, which are shown once the field has moved on to it. */
  readonly #announcements: ViewEvents["custom"][] = [];
  #field!: Battlefield;

  constructor(replay: ReplayView, survey: Survey, canvas: Canvas) {
    this.#replay = replay;
    this.#canvas = canvas;
    this.#survey = survey;
    this.#transport = new Transport(replay);
    this.element = this.#transport.element;

    this.overlay = el("div", "overlay-hud", this.#scoreboard.score, this.#scoreboard.feed);

    const cast = [...survey.cast.values()].map(({ unit }) => unit);
    const units = cast.sort((a, b) => Number(!a.owner) - Number(!b.owner)).slice(0, MAX_TO_FOLLOW);
    const options = ["Whole field", ...units.map((unit) => `Follow ${this.#nameOf(unit)}`)];
    const camera = el("select", { ariaLabel: "Camera" }, ...options.map((text) => el("option", {}, text)));
    camera.onchange = () => this.#follow(units[camera.selectedIndex - 1]);
    this.element.append(camera);

    this.#follow(undefined);
    showKills(replay, survey.deaths, (unit) => this.#nameOf(unit), this.#scoreboard);
    replay.on("*", (event) => this.#field.hear(event));
    replay.on("custom", (event) => this.#announcements.push(event));
    replay.on("reset", () => (this.#announcements.length = 0));
  }

  frame(now: number): void {
    this.#transport.update(now);
    this.#field.draw(this.#replay);
    for (const event of this.#announcements.splice(0)) this.#announce(event);
  }

  /** If the unit is not in the fight at this moment, it goes to where that first appears. */
  #follow(unit: UnitView | undefined): void {
    const replay = this.#replay;
    if (unit && !replay.units.has(unit.id))
      replay.seek(this.#survey.cast.get(unit.id)!.since - replay.startAt);
    this.#field = new Battlefield({
      ground: this.#survey.ground,
      attacks,
      nameOf: (named) => (replay.units.size > MAX_NAMES ? "" : this.#nameOf(named)),
      focus: unit?.id,
      reach: unit && FOLLOW_REACH * (2 * unit.radius || 1),
    });
    this.#canvas.show(this.#field);
  }

  #nameOf(unit: UnitView): string {
    const name = nameOf(unit);
    if (name !== unit.owner) return shorten(name);
    if (!this.#playerNumbers.has(unit.id)) this.#playerNumbers.set(unit.id, this.#playerNumbers.size + 1);
    return `Player ${this.#playerNumbers.get(unit.id)}`;
  }

  /** Shows the name of one of the game's own events: on its unit if it has one, and else in the feed. */
  #announce({ name, unit: id = "" }: ViewEvents["custom"]): void {
    const { floats, camera } = this.#field;
    const unit = this.#replay.units.get(id);
    if (unit) floats.add(camera.toUpright(unit), shorten(name), 18, 0xffc857);
    // The demo's rooms announce each kill, which the feed has already.
    else if (name !== "kill") this.#scoreboard.addLine(shorten(name));
  }
}

function shorten(text: string): string {
  return text.length > MAX_LETTERS ? `${text.slice(0, MAX_LETTERS - 1)}…` : text;
}
