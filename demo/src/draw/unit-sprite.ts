import type { Point, UnitView } from "colyseus-combat/client";
import { Container, Sprite } from "pixi.js";
import { bodyArt } from "./body-art.ts";
import { crescent, disc, ring } from "./effect-art.ts";
import type { Attacks } from "./picture.ts";
import { phaseOf, poseAt } from "./pose.ts";
import { StatusMarks } from "./status-marks.ts";
import { SwingMarks } from "./swing-marks.ts";
import { weaponArt, weaponFor, weaponOfKind, type Weapon } from "./weapon-art.ts";
import type { Camera } from "./camera.ts";

const FLASH_MS = 140;
const FALL_MS = 220;
/** It turns the way it moves above this pace, in its own widths a ms, unless it has swung within `FOCUS_MS`. */
const RUNNING_PACE = 0.0025;
const FOCUS_MS = 1200;
/** From the centre of the body to the grip. */
const ARM = 0.56;

/** One unit, on the screen's axes. The art is for a radius of 0.5, and is scaled to the unit's own. */
export class UnitSprite extends Container {
  /** Where it looks while it is not swinging, in radians. By default, the way it last swung or ran. */
  aim: number | undefined;
  readonly #attacks: Attacks;
  readonly #swingMarks = new SwingMarks();
  readonly #body = new Container();
  readonly #skin: Sprite;
  readonly #flash: Sprite;
  /** Turned to the aim, and mirrored when that is to the left, so that "raised" is always up. */
  readonly #arm = new Container();
  readonly #held = new Sprite(weaponArt("sword"));
  readonly #trail = new Sprite({ texture: crescent(), scale: 1.85 });
  readonly #marks = new StatusMarks();
  #weapon: Weapon;
  #angle: number;
  #walked = 0;
  #swungAt = -Infinity;
  #hurtAt = -Infinity;
  #diedAt = -Infinity;

  constructor(unit: UnitView, attacks: Attacks, isMine: boolean, angle: number) {
    super({ scale: unit.radius * 2 || 1 });
    this.#attacks = attacks;
    this.#weapon = weaponOfKind(unit.kind);
    this.#angle = angle;
    const shadow = new Sprite({ texture: disc(), tint: 0, alpha: 0.3, y: 0.5, scale: { x: 0.52, y: 0.18 } });
    this.#arm.addChild(this.#trail, this.#held);
    this.#skin = this.#body.addChild(new Sprite(bodyArt(unit, "alive")));
    this.#flash = this.#body.addChild(new Sprite(bodyArt(unit, "flash")));
    this.addChild(this.#swingMarks, shadow, this.#body, this.#arm, this.#marks);
    if (isMine)
      this.addChildAt(new Sprite({ texture: ring(), tint: 0xffc857, y: 0.5, scale: { x: 0.8, y: 0.34 } }), 0);
  }

  /** 1 to the right, or -1 to the left. */
  get facing(): number {
    return Math.cos(this.#angle) < 0 ? -1 : 1;
  }

  hurt(time: number): void {
    this.#hurtAt = time;
  }

  fall(time: number): void {
    this.#diedAt = time;
  }

  /** Puts it in its new place at once, or it would seem to have run there. */
  jumpTo({ x, y }: Point): void {
    this.position.set(x, y);
  }

  draw(unit: UnitView, camera: Camera, time: number, dtMs: number): void {
    const { swing } = unit;
    const { x, y } = camera.toUpright(unit);
    const stride = Math.hypot(x - this.x, y - this.y);
    if (swing) this.#swungAt = time;
    const isRunning = stride > dtMs * RUNNING_PACE * this.scale.x && time - this.#swungAt > FOCUS_MS;
    const aim = swing?.angle ?? this.aim;
    if (aim !== undefined) this.#angle = aim + camera.turn;
    else if (isRunning) this.#angle = Math.atan2(y - this.y, x - this.x);
    this.#walked += stride / this.scale.x;
    this.position.set(x, y);
    this.scale.set(unit.radius * 2 || 1);
    this.zIndex = unit.alive ? y : -Number.MAX_VALUE;

    const attack = swing && this.#attacks[swing.attack];
    this.#weapon = weaponFor(attack) ?? this.#weapon;
    const phase = swing && attack?.targets !== "self" ? phaseOf(swing) : 0;
    this.#drawBody(unit, time, phase);
    if (swing && attack?.applies?.flat().includes("rolling"))
      this.#drawRoll(swing.elapsedMs / swing.durationMs);
    this.#swingMarks.rotation = this.#angle;
    this.#swingMarks.draw(unit, attack, phase, time);
    this.#marks.draw(unit, time, camera.turn);
  }

  #drawRoll(progress: number): void {
    this.#body.rotation = this.facing * progress * 2 * Math.PI;
    this.#arm.visible = false;
  }

  #drawBody(unit: UnitView, time: number, phase: number): void {
    const { turn, lunge, thrust } = poseAt(this.#weapon, phase);
    const [cos, sin] = [Math.cos(this.#angle), Math.sin(this.#angle)];
    const { facing } = this;
    const flash = Math.max(0, 1 - (time - this.#hurtAt) / FLASH_MS);
    const fallen = unit.alive ? 0 : Math.min(1, (time - this.#diedAt) / FALL_MS);
    const step = unit.alive ? Math.sin(this.#walked * 4) : 0;

    const body = this.#body;
    this.#skin.texture = bodyArt(unit, unit.alive ? "alive" : "dead");
    this.#skin.tint = unit.statuses.has("chilled") ? 0xa8e4ff : 0xffffff;
    body.position.set(cos * lunge, sin * lunge - Math.abs(step) * 0.07 + fallen * 0.15);
    body.scale.set(facing * (1 + flash * 0.14), 1 - flash * 0.1);
    body.rotation = step * 0.06 + facing * (lunge * 0.8 - fallen * 1.5);
    this.#flash.alpha = flash;

    this.#arm.visible = unit.alive;
    this.#arm.position.set(body.x, body.y + 0.2);
    this.#arm.rotation = this.#angle;
    this.#arm.scale.y = facing;
    this.#held.texture = weaponArt(this.#weapon);
    this.#held.position.set(Math.cos(turn) * (ARM + thrust), Math.sin(turn) * (ARM + thrust));
    this.#held.rotation = turn;
    this.#trail.alpha = this.#weapon === "sword" && phase >= 1 ? Math.max(0, 0.85 - (phase - 1) * 1.4) : 0;
  }
}
