import { BEAT_MS, GROUND, attacks } from "../../../rooms/demo/sparring-rules.ts";
import { Battlefield } from "../draw/battlefield.ts";
import type { Picture } from "../draw/picture.ts";
import { heading, type Heading } from "../ui/headings.ts";
import { GapMeter } from "./gap-meter.ts";
import { GapPlot, describeGap } from "./gap-plot.ts";

/** One half of the screen. Both are drawn and measured by this same code. */
export class Side {
  readonly field = new Battlefield({ ground: GROUND, attacks });
  readonly plot: GapPlot;
  #meter: GapMeter | undefined;

  constructor(name: Heading) {
    this.plot = new GapPlot(name.title);
    this.field.slot.append(heading(name));
  }

  /** Forgets every hit so far, also one of which it has seen only a half. */
  forget(): void {
    this.#meter = undefined;
    this.plot.clear();
  }

  /** Call it after `field.draw`. */
  measure(picture: Picture, now: number, isCoarse: boolean): void {
    this.#meter ??= new GapMeter(attacks, BEAT_MS / 2);
    for (const gap of this.#meter.look(picture, now)) {
      this.plot.add(gap, isCoarse);
      const unit = picture.units.get(gap.unit);
      const colour = gap.ms === 0 ? 0x6ee7a0 : 0xff9d6b;
      if (unit) this.field.floats.add({ x: unit.x, y: unit.y + 0.9 }, describeGap(gap), 14, colour);
    }
    this.field.floats.draw();
  }
}
