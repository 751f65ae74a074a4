import type { Point, ProjectileView, UnitView, ZoneView } from "colyseus-combat/client";
import { Container, Sprite } from "pixi.js";
import { el } from "../ui/dom.ts";
import { Camera } from "./camera.ts";
import type { Placed } from "./canvas.ts";
import { Effects } from "./effects.ts";
import { Floats } from "./floats.ts";
import { Fog } from "./fog.ts";
import { bushArt, groundArt } from "./ground-art.ts";
import { HpBar } from "./hp-bar.ts";
import type { Attacks, Ground, Happening, Picture } from "./picture.ts";
import { react } from "./react.ts";
import { ShotSprite } from "./shot-sprite.ts";
import { SpriteSet } from "./sprite-set.ts";
import { UnitSprite } from "./unit-sprite.ts";
import { ZoneSprite } from "./zone-sprite.ts";
import type { TextBox } from "./label.ts";

export interface BattlefieldOptions {
  readonly ground: Ground;
  /** Only for choosing art. An attack that is not here is drawn as a sword or an arrow. */
  readonly attacks: Attacks;
  /** Default: `nameOf`, below. */
  readonly nameOf?: (unit: UnitView) => string;
  /** The id of the player's unit, or of one that the camera follows. It is marked, and only its own hits get numbers. */
  readonly focus?: string;
  /** Whether a projectile's art has loaded. Default: always. */
  readonly isLoaded?: () => boolean;
  /** How far around the `focus` must be on the screen. Default: the whole ground is. */
  readonly reach?: number;
  /** Darkens all that is not within `radius` and in plain sight of one of the `eyes`. */
  readonly fog?: { readonly radius: number; readonly eyes: () => readonly Point[] };
}

interface Actor {
  readonly unit: UnitView;
  readonly sprite: UnitSprite;
  readonly bar: HpBar;
}

/** The `name` among the view's `fields`, or else the unit's id. */
export function nameOf({ id, fields }: UnitView): string {
  return typeof fields.name === "string" ? fields.name : id;
}

/** Draws a picture with PixiJS. It keeps no rules and no timing of its own. */
export class Battlefield implements Placed {
  readonly root = new Container();
  readonly slot = el("div", "slot");
  readonly camera: Camera;
  readonly effects = new Effects();
  readonly floats: Floats;
  readonly #options: BattlefieldOptions;
  readonly #fog: Fog | undefined;
  readonly #unitLayer = new Container({ sortableChildren: true });
  readonly #barLayer = new Container();
  readonly #actors = new Map<string, Actor>();
  readonly #zones = new SpriteSet(({ attack }: ZoneView) => new ZoneSprite(this.#options.attacks[attack]));
  readonly #shots = new SpriteSet(({ attack }: ProjectileView) =>
    this.#options.isLoaded?.() === false ? undefined : new ShotSprite(this.#options.attacks[attack]),
  );
  #heard: Happening[] = [];

  constructor(options: BattlefieldOptions) {
    // With no prototype, an attack named "constructor" in somebody's replay is just unknown.
    this.#options = { ...options, attacks: Object.assign(Object.create(null) as Attacks, options.attacks) };
    const { root } = this;
    const { ground } = options;
    this.camera = new Camera(root, ground, options.reach);
    this.floats = new Floats(this.camera);

    const texture = groundArt(ground);
    root.on("destroyed", () => texture.destroy(true));
    root.addChild(new Sprite({ texture, x: ground.x, y: ground.y }));
    for (const { x, y, radius } of ground.bushes ?? [])
      root.addChild(new Sprite({ texture: bushArt(), x, y, scale: radius }));
    if (options.fog) this.#fog = root.addChild(new Fog(ground));
    root.addChild(this.#zones, this.#unitLayer, this.#shots, this.effects, this.#barLayer, this.floats);
  }

  /** Give it every event of the view. Each is shown by the next `draw`. */
  readonly hear = (event: Happening): void => {
    if (event.type === "reset") this.clear();
    else this.#heard.push(event);
  };

  /** Call it once a frame, after the view's `update`. */
  draw(picture: Picture): void {
    const { effects, floats } = this;
    const { time } = picture;
    const { attacks, ground, fog, focus } = this.#options;
    const { camera } = this;
    const focused = picture.units.get(focus ?? "");
    if (focused) camera.lookAt(focused);
    for (const layer of [this.#unitLayer, this.#barLayer, floats]) layer.rotation = -camera.turn;
    const dtMs = Math.max(0, time - effects.time);
    effects.time = floats.time = time;

    this.#matchActors(picture.units);
    const stage = {
      picture,
      effects,
      floats,
      camera,
      attacks,
      focus,
      find: (id = "") => this.#actors.get(id),
    };
    for (const event of this.#heard.splice(0)) react(event, stage);

    for (const { unit, sprite, bar } of this.#actors.values()) {
      sprite.draw(unit, camera, time, dtMs);
      sprite.alpha = isInBush(ground, unit) ? 0.55 : 1;
      bar.draw(unit, (this.#options.nameOf ?? nameOf)(unit), camera, dtMs);
    }
    this.#zones.draw(picture.zones ?? new Map(), (sprite, zone) =>
      sprite.draw(zone, time, picture.units.get(zone.source)?.team, camera.turn),
    );
    this.#shots.draw(picture.projectiles, (sprite, shot) => {
      sprite.draw(shot, effects.size, camera.turn);
      sprite.visible &&= isOn(ground, shot);
    });
    if (fog) this.#fog!.draw(fog.eyes(), fog.radius);
    effects.draw();
    floats.draw();
    this.#sortOutNames(time);
  }

  clear(): void {
    this.#heard = [];
    for (const layer of [this.effects, this.floats, this.#zones, this.#shots]) layer.clear();
    this.#matchActors(new Map());
  }

  /** Turns a unit to an angle whenever it is not swinging. */
  aim(id: string, angle: number): void {
    const actor = this.#actors.get(id);
    if (actor) actor.sprite.aim = angle;
  }

  /** The point of the world under a point of the window. */
  toWorld(point: Point): Point {
    const canvas = this.slot.parentElement!.getBoundingClientRect();
    const { x, y } = this.root.toLocal({ x: point.x - canvas.x, y: point.y - canvas.y });
    return { x, y };
  }

  place(area: DOMRect): void {
    this.camera.place(area);
  }

  /** Hides each name that would be printed over a number or another name. The name of the focus comes first. */
  #sortOutNames(time: number): void {
    const names: TextBox[] = [];
    const numbers = this.floats.boxes;
    const focused = this.#actors.get(this.#options.focus ?? "");
    focused?.bar.placeName(names, numbers, time);
    for (const actor of this.#actors.values())
      if (actor !== focused) actor.bar.placeName(names, numbers, time);
  }

  #matchActors(units: Picture["units"]): void {
    for (const [id, { unit, sprite, bar }] of this.#actors) {
      if (units.get(id) === unit) continue;
      sprite.destroy({ children: true });
      bar.destroy({ children: true });
      this.#actors.delete(id);
    }
    const { attacks, ground, focus } = this.#options;
    for (const [id, unit] of units) {
      if (this.#actors.has(id)) continue;
      // A replay's world may be measured in metres or in pixels, so its first unit sets the scale.
      if (this.#actors.size === 0) this.effects.size = unit.radius * 2 || 1;
      const mine = id === focus;
      const inwards = unit.x > ground.x + ground.width / 2 ? Math.PI : 0;
      const sprite = this.#unitLayer.addChild(
        new UnitSprite(unit, attacks, mine, inwards + this.camera.turn),
      );
      sprite.jumpTo(this.camera.toUpright(unit));
      const bar = this.#barLayer.addChild(new HpBar(unit, mine));
      this.#actors.set(id, { unit, sprite, bar });
    }
  }
}

function isOn(ground: Ground, { x, y }: Point): boolean {
  return x >= ground.x && x <= ground.x + ground.width && y >= ground.y && y <= ground.y + ground.height;
}

function isInBush({ bushes = [] }: Ground, { x, y }: Point): boolean {
  return bushes.some((bush) => Math.hypot(bush.x - x, bush.y - y) < bush.radius);
}
