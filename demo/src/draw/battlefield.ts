import type { Point, UnitView } from "colyseus-combat/client";
import { Container, Sprite } from "pixi.js";
import { el } from "../ui/dom.ts";
import type { Placed } from "./canvas.ts";
import { Effects } from "./effects.ts";
import { WALL, groundArt } from "./ground-art.ts";
import { HpBar } from "./hp-bar.ts";
import type { Attacks, Ground, Happening, Picture } from "./picture.ts";
import { react } from "./react.ts";
import { ShotSprite } from "./shot-sprite.ts";
import { UnitSprite } from "./unit-sprite.ts";

export interface BattlefieldOptions {
  readonly ground: Ground;
  /** Only for choosing art. An attack that is not here is drawn as a sword or an arrow. */
  readonly attacks: Attacks;
  /** Default: its id. */
  readonly nameOf?: (unit: UnitView) => string;
  readonly isMine?: (unit: UnitView) => boolean;
  /** Whether a projectile's art has loaded. Default: always. */
  readonly isLoaded?: () => boolean;
}

interface Actor {
  readonly unit: UnitView;
  readonly sprite: UnitSprite;
  readonly bar: HpBar;
}

/** Draws a picture with PixiJS. It keeps no rules and no timing of its own. */
export class Battlefield implements Placed {
  readonly root = new Container();
  readonly slot = el("div", "slot");
  readonly effects = new Effects();
  readonly #options: BattlefieldOptions;
  readonly #unitLayer = new Container({ sortableChildren: true });
  readonly #shotLayer = new Container();
  readonly #barLayer = new Container();
  readonly #actors = new Map<string, Actor>();
  readonly #shots = new Map<number, ShotSprite>();
  #heard: Happening[] = [];

  constructor(options: BattlefieldOptions) {
    // With no prototype, an attack named "constructor" in somebody's replay is just unknown.
    this.#options = { ...options, attacks: Object.assign(Object.create(null) as Attacks, options.attacks) };
    const { x, y } = options.ground;
    const texture = groundArt(options.ground);
    this.root.addChild(
      new Sprite({ texture, x, y }),
      this.#unitLayer,
      this.#shotLayer,
      this.#barLayer,
      this.effects,
    );
    this.root.on("destroyed", () => texture.destroy(true));
  }

  /** Give it every event of the view. Each is shown by the next `draw`. */
  readonly hear = (event: Happening): void => {
    if (event.type === "reset") this.clear();
    else this.#heard.push(event);
  };

  /** Call it once a frame, after the view's `update`. */
  draw(picture: Picture): void {
    const { effects } = this;
    const dtMs = Math.max(0, picture.time - effects.time);
    effects.time = picture.time;
    this.#matchActors(picture);
    const cast = { effects, attacks: this.#options.attacks, find: (id = "") => this.#actors.get(id) };
    for (const event of this.#heard.splice(0)) react(event, cast);

    for (const { unit, sprite, bar } of this.#actors.values()) {
      sprite.draw(unit, picture.time, dtMs);
      bar.position.set(unit.x, unit.y - unit.radius * 2 - 0.25);
      bar.draw(unit, dtMs, effects.pixel);
    }
    this.#drawShots(picture);
    effects.draw();
  }

  clear(): void {
    this.#heard = [];
    this.effects.clear();
    const nothing = { time: 0, units: new Map(), projectiles: new Map() };
    this.#matchActors(nothing);
    this.#drawShots(nothing);
  }

  /** Turns a unit towards a point whenever it is not swinging. */
  aim(id: string, { x, y }: Point): void {
    const actor = this.#actors.get(id);
    if (actor) actor.sprite.aim = Math.atan2(y - actor.unit.y, x - actor.unit.x);
  }

  /** The point of the world under a point of the window. */
  toWorld(point: Point): Point {
    const canvas = this.slot.parentElement!.getBoundingClientRect();
    const { x, y } = this.root.toLocal({ x: point.x - canvas.x, y: point.y - canvas.y });
    return { x, y };
  }

  place(area: DOMRect): void {
    const { x, y, width, height } = this.#options.ground;
    const scale = Math.min(area.width / (width + 2 * WALL), area.height / (height + 2 * WALL)) || 1;
    this.root.pivot.set(x + width / 2, y + height / 2);
    this.root.position.set(area.x + area.width / 2, area.y + area.height / 2);
    this.root.scale.set(scale);
    this.effects.pixel = 1 / scale;
  }

  #matchActors({ units }: Picture): void {
    for (const [id, { unit, sprite, bar }] of this.#actors) {
      if (units.get(id) === unit) continue;
      sprite.destroy({ children: true });
      bar.destroy({ children: true });
      this.#actors.delete(id);
    }
    const { attacks, ground, nameOf, isMine } = this.#options;
    for (const [id, unit] of units) {
      if (this.#actors.has(id)) continue;
      const mine = isMine?.(unit) ?? false;
      const inwards = unit.x > ground.x + ground.width / 2 ? Math.PI : 0;
      const sprite = this.#unitLayer.addChild(new UnitSprite(unit, attacks, mine, inwards));
      const bar = this.#barLayer.addChild(new HpBar(unit, nameOf?.(unit) ?? id, mine));
      this.#actors.set(id, { unit, sprite, bar });
    }
  }

  #drawShots({ projectiles }: Picture): void {
    for (const [id, sprite] of this.#shots) {
      if (projectiles.has(id)) continue;
      sprite.destroy({ children: true });
      this.#shots.delete(id);
    }
    const { attacks, ground, isLoaded } = this.#options;
    for (const [id, shot] of projectiles) {
      if (isLoaded?.() === false) continue;
      const sprite = this.#shots.get(id) ?? this.#shotLayer.addChild(new ShotSprite(attacks[shot.attack]));
      this.#shots.set(id, sprite);
      sprite.draw(shot);
      sprite.visible = isOn(ground, shot);
    }
  }
}

function isOn(ground: Ground, { x, y }: Point): boolean {
  return x >= ground.x && x <= ground.x + ground.width && y >= ground.y && y <= ground.y + ground.height;
}
