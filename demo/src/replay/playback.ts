import type { ReplayView, UnitView, ViewEvents } from "colyseus-combat/client";
import { attacks as arenaAttacks } from "../../../rooms/arena-rules.ts";
import { attacks as skirmishAttacks } from "../../../rooms/skirmish/attacks.ts";
import { Battlefield, nameOf } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import { el } from "../ui/dom.ts";
import { survey, type Survey } from "./survey.ts";
import { Transport } from "./transport.ts";

/** They only choose the art, so a file from another game plays too. */
const attacks = { ...arenaAttacks, ...skirmishAttacks };
/** In a crowd, names only hide the fight. */
const MAX_NAMES = 40;
/** Text from a file may be of any length. */
const MAX_LETTERS = 24;
/** The width of a unit that the camera follows, in CSS pixels. */
const FOLLOWED_PX = 36;

/** One open replay: its picture, and the controls under it. */
export class Playback {
  readonly element: HTMLElement;
  readonly #replay: ReplayView;
  readonly #canvas: Canvas;
  readonly #survey: Survey;
  readonly #transport: Transport;
  /** By id. A file recorded without `fields` has no names, and a session id is no name to show. */
  readonly #playerNumbers = new Map<string, number>();
  /** Those of this frame, which are shown once the field has moved on to it. */
  readonly #announcements: ViewEvents["custom"][] = [];
  #field!: Battlefield;
  #followed: UnitView | undefined;

  constructor(replay: ReplayView, canvas: Canvas) {
    this.#replay = replay;
    this.#canvas = canvas;
    this.#survey = survey(replay);
    this.#transport = new Transport(replay);
    this.element = this.#transport.element;

    const units = [...this.#survey.units.values()].slice(0, MAX_NAMES);
    const options = ["Whole field", ...units.map((unit) => `Follow ${this.#nameOf(unit)}`)];
    const camera = el("select", { ariaLabel: "Camera" }, ...options.map((text) => el("option", {}, text)));
    camera.onchange = () => this.#follow(units[camera.selectedIndex - 1]);
    this.element.append(camera);

    this.#follow(undefined);
    replay.on("*", (event) => this.#field.hear(event));
    replay.on("custom", (event) => this.#announcements.push(event));
    replay.on("reset", () => (this.#announcements.length = 0));
  }

  frame(now: number): void {
    const replay = this.#replay;
    this.#transport.update(now);
    const followed = this.#followed && replay.units.get(this.#followed.id);
    if (followed) this.#field.camera.lookAt(followed);
    this.#field.draw(replay);
    for (const event of this.#announcements.splice(0)) this.#announce(event);
  }

  #follow(unit: UnitView | undefined): void {
    this.#followed = unit;
    this.#field = new Battlefield({
      ground: this.#survey.ground,
      attacks,
      nameOf: (named) => (this.#replay.units.size > MAX_NAMES ? "" : this.#nameOf(named)),
      minScale: unit && FOLLOWED_PX / (2 * unit.radius || 1),
    });
    this.#canvas.show(this.#field);
  }

  #nameOf(unit: UnitView): string {
    const name = nameOf(unit);
    if (name !== unit.owner) return shorten(name);
    if (!this.#playerNumbers.has(unit.id)) this.#playerNumbers.set(unit.id, this.#playerNumbers.size + 1);
    return `Player ${this.#playerNumbers.get(unit.id)}`;
  }

  /** The game's own event. Only its name means anything here. */
  #announce({ name, unit = "" }: ViewEvents["custom"]): void {
    const { floats, root } = this.#field;
    // The pivot is the point of the world in the middle of the picture.
    floats.add(this.#replay.units.get(unit) ?? root.pivot, shorten(name), 18, 0xffc857);
  }
}

function shorten(text: string): string {
  return text.length > MAX_LETTERS ? `${text.slice(0, MAX_LETTERS - 1)}…` : text;
}
