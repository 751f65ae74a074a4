import type { AttackDefinition } from "colyseus-combat";
import type { UnitView } from "colyseus-combat/client";
import { Container, Sprite } from "pixi.js";
import { teamColour } from "./body-art.ts";
import { glow, ray, ring, sector } from "./effect-art.ts";

/** What a swing draws on the ground, in widths of its unit: an arc's reach, a cast's circle, a charge or a beam. */
export class SwingMarks extends Container {
  readonly #arc = new Sprite({ anchor: 0.5 });
  readonly #arcFill = new Sprite({ anchor: 0.5, alpha: 0.75 });
  readonly #circle = new Sprite({ texture: ring(), tint: 0xffa040 });
  readonly #charge = new Sprite({ texture: ray(), x: 0.6 });
  readonly #beam = new Sprite({ texture: ray(), tint: 0xc58bff });
  readonly #beamCore = new Sprite({ texture: ray() });
  readonly #beamEnd = new Sprite({ texture: glow(), tint: 0xe3c8ff, scale: 0.6 });

  constructor() {
    super();
    this.addChild(
      this.#arc,
      this.#arcFill,
      this.#circle,
      this.#charge,
      this.#beam,
      this.#beamCore,
      this.#beamEnd,
    );
  }

  draw(unit: UnitView, attack: AttackDefinition | undefined, phase: number, time: number): void {
    const { swing, radius, team } = unit;
    for (const child of this.children) child.visible = false;
    if (!swing) return;

    const width = radius * 2 || 1;

    if (swing.beam) this.#drawBeam(swing.beam / width, time);
    else if (swing.charge !== undefined && !swing.released) this.#drawCharge(swing.charge);
    else if (phase >= 1 || !attack || attack.targets === "self") return;
    else if (attack.kind === "cast") this.#drawCircle(phase);
    else if (attack.kind === "melee" && attack.arcDegrees)
      this.#drawArc(attack.arcDegrees, (attack.range + radius) / width, team, phase);
  }

  /** A telegraph: the whole arc is faint, and a bright one grows within it. They meet at the hit frame. */
  #drawArc(degrees: number, reach: number, team: string, phase: number): void {
    for (const arc of [this.#arc, this.#arcFill]) {
      arc.visible = true;
      arc.texture = sector(degrees);
      arc.tint = teamColour(team);
    }
    this.#arc.alpha = 0.2 + 0.2 * phase;
    this.#arc.scale.set(reach);
    this.#arcFill.scale.set(reach * phase);
  }

  /** It closes in on the caster. */
  #drawCircle(phase: number): void {
    this.#circle.visible = true;
    this.#circle.alpha = 0.3 + 0.7 * phase;
    this.#circle.scale.set(1.5 - 0.8 * phase);
  }

  /** A line of aim that grows, and turns gold when the charge is full. */
  #drawCharge(share: number): void {
    this.#charge.visible = true;
    this.#charge.tint = share < 1 ? 0xffffff : 0xffc857;
    this.#charge.alpha = 0.35 + 0.5 * share;
    this.#charge.scale.set(0.8 + 3 * share, 0.22);
  }

  #drawBeam(length: number, time: number): void {
    this.#beam.visible = this.#beamCore.visible = this.#beamEnd.visible = true;
    this.#beam.scale.set(length, 0.7 + 0.12 * Math.sin(time / 30));
    this.#beamCore.scale.set(length, 0.2);
    this.#beamEnd.x = length;
  }
}
