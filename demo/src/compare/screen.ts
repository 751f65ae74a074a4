import { CombatView } from "colyseus-combat/client";
import { BEAT_MS, GROUND, attacks } from "../../../rooms/demo/sparring-rules.ts";
import type { DemoState } from "../../../rooms/demo/state.ts";
import { Battlefield } from "../draw/battlefield.ts";
import type { Canvas } from "../draw/canvas.ts";
import type { Picture } from "../draw/picture.ts";
import { delayTraffic } from "../net/delay-traffic.ts";
import { networkPanel } from "../net/network-panel.ts";
import { stayJoined } from "../net/session.ts";
import { el, setText } from "../ui/dom.ts";
import type { Screen } from "../ui/screen.ts";
import "./compare.css";
import { GapMeter } from "./gap-meter.ts";
import { GapPlot, describeGap } from "./gap-plot.ts";
import { heading } from "./headings.ts";
import { LagMeter } from "./lag-meter.ts";
import { PlainClient } from "./plain-client.ts";

/** Both sides are drawn and measured by this same code. */
class Side {
  readonly field = new Battlefield({ ground: GROUND, attacks });
  readonly plot = new GapPlot();
  readonly #meter = new GapMeter(attacks, BEAT_MS / 2);

  draw(picture: Picture, now: number): void {
    this.field.draw(picture);
    for (const gap of this.#meter.look(picture, now)) {
      this.plot.add(gap);
      const unit = picture.units.get(gap.unit);
      const colour = gap.ms === 0 ? 0x6ee7a0 : 0xff9d6b;
      if (unit) this.field.effects.float({ x: unit.x, y: unit.y + 0.9 }, describeGap(gap), 14, colour, -0.1);
    }
    this.field.effects.draw();
  }
}

/** One connection and one fight, drawn twice. */
export function openCompare(canvas: Canvas): Screen {
  const left = new Side();
  const right = new Side();
  const network = networkPanel(() => [left, right].forEach(({ plot }) => plot.clear()));
  canvas.show(left.field, right.field);
  let draw: ((now: number) => void) | undefined;

  const close = stayJoined(
    (client) => client.joinOrCreate<DemoState>("sparring"),
    (room) => {
      delayTraffic(room, network.delay);
      left.field.clear();
      const plain = new PlainClient({ attacks, emit: left.field.hear });
      room.onStateChange(({ combat }) => plain.hear(combat, performance.now()));
      const view = new CombatView(room);
      view.on("*", right.field.hear);
      const lag = new LagMeter();

      draw = (now) => {
        plain.update(now);
        view.update(now);
        left.draw(plain, now);
        right.draw(view, now);
        lag.look(plain, view, now);
        setText(right.plot.cost, lag.ms === undefined ? "" : `drawn ${lag.ms} ms later`);
      };
      return () => {
        draw = undefined;
        view.dispose();
      };
    },
  );

  const element = el(
    "section",
    "compare",
    el("div", "columns", heading("plain"), heading("view")),
    canvas.element,
    el("div", "columns", left.plot.element, right.plot.element),
    network.element,
  );
  return { element, frame: (now) => draw?.(now), close };
}
